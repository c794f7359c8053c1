#include "reference/random_scene.hpp"

#include <algorithm>

#include "support/pictures.hpp"

namespace calque::test {

int Dice::between(int low, int high) {
  std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  return low + static_cast<int>((bits >> 20) % static_cast<std::uint64_t>(high - low + 1));
}

Color Dice::color(bool opaque) {
  const auto byte = [this] { return static_cast<std::uint8_t>(between(0, 255)); };
  return {byte(), byte(), byte(), opaque ? std::uint8_t{255} : byte()};
}

Image random_sheet(Dice& dice, Size tile, Size tiles) {
  std::vector<int> kinds(static_cast<std::size_t>(tiles.width * tiles.height));
  for (int& kind : kinds) kind = dice.between(0, 8);
  return paint({tile.width * tiles.width, tile.height * tiles.height}, [&](int x, int y) {
    const int kind =
        kinds[static_cast<std::size_t>(y / tile.height * tiles.width + x / tile.width)];
    const bool border = x % tile.width < tile.width / 3 || y % tile.height > tile.height / 2;
    if (kind == 0 || (kind % 3 == 2 && kind > 2 && border)) return transparent;
    if (kind >= 4 && kind <= 6 && dice.one_in(2)) return transparent;
    const Color color = dice.color(kind <= 6);
    return color.r % 4 == 0 ? Color{common_color.r, common_color.g, common_color.b, color.a}
                            : color;
  });
}

RandomScene::RandomScene(std::uint64_t seed, const SceneOptions& options)
    : dice_(seed), options_(options) {
  size_ = {dice_.between(20, 150), dice_.between(20, 110)};
  const int side = dice_.pick({16, 16, 8, 32, 24, 5, 3});
  cell_size_ = {side, dice_.one_in(4) ? dice_.between(2, 20) : side};
  background_ = dice_.pick({transparent, dice_.color(true), dice_.color()});
  camera_ = {.target = {dice_.real(-40, 40), dice_.real(-40, 40)},
             .anchor = {dice_.between(0, size_.width), dice_.between(0, size_.height)},
             .zoom = dice_.pick({1.0, 1.0, 2.0, 3.0, 0.5, 2.3, 1.075, dice_.real(0.1, 6)})};
  if (options.extreme) {
    if (dice_.one_in(3)) size_ = {dice_.between(0, 3), dice_.between(0, 3)};
    camera_.zoom = dice_.pick({128.0, 127.99, 1 / 65536.0, 0.001, 0.02, 1.0, dice_.real(6, 128)});
    const double limit = 0x1p30 - 1000;
    distance_ = {dice_.pick({limit, -limit, 0.0}), dice_.pick({limit, -limit, 12345678.3})};
  }

  if (options.inner_frames && !options.extreme && dice_.one_in(3)) {
    camera_.rotation = options.rotation ? dice_.real(0, 360) : dice_.between(1, 3) * 90;
  }

  // Most games start with a few plain layers on one grid.
  for (int count = dice_.between(0, 4); count > 0; --count) {
    Item item{make_tiles({.cell_size = cell_size_}, true)};
    if (dice_.one_in(5)) item.options.opacity = dice_.real(0, 1);
    items_.push_back(item);
  }
  for (int count = dice_.between(0, 5); count > 0; --count) items_.push_back(make_item());
}

Frame RandomScene::frame() const {
  Frame frame(size_);
  frame.clear(background_);
  frame.set_time(time_);
  frame.set_camera({camera_.target + distance_, camera_.anchor, camera_.zoom, camera_.rotation});
  for (const Item& item : items_) {
    frame.set_clip(item.clip);
    DrawOptions options = item.options;
    options.offset += distance_;
    if (const auto* tiles = std::get_if<TileLayer>(&item.content)) frame.draw(*tiles, options);
    if (const auto* sprites = std::get_if<SpriteLayer>(&item.content))
      frame.draw(*sprites, options);
    if (const auto* image = std::get_if<Image>(&item.content)) {
      frame.draw_stretched(*image, {}, item.box, options);
    }
    if (const auto* outline = std::get_if<Outline>(&item.content))
      draw(frame, *outline, item.box, options);
    if (const auto* mesh = std::get_if<Triangles>(&item.content))
      frame.draw_triangles(mesh->vertices, mesh->image, options);
    if (const auto* inner = std::get_if<Inner>(&item.content))
      frame.draw((*inner)->frame(), item.box, options);
    if (const auto* shape = std::get_if<Shape>(&item.content)) {
      const auto& [box, color, kind] = *shape;
      options.effect = {};
      const Point end{box.right(), options_.rotation ? box.bottom() : box.y};
      if (kind == 0) frame.fill_rect(box, color, options);
      if (kind == 1) frame.draw_rect(box, color, 2, options);
      if (kind == 2) frame.draw_line(box.position(), end, color, 1.5, options);
    }
  }
  return frame;
}

void RandomScene::change() {
  if (dice_.one_in(2)) time_ += dice_.real(0, 0.2);
  if (dice_.one_in(8)) camera_.target += {dice_.real(-5, 5), dice_.real(-5, 5)};
  if (dice_.one_in(20)) background_ = dice_.color();
  const auto any_place = [&](int extra) {
    return items_.begin() + dice_.between(0, static_cast<int>(items_.size()) - 1 + extra);
  };
  if (dice_.one_in(5)) {
    const Item item = make_item();
    items_.insert(any_place(1), item);
  }
  if (!items_.empty() && dice_.one_in(5)) items_.erase(any_place(0));

  for (Item& item : items_) {
    if (dice_.one_in(2)) continue;
    if (auto* tiles = std::get_if<TileLayer>(&item.content)) {
      set_random_cell(*tiles, cell_in_view());
      tiles->set_cell(cell_in_view(), std::nullopt);
      if (dice_.one_in(15)) tiles->set_tileset(0, make_tileset(dice_.one_in(2)));
      if (dice_.one_in(15)) tiles->fill({-64, -64, 64, 64}, std::nullopt);
    } else if (auto* sprites = std::get_if<SpriteLayer>(&item.content)) {
      if (dice_.one_in(6)) sprites->set_sprite_count(dice_.between(1, 300));
      set_random_sprite(*sprites, dice_.between(0, sprites->sprite_count() - 1));
    } else if (auto* inner = std::get_if<Inner>(&item.content)) {
      (*inner)->change();
    } else if (dice_.one_in(3)) {
      item.options = make_options();
      if (!std::holds_alternative<Image>(item.content)) item.options.effect = {};
    }
  }
}

RandomScene::Item RandomScene::make_item() {
  Item item{Shape{box_in_view(), dice_.color(dice_.one_in(2)), dice_.between(0, 2)},
            make_options()};
  const int kind = dice_.between(0, 7);
  if (kind <= 1) item.content = make_tiles(make_grid(), dice_.one_in(3));
  if (kind == 2) item.content = make_tiles({.cell_size = cell_size_}, true);
  if (kind == 3 || kind == 4) item.content = make_sprites();
  if (kind == 5) {
    const Size size{dice_.pick({1, 7, 40, 300}), dice_.between(1, 50)};
    item.content = random_sheet(dice_, size, {1, 1});
    item.box = box_in_view();
    if (dice_.one_in(2)) item.box = {item.box.x - 20, item.box.y, size.width, size.height};
    if (options_.inner_frames) turn_at_random(item.options);
  }
  if ((options_.shapes || options_.inner_frames) && dice_.one_in(2)) item = make_extra_item();
  if (dice_.one_in(4)) {
    item.clip = Rect{dice_.between(-10, 60), dice_.between(-10, 50), dice_.between(0, 120),
                     dice_.between(0, 90)};
  }
  return item;
}

DrawOptions RandomScene::make_options() {
  DrawOptions options;
  if (dice_.one_in(3)) options.offset = {dice_.real(-20, 20), dice_.real(-20, 20)};
  if (dice_.one_in(5) && !options_.extreme) options.parallax = {dice_.real(0, 2), dice_.real(0, 2)};
  if (dice_.one_in(5)) options.tint = dice_.color(dice_.one_in(2));
  if (dice_.one_in(5)) options.opacity = dice_.real(0, 1);
  if (options_.blend_modes && dice_.one_in(2)) {
    options.blend = dice_.pick({Blend::add, Blend::multiply, Blend::screen});
  }
  if (options_.all_blend_modes && dice_.one_in(2)) {
    options.blend = static_cast<Blend>(dice_.between(1, static_cast<int>(Blend::exclusion)));
  }
  if (options_.linear && dice_.one_in(2)) options.filter = Filter::linear;
  options.sorted = dice_.one_in(3);
  if (options_.effects && dice_.one_in(4)) options.flash = dice_.color();
  if (options_.effects && dice_.one_in(3)) options.effect = random_effect(dice_);
  if (options_.inner_frames && dice_.one_in(6))
    options.blend = dice_.pick({Blend::subtract, Blend::erase, Blend::keep_inside});
  return options;
}

Grid RandomScene::make_grid() {
  return {
      .cell_size = cell_size_,
      .orientation = static_cast<Orientation>(dice_.between(0, 4)),
      .stagger = static_cast<Stagger>(dice_.between(0, 3)),
      .hex_side = dice_.between(1, std::min(cell_size_.width, cell_size_.height) / 2),
      .skew = {dice_.real(-0.7, 0.7) * cell_size_.width, dice_.real(-0.7, 0.7) * cell_size_.height},
      .origin = {dice_.between(-9, 9), dice_.real(-9, 9)},
      .order = static_cast<RenderOrder>(dice_.between(0, 3))};
}

Tileset RandomScene::make_tileset(bool regular) {
  const Size size = regular ? cell_size_ : Size{dice_.between(1, 40), dice_.between(1, 40)};
  Tileset tileset(random_sheet(dice_, size, {3, dice_.between(1, 3)}), {.tile_size = size});
  for (int id = 0; id < tileset.tile_count(); ++id) {
    Tile tile = tileset.tile(id);
    if (dice_.one_in(6)) tile.animation = {{id, 0.1}, {0, 0.05}, {dice_.between(0, 9), 0.2}};
    if (dice_.one_in(4)) tile.sort_offset = dice_.between(-20, 40);
    if (!regular && dice_.one_in(3)) tile.offset = {dice_.real(-20, 20), dice_.between(-20, 20)};
    if (!regular && dice_.one_in(4)) tile.size = Point{dice_.real(0, 40), dice_.real(0, 40)};
    tileset.set_tile(id, tile);
  }
  return tileset;
}

TileLayer RandomScene::make_tiles(const Grid& grid, bool regular) {
  TileLayer layer(make_tileset(regular), grid);
  if (dice_.one_in(3)) layer.add_tileset(make_tileset(regular));
  const GridPoint a = cell_in_view();
  const GridPoint b = cell_in_view();
  const int gaps = dice_.pick({1000, 1000, 2, 3});
  const int margin = dice_.pick({0, 3, regular ? 12 : 5});
  for (int y = std::min(a.y, b.y) - margin; y <= std::max(a.y, b.y) + margin; ++y) {
    for (int x = std::min(a.x, b.x) - margin; x <= std::max(a.x, b.x) + margin; ++x) {
      if (!dice_.one_in(gaps)) set_random_cell(layer, {x, y});
    }
  }
  for (int count = options_.extreme ? 6 : 0; count > 0; --count) {
    const int limit = dice_.pick({3000, 100'000, 10'000'000});
    set_random_cell(layer, {dice_.between(-limit, limit), dice_.between(-limit, limit)});
  }
  return layer;
}

void RandomScene::set_random_cell(TileLayer& layer, GridPoint at) {
  const Grid& grid = layer.grid();
  int flips = grid.cell_size.width == grid.cell_size.height || dice_.one_in(500) ? 7 : 3;
  if (grid.orientation == Orientation::hexagonal) flips = options_.rotation ? 15 : 3;
  const int tileset = dice_.between(0, layer.tileset_count() - 1);
  const int id = dice_.between(0, layer.tileset(tileset).tile_count() - 1);
  const auto flip = static_cast<Flip>(dice_.one_in(3) ? dice_.between(0, flips) : 0);
  layer.set_cell(at, Cell(id, flip, tileset));
}

SpriteLayer RandomScene::make_sprites() {
  SpriteLayer layer;
  const Size tile = dice_.one_in(2) ? cell_size_ : Size{dice_.between(1, 20), dice_.between(1, 20)};
  layer.set_tile_size(tile);
  layer.set_texture(random_sheet(dice_, tile, {4, 4}));
  layer.set_sprite_count(dice_.pick({3, 20, 40, 280}));
  for (int i = 0; i < layer.sprite_count(); ++i) set_random_sprite(layer, i);
  return layer;
}

void RandomScene::set_random_sprite(SpriteLayer& layer, int index) {
  const Rect tiles{dice_.between(0, 2), dice_.between(0, 2), dice_.pick({1, 1, 2}),
                   dice_.pick({1, 1, 2})};
  layer.set_sprite_texture(index, tiles);
  if (dice_.one_in(8)) layer.set_sprite_texture(index, std::nullopt);
  if (dice_.one_in(12)) {
    const Image own = random_sheet(dice_, {6, 9}, {2, 1});
    const Animation blink({{own, {0, 0, 6, 9}, 0.1}, {own, {6, 0, 6, 9}, 0.1}, {own, {}, 0.1}},
                          static_cast<Playback>(dice_.between(0, 2)));
    layer.set_sprite_animation(index, blink, dice_.real(-0.2, 0.2));
  }

  Box box = box_in_view();
  if (!dice_.one_in(3)) {
    box = {box.x, box.y, tiles.width * layer.tile_width(), tiles.height * layer.tile_height()};
  }
  layer.set_sprite_location(index, box);
  layer.set_sprite_flip(index, static_cast<Flip>(dice_.one_in(3) ? dice_.between(0, 7) : 0));
  layer.set_sprite_tint(index, dice_.one_in(6) ? dice_.color(dice_.one_in(2)) : white);
  layer.set_sprite_sort_offset(index, dice_.one_in(4) ? dice_.real(-9, 9) : 0);
  const double turn = options_.rotation ? dice_.real(-400, 400) : dice_.between(-4, 4) * 90;
  layer.set_sprite_rotation(index, dice_.one_in(4) ? turn : 0);
  if (!options_.effects) return;
  layer.set_sprite_flash(index, dice_.one_in(5) ? dice_.color() : transparent);
  layer.set_sprite_effect(index, dice_.one_in(9) ? random_effect(dice_) : Effect());
  layer.set_sprite_visible(index, !dice_.one_in(9));
  layer.set_sprite_pivot(
      index, dice_.one_in(3) ? std::optional(Point{3, dice_.real(-9, 30)}) : std::nullopt);
}

GridPoint RandomScene::cell_in_view() {
  const Box box = box_in_view();
  return {std::clamp(box.x.floor() / cell_size_.width, -20, 20),
          std::clamp(box.y.floor() / cell_size_.height, -20, 20)};
}

Box RandomScene::box_in_view() {
  if (options_.extreme && dice_.one_in(20)) {
    const double side = dice_.pick({0x1p23 - 2, 100'000.5});
    return {dice_.real(-side, 0), dice_.real(-side, 0), side, side};
  }
  const Point at =
      camera_.to_world({dice_.between(-30, size_.width), dice_.between(-30, size_.height)});
  const auto limited = [](Coord value) { return std::clamp<Coord>(value, -4'000'000, 4'000'000); };
  const double largest = dice_.one_in(20) ? 400 : 40;
  return {limited(at.x), limited(at.y), dice_.real(0, largest), dice_.real(0, largest)};
}

}  // namespace calque::test

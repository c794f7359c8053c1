// Values, layers, frames, renderers, image files and text.
#include <calque/calque.hpp>
#include <fstream>
#include <iterator>
#include <unordered_set>

#include "check.hpp"

using namespace calque;

namespace {

static_assert(have_defaults<CpuOptions, GlOptions, DrawOptions, Parallax, FollowerOptions>);
static_assert(have_defaults<Tile, TileInfo, Terrain, TilesetOptions, Animation, Image, Frame>);

constexpr Color red{255, 0, 0};
constexpr Color green{.r = 0, .g = 255, .b = 0, .a = 255};
constexpr Color none{0, 0, 0, 0};

/// A red tile and a green one, of 2 x 2 pixels.
Image make_sheet() {
  std::vector<std::uint8_t> bytes;
  for (int i = 0; i < 8; ++i) {
    const Color color = i % 4 < 2 ? red : green;
    bytes.insert(bytes.end(), {color.r, color.g, color.b, color.a});
  }
  return Image::from_rgba({4, 2}, bytes);
}

void geometry() {
  Coord coord = 1.5;
  coord += 1;
  coord -= Coord::from_steps(Coord::steps_per_pixel);
  check(coord.steps() == 384 && coord.pixels() == 1.5 && -coord < coord);
  check(coord.floor() == 1 && coord.round() == 2 && coord.ceil() == 2);
  check(coord * 2 + 2 * coord - coord / 1.5 == 5);

  const Rect rect{.x = 1, .y = 2, .width = 3, .height = 4};
  check(rect.right() == 4 && rect.bottom() == 6 && !rect.empty());
  check(rect.size() == Size{.width = 3, .height = 4});
  Point point{.x = 2, .y = 4};
  point += point * 2 - point / 2;
  point -= -point + Point{8, 16};
  check(lerp({}, point, 0.5) == Point{1, 2});
  const Box box{.x = 1, .y = 2, .width = 4, .height = 6};
  check(box.right() == 5 && box.bottom() == 8 && box.center() == Point{3, 5});
  check(box.contains(box.position()) && !box.overlaps(box.moved({4, 0})));
  check(rect.to_box().grown(1) == Box{0, 1, 5, 6} && Point{3, 4}.length() == 5);
  const std::unordered_set<GridPoint> cells{{1, 2}, GridPoint{2, 3} - GridPoint{1, 1}};
  check(cells.size() == 1 && rect.contains(*cells.begin() + GridPoint{1, 1}));
  check(GridPoint{0, 1} < GridPoint{1, 0});

  const Camera camera{.target = {10, 0}, .anchor = {5, 0}, .zoom = 2};
  check(camera.to_screen({11, 0}) == Point{7, 0} && camera.to_world({7, 0}).x.floor() == 11);

  const Grid grid{.cell_size = {8, 8},
                  .orientation = Orientation::orthogonal,
                  .stagger = Stagger::odd_rows,
                  .hex_side = 0,
                  .skew = {},
                  .origin = {1, 0},
                  .order = RenderOrder::right_down};
  check(grid.cell_box({1, 0}) == Box{9, 0, 8, 8} && grid.cell_outline({}).size() == 4);
  check(grid.cell_at({0, 9}) == GridPoint{.x = -1, .y = 1});
  check(grid.neighbors({}).size() == 4 && grid.neighbors({}, true).size() == 8);

  const Shape shape{.kind = ShapeKind::rectangle, .box = box, .rotation = 0, .points = {}};
  check(shape.outline().size() == 4 && shape.bounds() == box && shape.overlaps(box));

  Follower follower({50, 50},
                    {.zoom = 1, .dead_zone = {}, .smoothing = 0, .bounds = Box{0, 0, 99, 99}});
  follower.set_options(follower.options());
  follower.update({60, 50}, 0.1);
  check(follower.subject(0.5) == Point{55, 50});
  check(follower.camera({0, 0, 20, 20}, 1).to_screen(follower.subject()) == Point{10, 10});
}

void enumerations() {
  check_order({Orientation::orthogonal, Orientation::isometric, Orientation::staggered,
               Orientation::hexagonal, Orientation::oblique});
  check_order({Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns, Stagger::even_columns});
  check_order({RenderOrder::right_down, RenderOrder::right_up, RenderOrder::left_down,
               RenderOrder::left_up});
  check_order({ShapeKind::rectangle, ShapeKind::ellipse, ShapeKind::capsule, ShapeKind::point,
               ShapeKind::polygon, ShapeKind::polyline});
  check_order({Blend::normal, Blend::add, Blend::multiply, Blend::screen, Blend::overlay,
               Blend::darken, Blend::lighten, Blend::color_dodge, Blend::color_burn,
               Blend::hard_light, Blend::soft_light, Blend::difference, Blend::exclusion});
  check_order({Filter::nearest, Filter::linear});
  check_order({Playback::loop, Playback::once, Playback::ping_pong});
  check_order({TextAlign::left, TextAlign::center, TextAlign::right, TextAlign::justify});
  check_order({VerticalAlign::top, VerticalAlign::center, VerticalAlign::bottom});
  check_order({ErrorCode::invalid_argument, ErrorCode::out_of_range, ErrorCode::wrong_state,
               ErrorCode::io, ErrorCode::bad_file, ErrorCode::limit, ErrorCode::unavailable});
  check_order({Flip::none, Flip::horizontal, Flip::vertical, Flip::horizontal | Flip::vertical,
               Flip::diagonal});
  check(has_flip(Flip::turn_60 | Flip::turn_120, Flip::diagonal));
}

Tileset make_tileset() {
  const Image sheet = make_sheet();
  Tileset tiles(sheet, {.tile_size = {2, 2}, .margin = 0, .spacing = 0, .offset = {}});
  tiles.set_tile(2, {.image = sheet,
                     .source = {0, 0, 2, 2},
                     .offset = {},
                     .size = Point{2, 2},
                     .sort_offset = 0,
                     .animation = {TileStep{.id = 0, .seconds = 1}, {1, 1}},
                     .keep_aspect = false});
  const int mud = tiles.add_terrain(
      {.name = "mud", .class_name = "", .set = "ground", .color = red, .properties = {}});
  tiles.set_tile_info(0, {.class_name = "floor",
                          .properties = {},
                          .shapes = {},
                          .terrains = {{mud, mud, mud, mud, -1, -1, -1, -1}}});
  check(tiles.tile_count() == 3 && Tileset().tile_count() == 0 && Tileset::max_tiles >= 1 << 19);
  check(tiles.tile_size() == Size{2, 2} && tiles.tile(1).source == Rect{2, 0, 2, 2});
  check(tiles.tile_info(0).class_name == "floor" && tiles.terrains()[0].name == "mud");
  return tiles;
}

TileLayer make_ground() {
  const Tileset tiles = make_tileset();
  TileLayer ground(tiles);
  const int second = ground.add_tileset(tiles);
  ground.set_tileset(second, ground.tileset());
  ground.fill({0, 0, 3, 1}, Cell{0});
  ground.set_cell({1, 0}, Cell(2, Flip::horizontal, 1));
  ground.set_cell({2, 0}, std::nullopt);
  const Cell cell = ground.cell({1, 0}).value_or(Cell{0});
  check(cell.id == 2 && cell.flip == Flip::horizontal && cell.tileset == 1);
  check(ground.tileset_count() == 2 && TileLayer::max_tilesets >= 511);
  check(ground.cell_bounds() == Rect{0, 0, 3, 1} && TileLayer().grid() == Grid{});
  check(TileLayer(tiles, ground.grid()).grid() == TileLayer(ground.grid()).grid());
  return ground;
}

SpriteLayer make_sprites() {
  SpriteLayer sprites;
  sprites.set_tile_size({2, 2});
  sprites.set_texture(make_sheet());
  check(sprites.tile_width() == 2 && sprites.tile_height() == 2 && !sprites.texture().empty());
  check(sprites.texture_width() == 2 && sprites.texture_height() == 1);
  sprites.set_sprite_count(1);
  sprites.set_sprite_texture(0, Rect{1, 0, 1, 1});
  sprites.set_sprite_location(0, {0, 2, 4, 2});
  sprites.set_sprite_flip(0, Flip::vertical);
  sprites.set_sprite_tint(0, {255, 128, 255});
  sprites.set_sprite_rotation(0, 180);
  sprites.set_sprite_sort_offset(0, 1);
  check(sprites.sprite_texture(0) == Rect{1, 0, 1, 1} && sprites.sprite_location(0).y == 2);

  const Animation blink({Pose{.image = make_sheet(), .source = {}, .seconds = 2}}, Playback::once);
  check(blink.poses().size() == 1 && blink.playback() == Playback::once && blink.duration() == 2);
  const SpriteId other = sprites.add_sprite({4, 2, 2, 2});
  sprites.set_sprite_image(other, make_sheet(), {0, 0, 1, 1});
  sprites.set_sprite_tile(other, make_tileset(), 2);
  sprites.set_sprite_animation(other, make_tileset().animation({0, 1}, 1, Playback::loop), 0.5);
  sprites.set_sprite_texture(other, std::nullopt);
  check(other.index() == 1 && other != SpriteId() && sprites.sprite_count() == 2);
  sprites.remove_sprite(other);
  check(!sprites.has_sprite(other));
  try {
    sprites.remove_sprite(other);
    check(false);
  } catch (const Error& error) {
    check(error.code() == ErrorCode::out_of_range);
  }
  return sprites;
}

Frame paint() {
  Frame frame({16, 16});
  frame.clear(none);
  frame.set_time(1.5);
  frame.set_camera({.zoom = 2});
  frame.draw(make_ground(), {.offset = {},
                             .parallax = {.x = 1, .y = 1},
                             .tint = {255, 255, 255},
                             .opacity = 1,
                             .blend = Blend::normal,
                             .filter = Filter::nearest,
                             .sorted = true});
  frame.draw(make_sprites());
  check(frame.time() == 1.5 && frame.camera().zoom == 2 && frame.visible_box().contains({7, 7}));
  frame.set_camera({});
  frame.set_clip({0, 8, 16, 8});
  check(frame.clip() == Rect{0, 8, 16, 8} && frame.size() == Size{16, 16});
  frame.fill_rect({0, 0, 1, 9}, red);
  frame.set_clip(std::nullopt);
  frame.draw_rect({2, 8, 3, 3}, green, 1);
  frame.draw_line({6, 8}, {6, 10}, red, 1);
  frame.draw_polygon({{12, 0}, {15, 0}, {15, 3}, {12, 3}}, green, 1);
  frame.draw_image(make_sheet(), {8, 8});
  frame.draw_stretched(make_sheet(), {2, 0, 1, 1}, {12, 8, 4, 4});
  frame.draw(Panel{.image = make_sheet(), .center = {1, 0, 2, 2}, .source = {}}, {0, 14, 16, 2});
  return frame;
}

Image render() {
  const Frame frame = paint();
  CpuRenderer cpu({.threads = 2});
  Image shot = cpu.render(frame);
  check(shot.width() == 16 && shot.height() == 16 && shot.to_rgba().size() == 1024);
  check(shot.pixel(3, 3) == red && shot.pixel(4, 3) == green && shot.pixel(8, 3) == none);
  check(shot.pixel(7, 7) == Color{0, 128, 0} && shot.pixel(0, 8) == red);
  check(shot.pixel(12, 1) == green && shot.pixel(13, 1) == none);
  check(shot.pixel(4, 10) == green && shot.pixel(3, 9) == none && shot.pixel(6, 10) == red);
  check(shot.pixel(10, 9) == green && shot.pixel(15, 11) == green && shot.pixel(7, 15) == red);

  std::vector<std::uint32_t> words(256);
  const PixelBuffer buffer{.pixels = words.data(), .size = {16, 16}, .stride = 16, .age = 1};
  check(!cpu.render(frame, buffer).empty());
  const RenderStats stats = cpu.stats();
  check(stats.draw_calls > 0 && stats.quads > 0 && stats.bytes_uploaded == 0);
  check(stats.pixels_painted == 256 && cpu.render(frame, buffer).empty());
  const ImageDiff diff = diff_images(shot, Image::from_premultiplied(shot.size(), words), 0);
  check(diff.pixels == 0 && diff.largest == 0 && diff.bounds.empty() && !diff.picture.empty());

  GlRenderer gl({.get_proc_address = {}, .prefer_es = true, .max_texture_size = 256});
  check(diff_images(gl.render(frame), shot).pixels == 0 && gl.stats().bytes_uploaded > 0);
  const GlDriver driver{.name = gl.driver().name, .version = "", .es = true, .software = true};
  check(!driver.name.empty());
  [[maybe_unused]] const auto for_a_host = [&] {
    gl.render(frame, GlTarget{.framebuffer = 0, .size = {16, 16}, .flip_y = false, .area = {}});
    gl.forget_context();
  };
  return shot;
}

void files(const Image& shot) {
  double done = 0;
  save_png(shot, "a.png",
           {.compression = 9, .threads = 1, .progress = [&](double d) { done = d; }});
  save_image(shot, "b.webp");
  const DrawStrip copy = [&](const Rect& strip, std::span<std::uint32_t> words) {
    std::copy_n(shot.premultiplied().begin() + std::ptrdiff_t{strip.y} * 16, words.size(),
                words.begin());
  };
  save_image(shot.size(), copy, "c.png", SaveImageOptions{});
  check(done == 1 && diff_images(load_image("b.webp"), load_image("c.png")).pixels == 0);

  std::ifstream file("a.png", std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  const LoadImageOptions options{.max_pixels = 256, .color_key = red};
  check(load_image(bytes, "a.png", options).pixel(3, 3) == none);

  [[maybe_unused]] const auto with_other_files = [&] {
    const std::map<std::string, Animation> clips = load_animations("a.aseprite", options);
    check(load_animations(bytes, "a.aseprite").size() == clips.size());
    check(load_font("a.ttf", {.size = 12}).ascent() == load_font(bytes, {.size = 12}).ascent());
  };
}

void text() {
  const Font font(FontOptions{.size = 20,
                              .bold = false,
                              .italic = false,
                              .crisp = true,
                              .kerning = true,
                              .system_fallback = false});
  check(font.line_height() == 2 * Font().line_height() && font.ascent() > 0);
  const TextOptions options{.font = font.with_fallback(find_font("serif", {.size = 20})),
                            .color = red,
                            .outline = none,
                            .wrap_width = 0,
                            .align = TextAlign::left,
                            .vertical_align = VerticalAlign::top,
                            .line_spacing = 1,
                            .underline = false,
                            .strikeout = false};
  const Text words("Façade\nA", options);
  check(words.line_count() == 2 && words.length() == 8 && Text().length() == 0);

  Frame frame(words.bounds().size());
  frame.draw(words.first(8), {});
  check(diff_images(CpuRenderer().render(frame), words.to_image(words.bounds())).pixels == 0);
  frame.draw_text("a", {});
  frame.draw_text("a", {}, options, {.opacity = 0.5});
  draw_stats(frame, LoopStats{}, RenderStats{});
}

}  // namespace

int main() {
  geometry();
  enumerations();
  files(render());
  text();
}

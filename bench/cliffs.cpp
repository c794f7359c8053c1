// Pairs of neighbouring uses, where the second must not cost much more than the first.
//
//     bench_cliffs [PAIR...]
#include <fmt/core.h>

#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <calque/effects.hpp>
#include <calque/map.hpp>
#include <calque/text.hpp>
#include <memory>

#include "art.hpp"
#include "measure.hpp"

namespace bench {
namespace {

using namespace calque;
using Spots = std::vector<SpriteSpot>;

/// What a game does in one frame, up to the finished Frame.
struct Use {
  Scene scene;  ///< Its crowd gives the spots.
  std::function<Frame(const Scene& scene, int frame, const Spots& spots)> paint;
};

struct Pair {
  const char* name;
  const char* from;
  const char* to;
  double most;
  std::function<Use(bool second)> make;
};

void print_pair(const Pair& pair) {
  const std::array<Use, 2> uses{pair.make(false), pair.make(true)};
  std::array<CpuRenderer, 2> renderers{CpuRenderer({.threads = 1}), CpuRenderer({.threads = 1})};
  std::vector<std::uint32_t> pixels(std::size_t{screen.width} * screen.height);
  const auto contender = [&](std::size_t i) {
    const auto draw = [&, i](int frame, const Spots& spots) {
      renderers[i].render(uses[i].paint(uses[i].scene, frame, spots), {pixels.data(), screen});
    };
    return Contender{pair.name, draw, &uses[i].scene};
  };
  const std::vector<double> ms = measure({{contender(0), contender(1)}});
  fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.2f} | {} |\n", pair.from, pair.to, ms[0], ms[1],
             ms[1] / ms[0], pair.most);
  std::fflush(stdout);
}

Filter linear_if(bool wanted) { return wanted ? Filter::linear : Filter::nearest; }
constexpr Box all_of_screen{0, 0, screen.width, screen.height};

Image picture(Size size, TileAlpha alpha, int seed = 0) {
  return make_sheet(size, {1, 1}, seed, alpha);
}

Color changing_color(std::size_t i, int frame, bool opaque) {
  const auto level = [&](int step) {
    return static_cast<std::uint8_t>(64 + (static_cast<int>(i) + frame) * step % 191);
  };
  return {level(3), level(5), static_cast<std::uint8_t>(i / 191 * 9),
          opaque ? std::uint8_t{255} : level(7)};
}

Use layers(Scene scene, const DrawOptions& options = {}) {
  return {std::move(scene), [=](const Scene& own, int frame, const Spots&) {
            return paint_layers(own, frame, options);
          }};
}

/// The scene's layers, and then `draw(Frame&, frame, spots)`.
template <class Draw>
Use over_layers(Scene scene, const Draw& draw) {
  return {std::move(scene), [draw = draw](const Scene& own, int frame, const Spots& spots) mutable {
            Frame result = paint_layers(own, frame);
            draw(result, frame, spots);
            return result;
          }};
}

/// The scene's crowd. `change(layer, index, frame, box)` may set more, and edit the sprite's box.
template <class Change>
Use sprites(const Scene& scene, const DrawOptions& options, const Change& change) {
  return over_layers(scene, [=, layer = CalqueScene(scene).sprites()](Frame& result, int frame,
                                                                      const Spots& spots) mutable {
    for (std::size_t i = 0; i < spots.size(); ++i) {
      Box box{spots[i].x, spots[i].y, Crowd::side, Crowd::side};
      change(layer, i, frame, box);
      layer.set_sprite_location(i, box);
    }
    result.draw(layer, options);
  });
}

Use stretched_picture(bool linear) {
  return over_layers(
      {}, [=, image = picture({960, 540}, ground_alpha)](Frame& result, int, const Spots&) {
        result.draw_stretched(image, {}, all_of_screen, {.filter = linear_if(linear)});
      });
}

Use new_light_map(bool linear) {
  return over_layers(scroll(), [=, image = picture({120, 68}, ground_alpha)](Frame& result, int,
                                                                             const Spots&) {
    const std::span<const std::uint32_t> words = image.premultiplied();
    result.draw_stretched(Image::from_premultiplied(image.size(), {words.begin(), words.end()}), {},
                          all_of_screen, {.blend = Blend::multiply, .filter = linear_if(linear)});
  });
}

Use zoom_sweep(bool linear) {
  Scene scene = scroll();
  scene.zoom_sweep = 3;
  return layers(scene, {.filter = linear_if(linear)});
}

Use large_tiles(bool past_four) {
  return layers(scroll("", {.tile = 64, .cells = 256, .zoom = past_four ? 4.01 : 4}),
                {.filter = Filter::linear});
}

Use large_images(bool tinted) {
  return over_layers(crowd(500), [=, image = picture({256, 256}, disc_alpha)](
                                     Frame& result, int frame, const Spots& spots) {
    for (std::size_t i = 0; i < spots.size(); ++i) {
      result.draw_image(image, {spots[i].x - 112, spots[i].y - 112},
                        {.tint = tinted ? changing_color(i, frame, false) : Color{255, 255, 255}});
    }
  });
}

Use own_images(bool more) {
  return sprites(crowd(more ? 2500 : 1800), {},
                 [](SpriteLayer& layer, std::size_t i, int, Box& box) {
                   if (layer.sprite_location(i).width != 64)
                     layer.set_sprite_image(i, picture({64, 64}, disc_alpha, static_cast<int>(i)));
                   box.width = box.height = 64;
                 });
}

Use veiled(Blend mode, bool with_ground) {
  Scene scene = scroll();
  if (!with_ground) scene.layers.erase(scene.layers.begin());
  return {scene,
          [=, veil = picture(screen, shade_alpha)](const Scene& own, int frame, const Spots&) {
            Frame result(screen);
            if (with_ground) result.clear({0, 0, 0});
            result.set_camera(own.camera(frame));
            for (const SceneLayer& layer : own.layers) result.draw(layer.tiles);
            result.set_camera({});
            result.draw_image(veil, {}, {.blend = mode});
            return result;
          }};
}

Use additive(bool tinted) {
  return sprites(smoke(), {.blend = Blend::add},
                 [=](SpriteLayer& layer, std::size_t i, int frame, Box&) {
                   if (tinted) layer.set_sprite_tint(i, changing_color(i, frame, true));
                 });
}

Use sizes(bool pulsing) {
  return sprites(crowd(5000), {}, [=](SpriteLayer&, std::size_t i, int frame, Box& box) {
    box.width = box.height = pulsing ? 16 + bounce(static_cast<int>(i) * 5 + frame, 64) : 48;
  });
}

Use labels(bool more) {
  std::vector<std::string> texts(more ? 600 : 256);
  for (int i = 0; std::string & text : texts) text = fmt::format("Villager {}", i++);
  return over_layers(crowd(static_cast<int>(texts.size())),
                     [=](Frame& result, int, const Spots& spots) {
                       for (std::size_t i = 0; i < spots.size(); ++i)
                         result.draw_text(texts[i], {spots[i].x, spots[i].y});
                     });
}

Use once_irregular(bool held_one) {
  Scene scene = scroll("", {.cells = 2048, .zoom = 1 / 64.0});
  scene.travel = 0;
  for (SceneLayer& layer : scene.layers) {
    if (!held_one) continue;
    const std::optional<Cell> before = layer.tiles.cell({5, 5});
    const int tall =
        layer.tiles.add_tileset(Tileset(picture({16, 32}, disc_alpha), {.tile_size = {16, 32}}));
    layer.tiles.set_cell({5, 5}, Cell(0, Flip::none, tall));
    layer.tiles.set_cell({5, 5}, before);
  }
  return layers(scene);
}

Use inner_picture(bool as_frame) {
  const Frame inner = paint_layers(scroll(), 0);
  return over_layers(scroll(),
                     [=, image = CpuRenderer().render(inner)](Frame& result, int, const Spots&) {
                       if (as_frame) return result.draw(inner, all_of_screen, {.opacity = 0.5});
                       result.draw_image(image, {}, {.opacity = 0.5});
                     });
}

Use flashing(bool flash, bool each_its_own) {
  return sprites(crowd(5000), {}, [=](SpriteLayer& layer, std::size_t i, int frame, Box&) {
    const auto strength = static_cast<std::uint8_t>(
        64 + (frame * 8 + (each_its_own ? static_cast<int>(i) : 0)) % 192);
    if (flash) layer.set_sprite_flash(i, {255, 255, 255, strength});
  });
}

Use swapped_palette(bool swap) {
  const Effect effect =
      effects::palette({{{200, 120, 40}, {40, 120, 200}}, {{90, 90, 90}, {160, 30, 30}}});
  return sprites(crowd(5000), {}, [=](SpriteLayer& layer, std::size_t i, int, Box&) {
    if (swap && layer.sprite_location(i).width == 0) layer.set_sprite_effect(i, effect);
  });
}

Use turned_camera(bool turned) {
  return {scroll(), [=](const Scene& scene, int frame, const Spots&) {
            Frame result(screen);
            result.clear({0, 0, 0});
            result.set_camera({.target = scene.camera(frame).target + Point{2000, 2000},
                               .anchor = all_of_screen.center(),
                               .rotation = turned ? frame * 0.7 + 0.3 : 0});
            for (const SceneLayer& layer : scene.layers) result.draw(layer.tiles);
            return result;
          }};
}

/// The first layer of `scroll`, with this many cells along each side.
Map ground_map(int cells) {
  const TileLayer ground = scroll("", {.cells = cells}).layers[0].tiles;
  Map map(ground.grid(), {cells, cells});
  map.add_tileset({.tiles = ground.tileset(0)});
  const int layer = map.add_layer({});
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) map.set_cell({x, y}, layer, ground.cell({x, y}));
  }
  return map;
}

Frame scrolled_frame(const Scene& scene, int frame) {
  Frame result(screen);
  result.clear({0, 0, 0});
  result.set_camera(scene.camera(frame));
  return result;
}

/// With `keeps_copy`, the game also holds the map of the frame before, as an undo step would.
Use tile_objects(bool edits, bool keeps_copy) {
  Map map = ground_map(1024);
  const int layer = map.add_layer({.kind = LayerKind::objects, .top_down = true});
  std::vector<MapObject> objects;
  for (int i = 0; i < 10'000; ++i) {
    const Box box{noise(i, 0, 0, 16384), noise(i, 1, 0, 16384), 16, 16};
    objects.push_back(map.add_object(layer, {.shape = {.box = box}, .tile = Cell(i % 64)}));
  }
  return {{}, [=, kept = Map()](const Scene& scene, int frame, const Spots&) mutable {
            if (keeps_copy) kept = map;
            if (edits) {
              MapObject& object = objects[static_cast<std::size_t>(frame % 16)];
              object.shape.box = {1200 + frame % 16 * 20, 800 + frame % 200, 16, 16};
              map.set_object(object);
            }
            Frame result = scrolled_frame(scene, frame);
            result.draw(map);
            return result;
          }};
}

/// Levels of 1024 px. The camera never leaves the first 4 x 2 of them.
Use world(bool all_levels, int parallax_layers) {
  Map level = ground_map(64);
  for (int i = 1; i <= parallax_layers; ++i) {
    level.set_cell({i, i}, level.add_layer({.parallax = {1 + i * 0.1, 1}}), Cell(2));
  }
  const int columns = all_levels ? 40 : 4;
  std::vector<Map> levels(all_levels ? 1000 : 8, level);
  for (Map& own : levels) own.set_cell({0, 0}, 0, Cell(1));  // so that each has data of its own
  return {{}, [=](const Scene& scene, int frame, const Spots&) {
            Frame result = scrolled_frame(scene, frame);
            for (int i = 0; const Map& own : levels) {
              result.draw(own, {.offset = {i % columns * 1024, i / columns * 1024}});
              ++i;
            }
            return result;
          }};
}

std::vector<Pair> pairs() {
  return {
      {"stretch", "an opaque 960 × 540 picture stretched over the screen; nearest", "linear", 4,
       stretched_picture},
      {"light-map", "four layers, multiplied by a new 120 px wide picture; nearest", "linear", 3,
       new_light_map},
      {"sweep", "four layers while the zoom sweeps from 1 to 4; nearest", "linear", 10, zoom_sweep},
      {"large-tiles", "four layers of 64 px tiles, linear, at zoom 4.00", "at zoom 4.01", 3,
       large_tiles},
      {"large-images", "500 `draw_image` of one 256 px cut-out",
       "each with its own tint and a changing opacity", 12, large_images},
      {"own-images", "1,800 sprites, each with its own 64 px Image", "2,500", 2, own_images},
      {"no-ground", "four layers under a full-screen translucent picture; multiply",
       "no ground layer, on a transparent Frame", 2,
       [](bool second) { return veiled(Blend::multiply, !second); }},
      {"overlay", "the same; multiply", "overlay", 4,
       [](bool second) { return veiled(second ? Blend::overlay : Blend::multiply, true); }},
      {"tints", "5,000 additive puffs", "each with its own changing tint", 2, additive},
      {"pulsing", "5,000 sprites of 48 px", "sizes that pulse from 16 to 80 px", 5, sizes},
      {"labels", "256 different, unchanging labels by `draw_text`", "600", 4, labels},
      {"irregular", "four layers of 2048² cells at zoom 1/64", "each once held a 16 × 32 tile", 2,
       once_irregular},
      {"objects", "a Map of 1024² cells with 10,000 tile objects", "one `set_object` a frame", 2,
       [](bool second) { return tile_objects(second, false); }},
      {"undo", "the same", "one `set_object` a frame, after a copy of the Map", 2,
       [](bool second) { return tile_objects(second, second); }},
      {"world", "the 8 levels of a world that come into view", "all 1,000", 2,
       [](bool second) { return world(second, 0); }},
      {"parallax-world", "the same, with three parallax layers in each", "all 1,000", 2,
       [](bool second) { return world(second, 3); }},
      {"inner", "`scroll` under a half-transparent image", "under an unchanged inner Frame", 1,
       inner_picture},
      {"flash", "5,000 sprites", "all fading from one flash", 1.5,
       [](bool second) { return flashing(second, false); }},
      {"flashes", "the same", "each with a changing flash of its own", 1.5,
       [](bool second) { return flashing(second, true); }},
      {"palette", "the same", "with a palette swap", 1.5, swapped_palette},
      {"turned", "`scroll`", "under a camera that turns", 8, turned_camera},
  };
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const std::vector<std::string> chosen(argv + 1, argv + argc);
  fmt::print(
      "| from | to | first, ms | second, ms | ratio | at most |\n|---|---|--:|--:|--:|--:|\n");
  for (const bench::Pair& pair : bench::pairs()) {
    if (chosen.empty() || std::ranges::count(chosen, pair.name) > 0) bench::print_pair(pair);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_cliffs: %s\n", error.what());
  return 1;
}

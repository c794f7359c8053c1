// Plays each recipe of docs/recipes.md with no window, checks what it did, and writes its picture.
//
//   recipes EXAMPLES_FOLDER OUTPUT_FOLDER
//
// With docs/images as the output folder, it renews the page's pictures.
#include <algorithm>
#include <calque/calque.hpp>
#include <calque/effects.hpp>
#include <calque/lighting.hpp>
#include <calque/vec2.hpp>
#include <cmath>
#include <fstream>
#include <iostream>

namespace {

using namespace calque;
namespace fs = std::filesystem;

constexpr Size canvas{288, 128};
constexpr Color white{255, 255, 255};
constexpr Color gold{255, 210, 90};

void expect(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("this does not hold: " + what);
}

void save_game(Map map, Point hero, const fs::path& saves) {
  Properties state = map.properties();
  state.set("hero_x", hero.x.pixels());
  state.set("hero_y", hero.y.pixels());
  map.set_properties(state);

  const Map::Saved saved = map.save_to_bytes("meadow.tmx");
  std::ofstream file(saves / "slot.new", std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << std::string(saved.bytes.begin(), saved.bytes.end());
  file.close();
  fs::rename(saves / "slot.new", saves / "slot.tmx");
}

Map load_game(const fs::path& assets, const fs::path& saves) {
  const LoadMapOptions options{.files = confined_to(assets)};
  if (!fs::exists(saves / "slot.tmx")) return load_map("meadow.tmx", options);
  return load_map(confined_to(saves).read("slot.tmx", 1 << 26), "meadow.tmx", options);
}

/// Pictures of the whole canvas, side by side, of which each keeps its middle.
Image strip(const std::vector<Image>& pictures) {
  const int width = canvas.width / static_cast<int>(pictures.size());
  Frame frame(canvas);
  int x = 0;
  for (const Image& picture : pictures) {
    frame.draw_stretched(picture, {(canvas.width - width) / 2, 0, width, canvas.height},
                         {x, 0, width, canvas.height});
    if (x > 0) frame.fill_rect({x, 0, 1, canvas.height}, white);
    x += width;
  }
  return CpuRenderer().render(frame);
}

Image draw_button() {
  Frame frame({11, 11});
  frame.fill_ellipse({0, 0, 11, 11}, {70, 160, 80});
  frame.draw_text("A", {3, -1});
  return CpuRenderer().render(frame);
}

/// The tutorial's game, which each recipe adds to. Each returns its picture.
class Recipes {
 public:
  explicit Recipes(const fs::path& examples)
      : assets(examples / "walk/assets"),
        panel{.image = load_image(examples / "quest/assets/panel.png"), .center = {4, 4, 4, 4}} {
    sprites.set_sprite_animation(hero, load_animations(assets / "hero.aseprite").at("stand down"));
  }

  Image follow_camera() {
    follower = Follower(feet.position(),
                        {.dead_zone = {64, 40}, .smoothing = 0.15, .bounds = map.bounds()});

    const auto update = [&](const Tick& tick) {
      feet = map.move_and_slide(feet, input.direction() * (80 * tick.dt), {.edges = true}).box;
      follower.update(feet.position(), tick.dt);
    };
    const auto render = [&](Frame& frame, double alpha) {
      frame.set_camera(follower.camera(frame.clip(), alpha));
      sprites.set_sprite_location(hero, Box{-3, -17, 16, 24}.moved(follower.subject(alpha)));
      frame.draw(map, sprites);
    };

    const Point start = feet.position();
    input.post_control(Key::right, 1);
    Image picture = play(72, update, [&](Frame& frame, double alpha) {
      render(frame, alpha);
      frame.set_camera({});
      frame.draw_rect({canvas.width / 2 - 32, canvas.height / 2 - 20, 64, 40}, white);
    });
    const Coord moved = follower.camera({0, 0, canvas.width, canvas.height}).target.x - start.x;
    expect(moved > 0 && moved < feet.x - start.x, "the camera trails the hero");
    return picture;
  }

  Image hit_flash() {
    bool struck = true;
    double hurt = 0;

    const auto update = [&](const Tick& tick) {
      hurt = std::max(hurt - tick.dt / 0.25, 0.0);
      if (struck && hurt == 0) {
        hurt = 1;
        follower.shake(3, 0.25);
      }
      sprites.set_sprite_flash(hero, {255, 255, 255, static_cast<std::uint8_t>(255 * hurt)});
      follower.update(feet.position(), tick.dt);
    };

    const auto render = [&](Frame& frame, double alpha) { draw_world(frame, alpha); };
    follower.set_options({.zoom = 2});
    std::vector<Image> moments{play(1, update, render)};
    expect(sprites.sprite_flash(hero) == white, "a hit turns the hero white");
    struck = false;
    moments.push_back(play(7, update, render));
    moments.push_back(play(9, update, render));
    expect(sprites.sprite_flash(hero).a == 0, "the flash ends");
    return strip(moments);
  }

  Image dialogue() {
    const std::string name = "Wren";
    const Image button = draw_button();
    input.bind("talk", {Key::space, GamepadButton::south});
    std::vector<Text> pages = {
        Text::from_spans({{.text = name, .color = gold},
                          {.text = "! The old bridge is mended. Stand by the sign and press "},
                          {.image = button},
                          {.text = " to read what the ferryman left for you."}},
                         {.wrap_width = 250}),
        Text("Mind the river.")};
    double typed = 0;

    const auto update = [&](const Tick& tick) {
      typed += 50 * tick.dt;
      if (pages.empty() || !input.pressed("talk")) return;
      if (typed < pages.front().length()) {
        typed = pages.front().length();
      } else {
        pages.erase(pages.begin());
        typed = 0;
      }
    };
    const auto render = [&](Frame& frame, double alpha) {
      draw_world(frame, alpha);
      if (pages.empty()) return;
      frame.set_camera({});
      frame.draw(panel, {8, 82, 272, 40});
      frame.draw(pages.front().first(static_cast<int>(typed)), {18, 90});
    };

    Image picture = play(100, update, render);
    for (const std::size_t left : {2U, 1U, 1U, 0U}) {
      tap(Key::space);
      play(2, update, render);
      expect(pages.size() == left, "a press finishes a page, and the next one turns it");
    }
    return picture;
  }

  Image pause_menu() {
    const auto update_world = [&](const Tick& tick) { feet.x += tick.dt; };
    input.bind("pause", {Key::escape, GamepadButton::start});
    input.bind("choose", {Key::enter, GamepadButton::south});
    const std::vector<std::string> items = {"Resume", "Full screen", "Quit"};
    std::size_t chosen = 0;

    const auto update = [&](const Tick& tick) {
      if (input.pressed("pause")) gui.loop().set_paused(!tick.paused);
      if (!input.focused()) gui.loop().set_paused(true);
      if (!tick.paused) return update_world(tick);
      if (input.pressed("down")) chosen = (chosen + 1) % items.size();
      if (input.pressed("up")) chosen = (chosen + items.size() - 1) % items.size();
      if (!input.pressed("choose")) return;
      if (chosen == 0) gui.loop().set_paused(false);
      if (chosen == 1) gui.set_fullscreen(!gui.fullscreen());
      if (chosen == 2) gui.request_close();
    };
    const auto render = [&](Frame& frame, double alpha) {
      if (!gui.loop().paused()) return draw_world(frame, alpha);
      Frame scene = frame.blank();
      draw_world(scene, alpha);
      frame.draw_over(scene, {.effect = effects::grey(0.7).then(effects::blur(3))});
      frame.draw(panel, {96, 32, 96, 64});
      for (std::size_t i = 0; i < items.size(); ++i) {
        frame.draw_text(items[i], {144, 42 + 16 * i},
                        {.color = i == chosen ? gold : white, .align = TextAlign::center});
      }
    };

    tap(Key::escape);
    play(3, update, render);
    const Box before = feet;
    Image picture = play(5, update, render);
    expect(gui.loop().paused() && feet == before, "the world stands still");
    tap(Key::enter);
    play(3, update, render);
    expect(!gui.loop().paused() && feet != before, "the game resumes");
    input.post_focus_lost();
    play(3, update, render);
    expect(gui.loop().paused(), "losing the focus pauses the game");
    return picture;
  }

  Image saving() {
    const fs::path saves = Gui::save_folder("Ember Works/Walk");
    fs::remove(saves / "slot.tmx");
    const auto render = [&](Frame& frame, double alpha) { draw_world(frame, alpha); };
    map = load_game(assets, saves);
    const Image before = play(1, {}, render);

    const GridPoint here = map.grid().cell_at(feet.position());
    map.paint_terrain_area({here.x - 2, here.y + 1, 3, 2}, "Details", "paving");
    const Point stood = feet.position() + Point{-12.5, 28};
    save_game(map, stood, saves);
    save_game(load_game(assets, saves), stood, saves);  // A loaded game saves too.

    map = load_game(assets, saves);
    feet.x = map.properties()["hero_x"].as_number(feet.x.pixels());
    feet.y = map.properties()["hero_y"].as_number(feet.y.pixels());

    expect(feet.position() == stood && map.warnings().empty(), "the hero is where he stood");
    expect(map.terrain(here + GridPoint{0, 1}, "Details").name == "paving", "the paving is kept");
    follower = Follower(feet.position(), {.dead_zone = {64, 64}});
    return strip({before, play(1, {}, render)});
  }

  Image day_cycle() {
    const Point lamp = feet.position() + Point{14, -8};
    const auto casts_shadow = [](const Map& level, const Collider& solid) {
      return level.layer(solid.layer).name == "Things";
    };
    Lighting lighting({.casts_shadow = casts_shadow});
    double hour = 12;

    const auto update = [&](const Tick& tick) { hour = std::fmod(hour + tick.dt / 5, 24); };
    const auto render = [&](Frame& frame, double alpha) {
      draw_world(frame, alpha);
      const double dark = std::clamp(0.5 + Vec2::from_degrees(hour * 15).x, 0.0, 1.0);
      const auto dimmed = [&](int night) { return std::uint8_t(255 - (255 - night) * dark); };
      lighting.set_ambient({dimmed(44), dimmed(56), dimmed(116)});
      lighting.set_map(map);
      lighting.draw(frame, {{.position = lamp, .radius = 56, .color = gold, .intensity = dark}});
    };

    std::vector<Image> moments;
    for (const double start : {12, 18, 23}) {
      hour = start;
      moments.push_back(play(1, update, render));
    }
    const auto green = [&](std::size_t i) { return moments[i].pixel(2, 2).g; };
    expect(green(0) > green(1) && green(1) > green(2), "night falls");
    return strip(moments);
  }

 private:
  void draw_world(Frame& frame, double alpha) {
    frame.set_camera(follower.camera(frame.clip(), alpha));
    sprites.set_sprite_location(hero, Box{-3, -17, 16, 24}.moved(follower.subject(alpha)));
    frame.draw(map, sprites);
  }

  void tap(Key key) {
    input.post_control(key, 1);
    input.post_control(key, 0);
  }

  /// Returns the last frame.
  Image play(int updates, const UpdateFunction& update, const RenderFunction& render) {
    const auto counted = [&](const Tick& tick) {
      if (update) update(tick);
      if (--updates <= 0) gui.request_close();
    };
    gui.cancel_close();
    run(gui, {}, counted, render);
    return gui.screenshot();
  }

  const fs::path assets;
  const Panel panel;
  Gui gui{{.size = canvas, .backend = Backend::cpu, .headless = true}};
  Input& input = gui.input();
  Map map = load_map(assets / "meadow.tmx");
  SpriteLayer sprites;
  const SpriteId hero = sprites.add_sprite();
  Box feet = Box{-5, -6, 10, 6}.moved(map.object("hero").position());
  Follower follower{feet.position()};
};

void save_doubled(const Image& picture, const fs::path& path) {
  Frame frame({2 * picture.width(), 2 * picture.height()});
  frame.set_camera({.zoom = 2});
  frame.draw_image(picture, {});
  save_png(CpuRenderer().render(frame), path, {.compression = 9});
}

}  // namespace

int main(int argc, char** argv) try {
  expect(argc == 3, "the arguments are EXAMPLES_FOLDER OUTPUT_FOLDER");
  const fs::path out = argv[2];
  save_doubled(Recipes(argv[1]).follow_camera(), out / "recipe-camera.png");
  save_doubled(Recipes(argv[1]).hit_flash(), out / "recipe-flash.png");
  save_doubled(Recipes(argv[1]).dialogue(), out / "recipe-dialogue.png");
  save_doubled(Recipes(argv[1]).pause_menu(), out / "recipe-pause.png");
  save_doubled(Recipes(argv[1]).saving(), out / "recipe-saving.png");
  save_doubled(Recipes(argv[1]).day_cycle(), out / "recipe-day.png");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

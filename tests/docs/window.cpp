#include <calque/calque.hpp>
#include <calque/log.hpp>
#include <fstream>

namespace docs::window {

using namespace calque;

void open(const std::filesystem::path& assets) {
  Gui gui({.title = "Drift", .canvas = {320, 180}, .vsync = true, .text_input = false});
  gui.set_icon(load_image(assets / "icon.png"));
  gui.set_cursor(load_image(assets / "crosshair.png"), {8, 8});
}

void save(int best_score) {
  const std::filesystem::path saves = Gui::save_folder("Ember Works/Drift");
  std::ofstream(saves / "best.txt") << best_score;
}

void take_warnings(std::vector<std::string>& console) {
  set_log_hook([&](std::string_view message) { console.emplace_back(message); });
}

Point scroll(const Map& map, const SpriteLayer& actors, const Follower& follower,
             const Image& heart) {
  Gui gui({.canvas = {320, 180}, .fit = GuiOptions::Fit::sharp});
  const auto render = [&](Frame& frame, double alpha) {
    Frame& world = gui.smooth_layer(follower.exact_camera(frame.clip(), alpha));
    world.draw(map, actors);
    frame.draw_image(heart, {4, 4});                // in canvas pixels, and standing still
    gui.hud().draw_text("Mossy Hollow", {16, 64});  // in the window's pixels
  };
  run(gui, {}, {}, render);
  const Point under_mouse = gui.hud_camera().to_world(gui.to_hud(gui.mouse().exact_position()));
  return under_mouse;
}

void scroll_with_parallax(Gui& gui, const Camera& camera, const TileLayer& hills) {
  const Parallax distant{0.25, 1};
  gui.smooth_layer(camera, distant).draw(hills, {.parallax = distant});
}

void hold_hero_still(Gui& gui, Camera camera, const Image& hero, Point position) {
  camera.target -= position;
  gui.smooth_layer(camera).draw_image(hero, {});
}

}  // namespace docs::window

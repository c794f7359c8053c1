// Animations as data, and sprite sheets.
#include <calque/calque.hpp>
#include <calque/sprite_sheet.hpp>
#include <fstream>
#include <iterator>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

constexpr std::string_view sheet_json = R"({
  "frames": [
    {"filename": "hero (body) 0", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 250},
    {"filename": "hero (body) 1", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 250}],
  "meta": {
    "image": "hero.png",
    "frameTags": [{"name": "attack", "from": 0, "to": 1, "repeat": "1", "data": "loud",
                   "color": "#ff0000ff", "properties": {"damage": 3}}],
    "layers": [{"name": "body", "data": "skin", "cels": [{"frame": 1, "data": "step"}]}],
    "slices": [{"name": "blade", "data": "sharp", "keys": [
      {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1},
       "center": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 1, "y": 2}}]}]}})";

void animations() {
  const auto clips = load_animations("hero.json");
  const Animation& animation = clips.at("attack");
  const Pose& pose = animation.pose_at(0.3);
  check(pose.frame == 1 && animation.pose_index_at(0.3) == 1);
  check(!animation.has_ended(0.3) && animation.has_ended(0.5));
  check(animation.poses_begun(0, 0.3) == std::vector<std::size_t>{0, 1});

  const Animation fast = animation.at_speed(2);
  check(animation.speed() == 1 && fast.speed() == 2 && fast.duration() == 0.25);
  check(Pose{.image = {}, .source = {}, .seconds = 1, .frame = 7}.frame == 7);
}

void sheets() {
  static_assert(have_defaults<SpriteSheet, SpriteSheet::Slice, SpriteSheet::UserData>);
  const SpriteSheet sheet = load_sprite_sheet("hero.json", {.layers = {"body"}});
  check(sheet.animations().size() == 1 && sheet.animation("attack").duration() == 0.5);
  check(sheet.frames().size() == 2 && sheet.frame("hero (body) 1").frame == 1);
  check(sheet.layers() == std::vector<std::string>{"body"});

  check(!sheet.slice("blade") && sheet.slices().empty() && sheet.slices(1).size() == 1);
  const SpriteSheet::Slice blade = sheet.slice("blade", 1).value_or(SpriteSheet::Slice{});
  check(blade.name == "blade" && blade.bounds == Rect{0, 0, 1, 1} && blade.center == blade.bounds);
  check(blade.pivot == Point{1, 2} && blade.user_data.text == "sharp");
  check(sheet.panel("blade", 1).center == blade.center);

  const SpriteSheet::UserData& tag = sheet.tag_data("attack");
  check(tag.text == "loud" && tag.color == Color{255, 0, 0});
  check(tag.properties["damage"].as_int() == 3 && sheet.user_data().text.empty());
  check(sheet.layer_data("body").text == "skin" && sheet.cel_data("body", 1).text == "step");
}

void from_bytes() {
  const SpriteSheet::ReadFile read = [](const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {});
  };
  check(load_sprite_sheet(read("hero.json"), "hero.json", {}, read).frames().size() == 2);
}

}  // namespace

int main() {
  save_png(Image::from_premultiplied({2, 1}, {0xFFFF0000, 0xFF0000FF}), "hero.png");
  std::ofstream("hero.json") << sheet_json;
  animations();
  sheets();
  from_bytes();
}

#include <cmath>

#include "view.hpp"

namespace quest {

using namespace calque;

namespace {

constexpr Color ink{33, 24, 44};
constexpr Color gold{251, 197, 82};
constexpr Color cream{248, 238, 211};

void paint_centered(Frame& frame, std::string_view words, int y, double size, Color color,
                    double opacity = 1) {
  TextOptions look{.font = Font({.size = size, .bold = size > 10}),
                   .color = ink,
                   .outline = ink,
                   .align = TextAlign::center};
  const Point position{canvas.width / 2, y};
  frame.draw_text(words, position + Point{0, size / 10}, look, {.opacity = opacity});  // its shadow
  look.color = color;
  frame.draw_text(words, position, look, {.opacity = opacity});
}

bool blink(const Frame& frame) { return std::fmod(frame.time(), 1) < 0.7; }

}  // namespace

void View::paint_hud(Frame& frame, const Game& game) const {
  if (game.stage == Stage::title) {
    paint_centered(frame, "The Last Ember", 2, 30, gold);
    frame.draw(panel_, {102, 192, 180, 21});
    paint_centered(frame, "Space to begin  ·  Arrows to walk", 196, 10,
                   blink(frame) ? cream : gold);
    return;
  }
  if (game.stage == Stage::ending) {
    paint_centered(frame, "The beacon burns again", 12, 20, gold, game.scene_time - 1);
    paint_centered(frame, "One by one, the boats come home.", 180, 10, cream, game.scene_time - 2);
    if (game.scene_time > 3) {
      paint_centered(frame, "The End  ·  Space to play again", 196, 10, gold);
    }
    return;
  }

  frame.draw(panel_, {4, 4, 12 * embers_needed + 10, 21});
  for (int i = 0; i < embers_needed; ++i) {
    const Color tint = i < game.embers ? Color{255, 255, 255} : Color{70, 90, 255, 150};
    const Pose& ember = clips_.at("ember").poses().front();
    frame.draw_stretched(ember.image, ember.source, {7 + 12 * i, 2, 16, 24}, {.tint = tint});
  }
  paint_minimap(frame, game);
  paint_centered(frame, game.map().properties()["name"].as_string(), 8, 20, cream,
                 (2.5 - game.scene_time) * 2);
  if (game.dialogue.open()) paint_dialogue(frame, game.dialogue);
}

void View::paint_minimap(Frame& frame, const Game& game) const {
  const Frame& minimap = minimaps_.at(game.place);
  const auto [width, height] = minimap.size();
  const Box box{canvas.width - width - 7, 7, width, height};
  frame.draw(panel_, box.grown(3));
  frame.draw(minimap, box);

  const auto mark = [&](Point place, Color color) {
    frame.fill_rect(Box{-2, -2, 5, 5}.moved(box.position() + place / 8), ink);
    frame.fill_rect(Box{-1, -1, 3, 3}.moved(box.position() + place / 8), color);
  };
  const bool gathering = game.embers < embers_needed;
  const bool in_wood = game.place == "wood";
  const char* goal = gathering == in_wood ? (gathering ? "ember" : "beacon") : "exit";
  for (const MapObject& object : game.map().objects({.class_name = goal})) {
    if (blink(frame)) mark(object.shape.box.center(), gold);
  }
  mark(game.feet.center(), {255, 255, 255});
}

void View::paint_dialogue(Frame& frame, const Dialogue& dialogue) const {
  const Box box{(canvas.width - Dialogue::width) / 2 - 12, 160, Dialogue::width + 24, 51};
  frame.draw(panel_, box);
  frame.draw_text(dialogue.speaker(), box.position() + Point{12, 5}, {.color = gold});
  frame.draw(dialogue.page(), box.position() + Point{12, 19});
  if (dialogue.page_complete() && blink(frame)) {
    frame.draw_text("▼", {box.right() - 13, box.bottom() - 15}, {.color = gold});
  }
}

}  // namespace quest

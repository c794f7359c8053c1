// What one draw can do to one picture. A sprite can be given the same.
#include <calque/effects.hpp>
#include <calque/flip.hpp>

#include "gallery.hpp"

namespace gallery {

using namespace calque;

Page picture_effects(const Art& art) {
  const auto hero = [&art](Frame& frame, const DrawOptions& options) {
    frame.set_camera({.target = {8, 13}, .anchor = area.center(), .zoom = 4});
    frame.draw_image(art.hero, {}, options);
  };
  const auto with = [hero](const Effect& effect) {
    return [=](Frame& frame) { hero(frame, {.effect = effect}); };
  };

  const auto flash = [hero](Frame& frame) {
    hero(frame, {.flash = {255, 255, 255, static_cast<std::uint8_t>(255 * swing(frame))}});
  };
  const Effect green_coat = effects::palette({{{58, 92, 145}, {43, 110, 71}},
                                              {{79, 128, 177}, {69, 149, 73}},
                                              {{117, 168, 204}, {120, 187, 79}}});
  const auto hue = [hero](Frame& frame) {
    hero(frame, {.effect = effects::hue(120 + frame.time() * 60)});
  };
  const Effect negative = effects::color_matrix({{{-1, 0, 0, 1}, {0, -1, 0, 1}, {0, 0, -1, 1}}});
  const auto turned = [hero](Frame& frame) {
    hero(frame, {.flip = Flip::horizontal, .rotation = 50 * swing(frame), .pivot = Point{8, 22}});
  };

  return {"Effects on a picture",
          {{"plain", with({})},
           {"flash", flash},
           {"palette", with(green_coat)},
           {"outline", with(effects::outline(white))},
           {"shadow", with(effects::shadow({0, 0, 0, 140}, {2, 1}))},
           {"grey", with(effects::grey())},
           {"sepia", with(effects::sepia())},
           {"hue", hue},
           {"color_matrix", with(negative)},
           {"grey, then outline", with(effects::grey().then(effects::outline(gold)))},
           {"flip, rotation and pivot", turned},
           {"draw_repeated", [&art](Frame& frame) {
              frame.draw_repeated(art.hero, area.grown(-8), {frame.time() * -12, 0});
            }}}};
}

}  // namespace gallery

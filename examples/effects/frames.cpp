// What can be done to a whole scene, once it is in a Frame of its own.
#include <calque/cpu_renderer.hpp>
#include <calque/effects.hpp>

#include "gallery.hpp"

namespace gallery {

using namespace calque;

namespace {

/// An artist would grade the neutral table in a paint program.
Image sunset_table() {
  const Image neutral = effects::neutral_color_table();
  Frame table(neutral.size());
  table.draw_image(neutral, {});
  table.fill_rect(table.clip().to_box(), {255, 110, 90}, {.blend = Blend::overlay});
  return CpuRenderer().render(table);
}

}  // namespace

Page frame_effects(const Art& art) {
  Frame scene(art.yard.size());
  scene.draw_image(art.yard, {});
  const auto with = [scene](const Effect& effect) {
    return [=](Frame& frame) { frame.draw_over(scene, {.effect = effect}); };
  };

  const auto waves = [scene](Frame& frame) {
    frame.draw_over(scene, {.effect = effects::waves(2, 20, frame.time())});
  };
  const auto dissolve = [scene, &art](Frame& frame) {
    frame.draw_over(scene, {.effect = effects::dissolve(art.diamonds, swing(frame))});
  };
  const auto keep_inside = [scene](Frame& frame) {
    frame.draw_over(scene);
    frame.fill_circle(area.center(), 25 + 40 * swing(frame), white, {.blend = Blend::keep_inside});
  };
  const auto erase = [scene](Frame& frame) {
    frame.draw_over(scene);
    frame.fill_circle({152 * swing(frame), 50}, 30, white, {.blend = Blend::erase});
  };
  const auto subtract = [scene](Frame& frame) {
    frame.draw_over(scene);
    frame.fill_gradient(area, {0, 0, 0}, {170, 170, 60}, 0, {.blend = Blend::subtract});
  };
  const auto turned_frame = [scene](Frame& frame) {
    frame.draw(scene, {28, 18, 96, 64}, {.filter = Filter::linear, .rotation = 30 * swing(frame)});
  };
  const auto turned_camera = [&art](Frame& frame) {
    frame.set_camera({area.center(), area.center(), 1.9, -40 * swing(frame)});
    frame.draw_image(art.yard, {});
  };

  return {"Effects on a Frame",
          {{"blur", with(effects::blur(4))},
           {"bloom", with(effects::bloom(0.7, 8))},
           {"color_table", with(effects::color_table(sunset_table()))},
           {"scanlines", with(effects::scanlines(0.5))},
           {"waves", waves},
           {"row_offsets", with(effects::row_offsets({0, 0, 0, 0, 0, 0, 0, 5, 5, 0, 0, 0, -3}))},
           {"dissolve", dissolve},
           {"a turned Frame", turned_frame},
           {"Blend::keep_inside", keep_inside},
           {"Blend::erase", erase},
           {"Blend::subtract", subtract},
           {"a turned camera", turned_camera}}};
}

}  // namespace gallery

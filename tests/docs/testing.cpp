#include <calque/gui.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>

namespace docs::testing {

using namespace calque;

bool walks_right(const UpdateFunction& update, const RenderFunction& render) {
  Gui gui({.size = {320, 180}, .headless = true});
  const auto scripted_update = [&](const Tick& tick) {
    if (tick.index == 0) gui.input().post_control(Key::right, 1);
    update(tick);
    if (tick.index == 120) gui.request_close();
  };
  run(gui, {}, scripted_update, render);
  const ImageDiff diff = diff_images(load_image("expected.png"), gui.screenshot());
  if (diff.pixels > 0) save_png(diff.picture, "difference.png");
  return diff.pixels == 0;
}

}  // namespace docs::testing

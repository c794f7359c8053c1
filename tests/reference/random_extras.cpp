// The parts of a RandomScene beyond tiles, sprites and rectangles.
#include "reference/random_scene.hpp"
#include "support/pictures.hpp"

namespace calque::test {

namespace {

Effect random_step(Dice& dice) {
  switch (dice.between(0, 9)) {
    case 0:
      return effects::palette(
          {{dice.color(true), dice.color()}, {common_color, dice.color(dice.one_in(2))}});
    case 1:
      return effects::outline(dice.color(dice.one_in(2)), dice.between(1, 3));
    case 2:
      return effects::shadow(dice.color(), {dice.between(-4, 4), dice.between(-4, 4)});
    case 3:
      return dice.pick({effects::grey(0.7), effects::sepia(), effects::hue(dice.real(0, 360))});
    case 4: {
      const int n = dice.between(2, 5);
      const Image table = paint({n * n, n}, [&](int, int) { return dice.color(true); });
      return effects::color_table(table);
    }
    case 5:
      return effects::blur(dice.between(1, 9));
    case 6:
      return effects::bloom(0.5, dice.between(0, 6), 1.5);
    case 7:
      return effects::waves(4, dice.between(1, 12), 0.3);
    case 8: {
      const Image thresholds = paint({7, 5}, [&](int, int) { return dice.color(true); });
      return effects::dissolve(thresholds, dice.real(0, 1));
    }
    default:
      return effects::scanlines(0.4, dice.between(1, 4));
  }
}

}  // namespace

Effect random_effect(Dice& dice) {
  const Effect first = random_step(dice);
  return dice.one_in(3) ? first.then(random_step(dice)) : first;
}

RandomScene::Item RandomScene::make_extra_item() {
  Item item{Outline{{}, dice_.color(dice_.one_in(2)), dice_.between(0, 5)}, make_options()};
  item.box = box_in_view();
  if (options_.inner_frames && (!options_.shapes || dice_.one_in(2))) {
    SceneOptions inner = options_;
    inner.inner_frames = dice_.one_in(4);
    inner.extreme = false;
    const Inner scene{std::make_shared<RandomScene>(dice_.between(0, 1 << 30), inner)};
    const auto [width, height] = scene->size_;
    if (dice_.one_in(2)) item.box = {item.box.x - 30, item.box.y - 30, width, height};
    item.content = scene;
    turn_at_random(item.options);
    return item;
  }

  item.options.effect = {};
  if (dice_.one_in(2)) {
    std::vector<Point>& points = std::get<Outline>(item.content).points;
    for (int count = dice_.between(2, 7); count > 0; --count)
      points.push_back(box_in_view().center());
    return item;
  }
  Triangles triangles;
  if (!dice_.one_in(3)) triangles.image = random_sheet(dice_, {5, 7}, {3, 2});
  Color color;
  for (int i = 0, count = 3 * dice_.between(1, 4); i < count; ++i) {
    if (i % 3 == 0 || options_.gradients)
      color = dice_.pick({white, dice_.color(true), dice_.color()});
    const Point at =
        camera_.to_world({dice_.real(-30, size_.width + 30), dice_.real(-30, size_.height + 30)});
    triangles.vertices.push_back({at, color, {dice_.real(-3, 18), dice_.real(-3, 18)}});
  }
  item.content = triangles;
  return item;
}

void RandomScene::turn_at_random(DrawOptions& options) {
  if (dice_.one_in(3)) options.flip = static_cast<Flip>(dice_.between(0, 7));
  if (dice_.one_in(3))
    options.rotation = options_.rotation ? dice_.real(-400, 400) : dice_.between(-4, 4) * 90;
  if (dice_.one_in(3)) options.pivot = Point{dice_.real(-9, 30), dice_.real(-9, 30)};
}

void RandomScene::draw(Frame& frame, const Outline& outline, const Box& box,
                       const DrawOptions& options) {
  const auto& [points, color, kind] = outline;
  if (kind == 0) frame.fill_polygon(points, color, options);
  if (kind == 1) frame.draw_polygon(points, color, 3, options);
  if (kind == 2) frame.draw_polyline(points, color, 2.5, options);
  if (kind == 3) frame.draw_polyline(points, color, Frame::hairline, options);
  if (kind == 4) frame.fill_ellipse(box, color, options);
  if (kind == 5) frame.draw_arc(box.center(), box.height, 20, 250, color, 4, options);
}

}  // namespace calque::test

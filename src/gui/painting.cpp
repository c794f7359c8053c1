#include "gui/painting.hpp"

#include <cmath>

#include "core/angles.hpp"
#include "core/frame_data.hpp"
#include "core/rects.hpp"

namespace calque::detail {

namespace {

/// A smooth layer moves by less than a pixel, so it has this much to spare on each side.
constexpr int layer_margin = 1;

/// Renderers round the camera's target to a whole pixel. This is how far that moves the picture.
Point rounding_of(const Camera& camera, Parallax parallax) {
  const auto along = [&](Coord target) {
    const std::int64_t zoom = std::llround(camera.zoom * 0x1p16);
    constexpr std::int64_t one = 1 << 24;  // a Coord's 8 bits of fraction, and the zoom's 16
    const std::int64_t fraction = (target.steps() * zoom + one / 2) & (one - 1);
    return static_cast<double>(fraction) / one - 0.5;
  };
  return Rotation(wrapped_degrees(camera.rotation, "the camera's rotation"))(
      {along(camera.target.x * parallax.x), along(camera.target.y * parallax.y)});
}

/// Takes over the HUD's draws, so that they cost only the pixels that they touch. A HUD that erases
/// stays a picture of its own, as it must cut holes in itself alone.
void draw_hud(Frame& target, const Frame& hud) {
  const FrameData& data = data_of(hud);
  if (data.erases || data.background != 0 || data.size != target.size()) {
    target.draw_over(hud);
    return;
  }
  target.set_time(hud.time());
  for (const Draw& draw : data.draws) record(Access::data(target), draw);
}

bool has_draws(const Frame& frame) { return !data_of(frame).draws.empty(); }

}  // namespace

Frame& Painting::add_smooth_layer(const Camera& camera, Parallax parallax) {
  const Size canvas = layout_.frame;
  Frame layer({canvas.width + 2 * layer_margin, canvas.height + 2 * layer_margin});
  layer.set_time(frame_.time());
  Camera moved = camera;
  moved.anchor += {layer_margin, layer_margin};
  layer.set_camera(moved);
  layer.visible_box({.parallax = parallax});  // refuses a parallax that no draw could have
  const Point position = -rounding_of(camera, parallax) - Point{layer_margin, layer_margin};
  if (has_draws(frame_)) {
    layers_.push_back({frame_, {}});
  } else {
    Access::data(layer).edit().background = data_of(frame_).background;
  }
  frame_.clear();
  camera_ = camera;
  layers_.push_back({layer, position});
  return layers_.back().frame;
}

Frame& Painting::hud() {
  if (!hud_) hud_.emplace(layout_.window).set_time(frame_.time());
  return *hud_;
}

Frame Painting::composed() const {
  const auto& [window, canvas, area] = layout_;
  const bool is_plain = frame_.size() != canvas || area == place_canvas(canvas, window).area;
  if (is_plain && layers_.empty() && !hud_) return frame_;

  Frame shown(window);
  shown.clear({0, 0, 0});
  shown.set_clip(area);
  const int scale = area.width / canvas.width;
  if (area.size() == Size{canvas.width * scale, canvas.height * scale}) {
    draw_enlarged(shown, {area.x, area.y}, scale);
  } else {
    draw_with_sharp_edges(shown);
  }
  shown.set_clip(std::nullopt);
  if (hud_) draw_hud(shown, *hud_);
  return shown;
}

void Painting::draw_enlarged(Frame& target, Point origin, int scale) const {
  const auto draw = [&](const Frame& frame, Point position) {
    const Point corner = origin + position * scale;
    const Size size = frame.size();
    target.draw(frame,
                Box{corner.x, corner.y, Coord(size.width) * scale, Coord(size.height) * scale});
  };
  for (const Layer& layer : layers_) draw(layer.frame, layer.position);
  if (has_draws(frame_) || data_of(frame_).background != 0) draw(frame_, {});
}

// Enlarging by a fraction with the nearest pixel makes some pixels wider than others, and filtering
// blurs them all. So what shows of the canvas is enlarged by the next whole number, and only then
// filtered down, which mixes colours in the one window pixel that an edge runs through.
void Painting::draw_with_sharp_edges(Frame& target) const {
  const Rect& area = layout_.area;
  const Point first = layout_.to_frame({0, 0});
  const Point last = layout_.to_frame({layout_.window.width, layout_.window.height});
  const Rect part = intersect(whole(layout_.frame),
                              {first.x.floor(), first.y.floor(), last.x.ceil() - first.x.floor(),
                               last.y.ceil() - first.y.floor()});
  const int scale = (area.width + layout_.frame.width - 1) / layout_.frame.width;
  Frame enlarged({part.width * scale, part.height * scale});
  draw_enlarged(enlarged, Point{-part.x, -part.y} * scale, scale);

  const Point from = layout_.to_window({part.x, part.y});
  const Point to = layout_.to_window({part.right(), part.bottom()});
  target.draw(enlarged, Box{from.x, from.y, to.x - from.x, to.y - from.y},
              {.filter = Filter::linear});
}

Camera camera_in_window(Camera camera, const CanvasLayout& layout) {
  camera.anchor = layout.to_window({camera.anchor.x.round(), camera.anchor.y.round()});
  camera.zoom *= layout.scale_x();
  return camera;
}

}  // namespace calque::detail

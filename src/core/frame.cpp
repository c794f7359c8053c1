#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/fail.hpp"
#include "core/frame_data.hpp"
#include "core/reach.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr int max_frame_side = 1 << 20;

Projection projection_for(const FrameData& frame, const DrawOptions& options) {
  if (!std::isfinite(options.parallax.x) || !std::isfinite(options.parallax.y)) {
    fail(ErrorCode::invalid_argument, "a draw's parallax is NaN or infinite");
  }
  Camera camera = frame.camera;
  camera.target = {camera.target.x * options.parallax.x, camera.target.y * options.parallax.y};
  return Projection(camera, options.offset);
}

Pixel tint_for(const DrawOptions& options) {
  if (std::isnan(options.opacity)) fail(ErrorCode::invalid_argument, "a draw's opacity is NaN");
  Color tint = options.tint;
  tint.a = static_cast<std::uint8_t>(std::lround(tint.a * std::clamp(options.opacity, 0.0, 1.0)));
  return premultiply(tint);
}

template <class Content>
void record_draw(Shared<FrameData>& frame, const Content& content, const DrawOptions& options) {
  const DrawState state{projection_for(*frame, options),
                        frame->clip,
                        tint_for(options),
                        options.blend,
                        options.filter,
                        options.sorted};
  if (!state.clip.empty() && state.tint != 0) frame.edit().draws.push_back({state, content});
}

void record_picture(Shared<FrameData>& frame, const LonePicture& picture,
                    const DrawOptions& options) {
  require_within(picture.location.position(), far_reach, "a draw's position");
  require_extent({picture.location.width, picture.location.height}, "a draw's size");
  if (picture.image) record_draw(frame, picture, options);
}

LonePicture solid(const Box& box, Color color, float degrees = 0) {
  return {Access::data(white_pixel()), {0, 0, 1, 1}, box, premultiply(color), degrees};
}

}  // namespace

Frame::Frame(Size size) {
  if (size.width < 0 || size.height < 0 || std::max(size.width, size.height) > max_frame_side) {
    fail(ErrorCode::out_of_range, "a frame cannot be {} x {} pixels: each side is from 0 to {}",
         size.width, size.height, max_frame_side);
  }
  FrameData& data = data_.edit();
  data.size = size;
  data.clip = whole(size);
}

Size Frame::size() const { return data_->size; }

void Frame::set_time(double seconds) { data_.edit().time = to_micros(seconds, "a frame's time"); }

double Frame::time() const { return static_cast<double>(data_->time) / 1e6; }

void Frame::set_camera(const Camera& camera) {
  [[maybe_unused]] const Projection checked(camera);
  data_.edit().camera = camera;
}

const Camera& Frame::camera() const { return data_->camera; }

void Frame::set_clip(const Rect& clip) { data_.edit().clip = intersect(clip, whole(size())); }

void Frame::set_clip(const std::optional<Rect>& clip) { set_clip(clip.value_or(whole(size()))); }

Rect Frame::clip() const { return data_->clip; }

Box Frame::visible_box(const DrawOptions& options) const {
  return projection_for(*data_, options).box_under(clip());
}

void Frame::clear(Color color) {
  FrameData& data = data_.edit();
  data.draws.clear();
  data.background = premultiply(color);
}

void Frame::draw(const TileLayer& layer, const DrawOptions& options) {
  record_draw(data_, Access::data(layer), options);
}

void Frame::draw(const SpriteLayer& layer, const DrawOptions& options) {
  Access::data(layer)->require_sprites_on_sheet();
  record_draw(data_, Access::data(layer), options);
}

void Frame::draw_image(const Image& image, Point position, const DrawOptions& options) {
  draw_stretched(image, {}, {position.x, position.y, image.width(), image.height()}, options);
}

void Frame::draw_stretched(const Image& image, const Rect& source, const Box& location,
                           const DrawOptions& options) {
  record_picture(data_,
                 {Access::data(image), SmallRect::from(checked_source(image, source)), location},
                 options);
}

void Frame::fill_rect(const Box& box, Color color, const DrawOptions& options) {
  record_picture(data_, solid(box, color), options);
}

void Frame::draw_rect(const Box& box, Color color, Coord thickness, const DrawOptions& options) {
  require_extent({thickness, thickness}, "an outline's thickness");
  const Coord inner_height = box.height - thickness * 2;
  if (inner_height <= 0 || box.width <= thickness * 2) {
    fill_rect(box, color, options);
    return;
  }
  // Four sides that do not overlap, so that a translucent colour is even.
  fill_rect({box.x, box.y, box.width, thickness}, color, options);
  fill_rect({box.x, box.y + thickness, thickness, inner_height}, color, options);
  fill_rect({box.right() - thickness, box.y + thickness, thickness, inner_height}, color, options);
  fill_rect({box.x, box.bottom() - thickness, box.width, thickness}, color, options);
}

void Frame::draw_line(Point from, Point to, Color color, Coord thickness,
                      const DrawOptions& options) {
  require_extent({thickness, thickness}, "a line's thickness");
  // A rectangle through the centres of the end pixels, half a pixel longer at each end.
  const double dx = (to.x - from.x).pixels();
  const double dy = (to.y - from.y).pixels();
  const bool upright = dx == 0;
  const Coord length = std::hypot(dx, dy) + 1;
  const Point size = upright ? Point{thickness, length} : Point{length, thickness};
  const Point corner = (from + to + Point{1, 1} - size) / 2;
  const double degrees = upright ? 0 : std::atan(dy / dx) * 180 / std::numbers::pi;
  record_picture(data_,
                 solid({corner.x, corner.y, size.x, size.y}, color,
                       static_cast<float>(degrees < 0 ? degrees + 180 : degrees)),
                 options);
}

void Frame::draw_polygon(const std::vector<Point>& corners, Color color, Coord thickness,
                         const DrawOptions& options) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    draw_line(corners[i], corners[(i + 1) % corners.size()], color, thickness, options);
  }
}

}  // namespace calque

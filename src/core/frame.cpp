// A Frame's settings, and the draws of layers.
#include <algorithm>

#include "core/angles.hpp"
#include "core/fail.hpp"
#include "core/frame_data.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr int max_frame_side = 1 << 20;

/// A group's draws are the Frame's own, so they follow its time.
void set_time_of_groups(FrameData& frame) {
  for (Draw& draw : frame.draws) {
    auto* inner = std::get_if<InnerFrame>(&draw.content);
    if (inner != nullptr && inner->is_group) inner->frame.edit().time = frame.time;
  }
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

Frame Frame::blank() const {
  Frame frame(size());
  FrameData& data = frame.data_.edit();
  data.time = data_->time;
  data.camera = data_->camera;
  return frame;
}

void Frame::set_time(double seconds) {
  const Micros time = to_micros(seconds, "a frame's time");
  FrameData& data = data_.edit();
  data.time = time;
  if (data.has_inner_frames) set_time_of_groups(data);
}

double Frame::time() const { return static_cast<double>(data_->time) / 1e6; }

void Frame::set_camera(const Camera& camera) {
  [[maybe_unused]] const Projection checked(camera);
  wrapped_degrees(camera.rotation, "the camera's rotation");
  data_.edit().camera = camera;
}

const Camera& Frame::camera() const { return data_->camera; }

void Frame::set_clip(const Rect& clip) { data_.edit().clip = intersect(clip, whole(size())); }

void Frame::set_clip(const std::optional<Rect>& clip) { set_clip(clip.value_or(whole(size()))); }

Rect Frame::clip() const { return data_->clip; }

Box Frame::visible_box(const DrawOptions& options) const {
  const DrawState state =
      data_->state_for({.offset = options.offset, .parallax = options.parallax});
  return state.projection.box_under(state.clip);
}

void Frame::clear(Color color) {
  if (!data_.unique()) {  // spares copying the draws
    const Rect kept = clip();
    *this = blank();
    set_clip(kept);
  }
  FrameData& data = data_.edit();
  data.draws.clear();
  data.background = premultiply(color);
  data.erases = data.has_inner_frames = false;
  data.nesting = {};
  data.group.reset();
}

void Frame::draw(const TileLayer& layer, const DrawOptions& options) {
  require_upright(options, "a layer");
  record(data_, {data_->state_for(options), Access::data(layer)});
}

void Frame::draw(const SpriteLayer& layer, const DrawOptions& options) {
  require_upright(options, "a layer or a text");
  Access::data(layer)->require_sprites_on_sheet();
  record(data_, {data_->state_for(options), Access::data(layer)});
}

}  // namespace calque

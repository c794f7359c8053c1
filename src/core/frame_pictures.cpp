// The draws of one picture: an image, another Frame, or the white pixel as a rectangle or a line.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/path.hpp"

namespace calque {

using namespace detail;

namespace {

Placement placement_for(const Box& location, const DrawOptions& options) {
  require_within(location.position(), world_bits, "a draw's position");
  require_extent({location.width, location.height}, "a draw's size");
  if (has_flip(options.flip, Flip::turn_120)) {
    fail(ErrorCode::invalid_argument, "Flip::turn_120 is for cells: use the draw's rotation");
  }
  const float degrees = wrapped_degrees(options.rotation, "a draw's rotation");
  if (!options.pivot) return {location, options.flip, degrees};
  require_within(*options.pivot, layer_bits, "a draw's pivot");
  return {moved_for_pivot(location, *options.pivot, degrees), options.flip, degrees};
}

void record_solid(Shared<FrameData>& frame, const Placement& placement, Color color,
                  const DrawOptions& options) {
  require_plain({.effect = options.effect}, "a shape");
  record(frame,
         {frame->state_for(options),
          LonePicture{Access::data(white_pixel()), {0, 0, 1, 1}, placement, premultiply(color)}});
}

/// A small image repeated until it is worth a draw of its own.
Frame block_of_copies(const Image& image) {
  constexpr int least_side = 96;
  const auto [width, height] = image.size();
  Frame row({(least_side + width - 1) / width * width, height});
  for (int x = 0; x < row.size().width; x += width) row.draw_image(image, {x, 0});
  Frame block({row.size().width, (least_side + height - 1) / height * height});
  for (int y = 0; y < block.size().height; y += height)
    block.draw(row, {0, y, row.size().width, height});
  return block;
}

/// Where the copies of a repeated picture go along one axis.
struct Repeats {
  Repeats(const Axis& axis, Coord origin, int texels, Coord from, Coord to) : size(texels) {
    // Copies too small to make out are stretched, which bounds the number of draws at any zoom.
    constexpr std::int64_t least_pixels = 8;
    while (size.steps() * axis.zoom < least_pixels << 24 && within(size * 2, layer_bits))
      size += size;
    first =
        origin + Coord::from_steps(floor_div((from - origin).steps(), size.steps()) * size.steps());
    end = to;
  }

  Coord size;
  Coord first;
  Coord end;
};

}  // namespace

void Frame::draw_image(const Image& image, Point position, const DrawOptions& options) {
  Size size = image.size();
  if (has_flip(options.flip, Flip::diagonal)) std::swap(size.width, size.height);
  draw_stretched(image, {}, {position.x, position.y, size.width, size.height}, options);
}

void Frame::draw_stretched(const Image& image, const Rect& source, const Box& location,
                           const DrawOptions& options) {
  const LonePicture picture{Access::data(image), SmallRect::from(checked_source(image, source)),
                            placement_for(location, options)};
  if (picture.image) record(data_, {data_->state_for(options), picture});
}

void Frame::draw_repeated(const Image& image, const Box& location, Point scroll,
                          const DrawOptions& options) {
  require_upright(options, "a repeated image");
  placement_for(location, options);
  require_within(scroll, world_bits, "a repeated image's scroll");
  DrawState state = data_->state_for(options);
  state.clip = state.projection.pixels_of(location, state.clip);
  if (image.empty() || state.clip.empty()) return;

  constexpr int most_small_side = 32;
  std::optional<Frame> block;
  if (std::min(image.width(), image.height()) <= most_small_side &&
      std::max(image.width(), image.height()) <= max_inner_side) {
    block = block_of_copies(image);
  }
  const Size texels = block ? block->size() : image.size();
  const Box view = state.projection.box_under(state.clip);
  const Point origin = location.position() - scroll;
  const Repeats across(state.projection.x, origin.x, texels.width, view.x, view.right());
  const Repeats down(state.projection.y, origin.y, texels.height, view.y, view.bottom());
  for (Coord y = down.first; y < down.end; y += down.size) {
    for (Coord x = across.first; x < across.end; x += across.size) {
      const Placement placement{{x, y, across.size, down.size}};
      if (block) {
        record(data_, {state, InnerFrame{block->data_, placement}});
      } else {
        record(data_, {state, LonePicture{Access::data(image), SmallRect::from(whole(texels)),
                                          placement}});
      }
    }
  }
}

void Frame::draw(const Frame& inner, const Box& location, const DrawOptions& options) {
  const InnerFrame snapshot{inner.data_, placement_for(location, options)};
  if (!whole(inner.size()).empty()) record(data_, {data_->state_for(options), snapshot});
}

void Frame::draw_over(const Frame& inner, const DrawOptions& options) {
  const Frame snapshot = inner;  // NOLINT(*-unnecessary-copy-initialization): it may be this Frame
  const Camera kept = std::exchange(data_.edit().camera, {});
  try {
    draw(snapshot, whole(size()).to_box(), options);
  } catch (...) {
    data_.edit().camera = kept;
    throw;
  }
  data_.edit().camera = kept;
}

void Frame::fill_rect(const Box& box, Color color, const DrawOptions& options) {
  record_solid(data_, placement_for(box, options), color, options);
}

void Frame::draw_line(Point from, Point to, Color color, Coord thickness,
                      const DrawOptions& options) {
  if (thickness == hairline) return draw_polyline({from, to}, color, thickness, options);
  require_upright(options, "a line");
  record_solid(data_, line_rectangle(from, to, thickness), color, options);
}

Placement detail::line_rectangle(Point from, Point to, Coord thickness) {
  require_extent({thickness, thickness}, "a line's thickness");
  const double dx = (to.x - from.x).pixels();
  const double dy = (to.y - from.y).pixels();
  const bool upright = dx == 0;
  const Coord length = std::sqrt(dx * dx + dy * dy) + 1;
  const Point size = upright ? Point{thickness, length} : Point{length, thickness};
  const Point corner = (from + to + Point{1, 1} - size) / 2;
  const double degrees = upright ? 0 : std::atan(dy / dx) * 180 / std::numbers::pi;
  return placement_for({corner.x, corner.y, size.x, size.y},
                       {.rotation = degrees < 0 ? degrees + 180 : degrees});
}

}  // namespace calque

#include "codec/sheets/packed_frame.hpp"

#include "core/fail.hpp"
#include "core/rects.hpp"

namespace calque::detail::sheets {

namespace {

void paint_packed(const PackedFrame& frame, const Bitmap& canvas) {
  const Rect& from = frame.area;
  const Size upright = frame.rotated ? Size{from.height, from.width} : from.size();
  const Rect to =
      intersect(moved(whole(upright), frame.offset.x, frame.offset.y), whole(canvas.size));
  for (int y = to.y; y < to.bottom(); ++y) {
    for (int x = to.x; x < to.right(); ++x) {
      const int u = x - frame.offset.x;
      const int v = y - frame.offset.y;
      const Color color = frame.rotated ? frame.picture.pixel(from.right() - 1 - v, from.y + u)
                                        : frame.picture.pixel(from.x + u, from.y + v);
      canvas.set(x, y, aseprite::blend(canvas.at(x, y), color, frame.blend));
    }
  }
}

}  // namespace

void FrameUnpacker::count_pixels(Size size) {
  pixels_ += area(whole(size));
  if (pixels_ <= file_.options.max_pixels) return;
  fail(ErrorCode::limit, "{}: its pictures and frames are over the limit of {} pixels", file_.name,
       file_.options.max_pixels);
}

Pose FrameUnpacker::unpack(std::span<const PackedFrame> layers) {
  const PackedFrame& first = layers.front();
  const Size size = file_.checked_size(first.canvas.width, first.canvas.height);
  const bool untrimmed = first.offset == GridPoint{} && first.area.size() == size;
  if (layers.size() == 1 && untrimmed && !first.rotated) {
    return {first.picture, first.area, first.seconds};
  }
  for (std::size_t i = 0; i < layers.size(); ++i) count_pixels(size);
  const Bitmap canvas = file_.allocate(size);
  for (const PackedFrame& layer : layers) paint_packed(layer, canvas);
  return {Image::from_rgba(size, canvas.all()), whole(size), first.seconds};
}

}  // namespace calque::detail::sheets

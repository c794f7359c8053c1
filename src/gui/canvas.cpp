#include "gui/canvas.hpp"

#include <algorithm>

#include "core/rects.hpp"

namespace calque::detail {

namespace {

constexpr std::uint32_t opaque_black = 0xFF000000;

/// Writes `count` pixels, of which the first is `skip` pixels into the enlarged row.
void enlarge_row(const std::uint32_t* from, int skip, int scale, std::uint32_t* to, int count) {
  from += skip / scale;
  for (int run = scale - skip % scale; count > 0; count -= run, run = scale) {
    to = std::fill_n(to, std::min(run, count), *from++ | opaque_black);
  }
}

}  // namespace

CanvasPlace place_canvas(Size canvas, Size window) {
  if (whole(canvas).empty()) return {};
  const int scale =
      std::max(1, std::min(window.width / canvas.width, window.height / canvas.height));
  const Size size{canvas.width * scale, canvas.height * scale};
  return {
      {(window.width - size.width) / 2, (window.height - size.height) / 2, size.width, size.height},
      scale};
}

Point canvas_pixel_under(Point position, Size canvas, const WindowState& window) {
  const CanvasPlace place = place_canvas(canvas, window.pixels);
  const auto along = [&](Coord unit, int units, int pixels, int start) {
    // The device pixel in the middle of that unit.
    const std::int64_t pixel =
        floor_div((2 * std::int64_t{unit.floor()} + 1) * pixels, 2 * std::max(units, 1));
    return floor_div(pixel - start, place.scale);
  };
  return {along(position.x, window.units.width, window.pixels.width, place.area.x),
          along(position.y, window.units.height, window.pixels.height, place.area.y)};
}

Rect enlarge(std::span<const std::uint32_t> canvas, Size canvas_size, const Rect& part,
             const PixelBuffer& window) {
  const auto [place, scale] = place_canvas(canvas_size, window.size);
  const Rect to = intersect(
      {place.x + part.x * scale, place.y + part.y * scale, part.width * scale, part.height * scale},
      whole(window.size));
  for (int y = to.y; y < to.bottom(); ++y) {
    std::uint32_t* row = window.pixels + std::ptrdiff_t{y} * window.stride + to.x;
    if (y > to.y && (y - place.y) % scale != 0) {
      std::copy_n(row - window.stride, to.width, row);
    } else {
      enlarge_row(canvas.data() + std::ptrdiff_t{(y - place.y) / scale} * canvas_size.width,
                  to.x - place.x, scale, row, to.width);
    }
  }
  return to;
}

Image as_shown(const Image& picture, Size window) {
  std::vector<std::uint32_t> words(static_cast<std::size_t>(area(whole(window))), opaque_black);
  enlarge(picture.premultiplied(), picture.size(), whole(picture.size()),
          {.pixels = words.data(), .size = window, .stride = window.width});
  return Image::from_premultiplied(window, std::move(words));
}

std::span<const Rect> CpuPresenter::render_to_buffer(const Frame& frame) {
  buffer_.resize(static_cast<std::size_t>(area(whole(frame.size()))));
  return render_to(frame, {.pixels = buffer_.data(), .size = frame.size()});
}

std::span<const Rect> CpuPresenter::render_to(const Frame& frame, PixelBuffer target) {
  target.age = target.pixels == last_target_.pixels && target.size == last_target_.size ? 1 : 0;
  last_target_ = {};
  const std::span<const Rect> repainted = renderer_.render(frame, target);
  last_target_ = target;
  return repainted;
}

}  // namespace calque::detail

#include "gui/canvas.hpp"

#include <algorithm>
#include <cmath>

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

CanvasLayout CanvasLayout::of(Size canvas, GuiOptions::Fit fit, Size window) {
  window = {std::max(window.width, 1), std::max(window.height, 1)};
  if (whole(canvas).empty()) return {window, window, whole(window)};
  const auto centred = [&](Size frame, double scale) {
    const int width = std::max(1, static_cast<int>(std::lround(frame.width * scale)));
    const int height = std::max(1, static_cast<int>(std::lround(frame.height * scale)));
    return CanvasLayout{
        window, frame, {(window.width - width) / 2, (window.height - height) / 2, width, height}};
  };
  const double across = static_cast<double>(window.width) / canvas.width;
  const double down = static_cast<double>(window.height) / canvas.height;
  const int scale = place_canvas(canvas, window).scale;
  const auto expanded = [scale](int side, int window_side) {
    return std::max(side, (window_side + scale - 1) / scale);
  };
  switch (fit) {
    case GuiOptions::Fit::sharp:
      return centred(canvas, std::min(across, down));
    case GuiOptions::Fit::fill:
      return centred(canvas, std::max(across, down));
    case GuiOptions::Fit::expand:
      return centred({expanded(canvas.width, window.width), expanded(canvas.height, window.height)},
                     scale);
    case GuiOptions::Fit::whole:
      break;
  }
  return centred(canvas, scale);
}

Point CanvasLayout::to_window(Point position) const {
  return {area.x + position.x * scale_x(), area.y + position.y * scale_y()};
}

Point CanvasLayout::to_frame(Point position) const {
  return {(position.x - area.x) / scale_x(), (position.y - area.y) / scale_y()};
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

void render_between_bars(GlRenderer& renderer, const Frame& frame, Size window) {
  const Rect place = place_canvas(frame.size(), window).area;
  if (!encloses(place, whole(window))) {
    Frame bars(window);
    bars.clear({0, 0, 0});
    renderer.render(bars, {.size = window});
  }
  renderer.render(frame, {.size = window, .area = place});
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

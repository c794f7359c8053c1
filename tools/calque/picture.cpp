#include "picture.hpp"

#include <algorithm>
#include <cmath>

namespace calque::command {

namespace {

/// The most that is drawn at once, which keeps a block within what an Image holds.
constexpr Size max_block{32768, 512};

}  // namespace

Picture::Picture(const std::vector<Level>& levels, const Canvas& canvas,
                 const RenderArguments& arguments)
    : levels_(levels),
      canvas_(canvas),
      zoom_(std::clamp(std::max(canvas.scale_x, canvas.scale_y), 1.0 / 65536, 128.0)),
      filter_(arguments.smooth ? Filter::linear : Filter::nearest),
      anti_aliased_(arguments.anti_aliasing),
      outlines_(arguments.shapes ? Outlines(levels) : Outlines()) {
  if (arguments.backend == Backend::opengl) {
    gl_.emplace();
  } else {
    cpu_.emplace(CpuOptions{.threads = arguments.threads});
  }
}

void Picture::draw(const Rect& strip, std::span<std::uint32_t> words, double time) {
  const auto step = [&](int most, double scale) {
    return std::max(1, static_cast<int>(most * std::min(scale / zoom_, 1.0)));
  };
  const int width = step(max_block.width, canvas_.scale_x);
  const int height = step(max_block.height, canvas_.scale_y);
  for (int y = 0; y < strip.height; y += height) {
    for (int x = 0; x < strip.width; x += width) {
      const Rect block{x, strip.y + y, std::min(width, strip.width - x),
                       std::min(height, strip.height - y)};
      render(frame_of(block, time), {.pixels = words.data() + y * strip.width + x,
                                     .size = block.size(),
                                     .stride = strip.width});
    }
  }
}

Frame Picture::frame_of(const Rect& block, double time) {
  const auto zoomed = [&](int pixel, double scale) {
    return static_cast<int>(std::lround(pixel * zoom_ / scale));
  };
  const int left = zoomed(block.x, canvas_.scale_x);
  const int top = zoomed(block.y, canvas_.scale_y);
  const Rect source{left, top, std::max(1, zoomed(block.right(), canvas_.scale_x) - left),
                    std::max(1, zoomed(block.bottom(), canvas_.scale_y) - top)};
  Frame frame = zoomed_frame(source, time);
  if (source.size() != block.size()) {
    const Image image = gl_ ? gl_->render(frame) : cpu_->render(frame);
    frame = Frame(block.size());
    frame.draw_stretched(image, {}, {0, 0, block.width, block.height}, {.filter = filter_});
  }
  outlines_.draw(
      frame,
      {canvas_.scale_x, canvas_.scale_y, -canvas_.area.x.pixels() * canvas_.scale_x - block.x,
       -canvas_.area.y.pixels() * canvas_.scale_y - block.y},
      anti_aliased_);
  return frame;
}

Frame Picture::zoomed_frame(const Rect& pixels, double time) const {
  Frame frame(pixels.size());
  frame.set_time(time);
  // The canvas's corner goes into each offset, so that edges round from there, as in Tiled.
  frame.set_camera({.anchor = {-pixels.x, -pixels.y}, .zoom = zoom_});
  for (const Level& level : levels_) {
    frame.draw(level.map, {.offset = level.position - canvas_.area.position(),
                           .filter = filter_,
                           .background = level.map.format() == MapFormat::ldtk,
                           .parallax = false});
  }
  frame.set_camera({});
  return frame;
}

void Picture::render(const Frame& frame, const PixelBuffer& target) {
  if (cpu_) {
    cpu_->render(frame, target);
    return;
  }
  const Image image = gl_->render(frame);
  const std::uint32_t* from = image.premultiplied().data();
  for (int y = 0; y < image.height(); ++y) {
    std::copy_n(from + y * image.width(), image.width(), target.pixels + y * target.stride);
  }
}

}  // namespace calque::command

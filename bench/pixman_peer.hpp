#pragma once

#include <pixman.h>

#include <array>
#include <memory>

#include "plain_map.hpp"

namespace bench {

inline constexpr std::uint32_t opaque_black = 0xFF000000;

/// A target of pixman's, and the few calls that the benchmarks make.
struct Pixman {
  using Handle = std::shared_ptr<pixman_image_t>;
  struct Picture {
    Handle handle;
    pixman_op_t op = PIXMAN_OP_SRC;
  };

  /// With null `pixels`, pixman allocates them.
  static Handle wrap(std::uint32_t* pixels, calque::Size size) {
    return {
        pixman_image_create_bits(PIXMAN_a8r8g8b8, size.width, size.height, pixels, size.width * 4),
        pixman_image_unref};
  }

  static Handle white(int alpha) {
    const auto level = static_cast<std::uint16_t>(alpha * 257);
    const pixman_color_t color{level, level, level, level};
    return {pixman_image_create_solid_fill(&color), pixman_image_unref};
  }

  static Picture prepare(const calque::Image& image, Alpha alpha) {
    const Handle handle = wrap(nullptr, image.size());
    std::ranges::copy(image.premultiplied(), pixman_image_get_data(handle.get()));
    return {handle, alpha == Alpha::opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER};
  }

  /// The rows of the matrix from the target's pixels to the image's.
  static void transform(const Handle& image, const std::array<double, 3>& u,
                        const std::array<double, 3>& v) {
    const pixman_f_transform exact{{{u[0], u[1], u[2]}, {v[0], v[1], v[2]}, {0, 0, 1}}};
    pixman_transform_t fixed;
    pixman_transform_from_pixman_f_transform(&fixed, &exact);
    pixman_image_set_transform(image.get(), &fixed);
  }

  static void composite(pixman_op_t op, const Handle& source, const Handle& target,
                        const calque::Rect& to, const Handle& mask = {}) {
    pixman_image_composite32(op, source.get(), mask.get(), target.get(), 0, 0, 0, 0, to.x, to.y,
                             to.width, to.height);
  }

  Pixman(std::uint32_t* pixels, calque::Size size) : target(wrap(pixels, size)) {}

  void clear(std::uint32_t color = opaque_black) const {
    const int width = pixman_image_get_width(target.get());
    pixman_fill(pixman_image_get_data(target.get()), width, 32, 0, 0, width,
                pixman_image_get_height(target.get()), color);
  }

  void blit(const Picture& picture, const calque::Rect& to) const {
    composite(picture.op, picture.handle, target, to);
  }

  Handle target;
};

}  // namespace bench

#include "reference/effects.hpp"

#include <functional>

namespace calque::test {

namespace {

namespace step = detail::step;

/// Each `operator()` gives the picture after one kind of step.
struct Steps {
  const Picture& in;
  Flip flip;

  template <class ColorAt>
  Picture each(ColorAt color_at) const {
    return Picture::of(in.size,
                       [&](int x, int y) -> Channels { return color_at(in.at(x, y), x, y); });
  }

  Picture operator()(const step::SwapColors& palette) const {
    return each([&](const Channels& pixel, int, int) {
      for (const auto& swap : palette.swaps) {
        if (times(split(swap.from), pixel[3]) != pixel) continue;
        const Channels to = split(swap.to);
        return premultiplied({to[0], to[1], to[2], times(to[3], pixel[3])});
      }
      return pixel;
    });
  }

  Picture operator()(const step::Outline& outline) const {
    return each([&, radius = outline.width](const Channels& pixel, int x, int y) {
      int alpha = 0;
      for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
          if (dx * dx + dy * dy <= radius * radius)
            alpha = std::max(alpha, in.at(x + dx, y + dy)[3]);
        }
      }
      return over(pixel, times(split(outline.color), alpha));
    });
  }

  Picture operator()(const step::Shadow& shadow) const {
    GridPoint by = shadow.offset;
    if (has_flip(flip, Flip::horizontal)) by.x = -by.x;
    if (has_flip(flip, Flip::vertical)) by.y = -by.y;
    if (has_flip(flip, Flip::diagonal)) std::swap(by.x, by.y);
    return each([&](const Channels& pixel, int x, int y) {
      return over(pixel, times(split(shadow.color), in.at(x - by.x, y - by.y)[3]));
    });
  }

  Picture operator()(const step::ColorMatrix& matrix) const {
    return each([&](const Channels& pixel, int, int) {
      const auto mixed = [&](const std::array<std::int32_t, 4>& row) {
        const int sum =
            row[0] * pixel[2] + row[1] * pixel[1] + row[2] * pixel[0] + row[3] * pixel[3];
        return std::clamp((sum + 2048) / 4096, 0, pixel[3]);
      };
      return Channels{mixed(matrix.rows[2]), mixed(matrix.rows[1]), mixed(matrix.rows[0]),
                      pixel[3]};
    });
  }

  Picture operator()(const step::ColorTable& grading) const {
    const int n = grading.table->size.height;
    return each([&](const Channels& pixel, int, int) {
      if (pixel[3] == 0) return pixel;
      std::array<int, 3> cell{};
      std::array<std::pair<int, std::size_t>, 3> fractions;
      for (std::size_t c = 0; c < 3; ++c) {
        const int position = (pixel[c] * 255 + pixel[3] / 2) / pixel[3] * (n - 1);
        cell[c] = std::min(position / 255, n - 2);
        fractions[c] = {position - cell[c] * 255, c};
      }
      std::ranges::sort(fractions, std::greater());
      Channels sum{};
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const int weight = (corner == 0 ? 255 : fractions[corner - 1].first) -
                           (corner == 3 ? 0 : fractions[corner].first);
        const Channels entry = split(grading.table->row(cell[1])[cell[0] * n + cell[2]]);
        for (std::size_t c = 0; c < 3; ++c) sum[c] += weight * entry[c];
        if (corner < 3) ++cell[fractions[corner].second];
      }
      return premultiplied(
          {(sum[0] + 127) / 255, (sum[1] + 127) / 255, (sum[2] + 127) / 255, pixel[3]});
    });
  }

  Picture box_filtered(int radius, GridPoint way) const {
    if (radius == 0) return in;
    return each([&](const Channels&, int x, int y) {
      Channels sum{};
      for (int i = -radius; i <= radius; ++i) {
        for (std::size_t c = 0; c < 4; ++c) sum[c] += in.nearest(x + i * way.x, y + i * way.y)[c];
      }
      for (int& total : sum) total = (total + radius) * (65535 / (2 * radius + 1) + 1) / 65536;
      return sum;
    });
  }

  Picture operator()(const step::Blur& blur) const {
    Picture result = in;
    for (const GridPoint way : {GridPoint{1, 0}, GridPoint{0, 1}}) {
      for (const int extra : {2, 1, 0})
        result = Steps{result, flip}.box_filtered((blur.radius + extra) / 3, way);
    }
    return result;
  }

  Picture operator()(const step::Bloom& bloom) const {
    const Picture bright = each([&](const Channels& pixel, int, int) {
      Channels excess{};
      for (std::size_t c = 0; c < 3; ++c) {
        const int above = pixel[c] - times(static_cast<int>(bloom.threshold), pixel[3]);
        excess[c] = std::clamp(above * static_cast<int>(bloom.gain) / 256, 0, 255);
        excess[3] = std::max(excess[3], excess[c]);
      }
      return excess;
    });
    const Picture glow = Steps{bright, flip}(bloom.blur);
    return each([&](const Channels& pixel, int x, int y) {
      return blend_reference(Blend::add, glow.at(x, y), pixel);
    });
  }

  Picture operator()(const step::RowOffsets& rows) const {
    return each([&](const Channels&, int x, int y) {
      return in.nearest(x - rows.offsets[static_cast<std::size_t>(y) % rows.offsets.size()], y);
    });
  }

  Picture operator()(const step::Dissolve& dissolve) const {
    const auto [width, height] = dissolve.thresholds->size;
    return each([&, width = width, height = height](const Channels& pixel, int x, int y) {
      const int u = ((2 * x + 1) * width - 1) / (2 * in.size.width);
      const int v = ((2 * y + 1) * height - 1) / (2 * in.size.height);
      return split(dissolve.thresholds->row(v)[u])[1] >= static_cast<int>(dissolve.level)
                 ? pixel
                 : Channels{};
    });
  }

  Picture operator()(const step::Scanlines& lines) const {
    const int level = static_cast<int>(lines.brightness);
    return each([&](const Channels& pixel, int, int y) {
      return y % lines.period == lines.period - 1 ? times(pixel, {level, level, level, 255})
                                                  : pixel;
    });
  }
};

}  // namespace

Picture picture_of(const detail::ImageData& image, const Rect& source) {
  return Picture::of(source.size(),
                     [&](int x, int y) { return split(image.row(source.y + y)[source.x + x]); });
}

Picture with_effect(const Picture& source, const detail::EffectData& effect, Flip flip) {
  const int margin = effect.margin;
  Picture result = Picture::of({source.size.width + 2 * margin, source.size.height + 2 * margin},
                               [&](int x, int y) { return source.at(x - margin, y - margin); });
  for (const detail::EffectStep& one : effect.steps) result = std::visit(Steps{result, flip}, one);
  return result;
}

}  // namespace calque::test

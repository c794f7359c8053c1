#include "reference/reference.hpp"

#include <cmath>
#include <numbers>

#include "reference/effects.hpp"
#include "reference/placing.hpp"

namespace calque::test {

namespace {

using detail::Subpixel;

/// The four texels around a point, where (0.5, 0.5) is the centre of the first.
template <class TexelAt>
Channels bilinear(Size size, double across, double down, TexelAt texel_at) {
  const double u = std::clamp(across - 0.5, 0.0, size.width - 1.0);
  const double v = std::clamp(down - 0.5, 0.0, size.height - 1.0);
  std::array<double, 4> sum{};
  for (const int y : {static_cast<int>(v), static_cast<int>(v) + 1}) {
    for (const int x : {static_cast<int>(u), static_cast<int>(u) + 1}) {
      const Channels texel = texel_at(std::min(x, size.width - 1), std::min(y, size.height - 1));
      const double weight = (1 - std::abs(u - x)) * (1 - std::abs(v - y));
      for (std::size_t c = 0; c < 4; ++c) sum[c] += weight * texel[c];
    }
  }
  Channels result;
  for (std::size_t c = 0; c < 4; ++c) result[c] = static_cast<int>(std::lround(sum[c]));
  return result;
}

/// A picture after its flips, and then `quarters` turns clockwise.
struct Oriented {
  const Picture& picture;
  Flip flip;
  int quarters = 0;

  Size size() const {
    const bool swapped = has_flip(flip, Flip::diagonal) != (quarters % 2 == 1);
    return swapped ? Size{picture.size.height, picture.size.width} : picture.size;
  }

  Channels at(int u, int v) const {
    if (quarters > 0) return Oriented{picture, flip, quarters - 1}.at(v, size().width - 1 - u);
    if (has_flip(flip, Flip::horizontal)) u = size().width - 1 - u;
    if (has_flip(flip, Flip::vertical)) v = size().height - 1 - v;
    if (has_flip(flip, Flip::diagonal)) std::swap(u, v);
    return picture.nearest(u, v);
  }

  /// At fractions of the width and the height.
  Channels filtered(double across, double down) const {
    return bilinear(size(), across * size().width, down * size().height,
                    [this](int u, int v) { return at(u, v); });
  }
};

/// The top-left rule: whether the centre of the pixel (x, y) is level with an edge, and on it or to
/// its right.
bool is_past(Subpixel top, Subpixel bottom, int x, int y) {
  const std::int64_t down = y * 256 + 128 - top.y;
  const std::int64_t right = x * 256 + 128 - top.x;
  const std::int64_t height = bottom.y - top.y;
  return down >= 0 && down < height && right * height >= down * (bottom.x - top.x);
}

class Canvas {
 public:
  explicit Canvas(const detail::FrameData& frame)
      : picture_(Picture::of(frame.size, [&](int, int) { return split(frame.background); })),
        roundings_(picture_.pixels.size()) {
    for (const Item& item : items_of(frame)) {
      state_ = item.state;
      flash_ = split(state_->flash);
      inherited_roundings_ = 0;
      std::visit([this](const auto& what) { draw(what); }, item.what);
    }
  }

  Reference finish() {
    std::vector<std::uint32_t> words;
    words.reserve(picture_.pixels.size());
    for (const Channels& p : picture_.pixels) {
      words.push_back(static_cast<std::uint32_t>(p[0] | p[1] << 8 | p[2] << 16 | p[3] << 24));
    }
    return {Image::from_premultiplied(picture_.size, words), roundings_};
  }

 private:
  static std::int64_t edge(const detail::Axis& axis, Coord w) {
    return (w.steps() * axis.zoom + axis.bias) >> 24;
  }
  static double exact_edge(const detail::Axis& axis, Coord w) {
    return static_cast<double>((w.steps() * axis.zoom + axis.bias) >> 16) / 256 - 0.5;
  }

  Picture source_of(const PlacedPicture& placed) {
    if (const auto* image = std::get_if<0>(&placed.image))
      return picture_of(**image, placed.source);
    const Canvas inner(*std::get<1>(placed.image));
    inherited_roundings_ = std::ranges::max(inner.roundings_);
    return inner.picture_;
  }

  bool may_show(const Box& box) const {
    const auto& [across, down] = state_->projection;
    const Box around = box.grown(std::max(box.width, box.height));
    return edge(across, around.right()) >= -1 && edge(across, around.x) <= picture_.size.width &&
           edge(down, around.bottom()) >= -1 && edge(down, around.y) <= picture_.size.height;
  }

  void draw(PlacedPicture placed) {
    Size texels = Oriented{{placed.source.size(), {}}, placed.flip}.size();
    std::vector<const detail::EffectData*> effects;
    for (const detail::EffectData* effect : {placed.effect, detail::data_of(state_->effect)}) {
      if (effect == nullptr) continue;
      effects.push_back(effect);
      const Coord x = Coord::from_steps(placed.box.width.steps() * effect->margin / texels.width);
      const Coord y = Coord::from_steps(placed.box.height.steps() * effect->margin / texels.height);
      placed.box = {placed.box.x - x, placed.box.y - y, placed.box.width + x + x,
                    placed.box.height + y + y};
      texels = {texels.width + 2 * effect->margin, texels.height + 2 * effect->margin};
    }
    if (!may_show(placed.box)) return;

    Picture source = source_of(placed);
    for (const detail::EffectData* effect : effects)
      source = with_effect(source, *effect, placed.flip);
    tint_ = times(placed.tint, split(state_->tint));
    flash_ = over(flash_, placed.flash);
    if (std::fmod(placed.degrees, 90) == 0) {
      draw_upright({source, placed.flip, static_cast<int>(placed.degrees) / 90}, placed.box);
    } else {
      draw_rotated({source, placed.flip}, placed.box, placed.degrees);
    }
  }

  void draw_upright(const Oriented& source, Box box) {
    if (source.quarters % 2 == 1) {
      const Coord half = Coord::from_steps((box.width - box.height).steps() / 2);
      box = {box.x + half, box.y - half, box.height, box.width};
    }
    const auto& [across, down] = state_->projection;
    const std::int64_t left = edge(across, box.x);
    const std::int64_t top = edge(down, box.y);
    const std::int64_t dw = edge(across, box.right()) - left;
    const std::int64_t dh = edge(down, box.bottom()) - top;
    const Rect& clip = state_->clip;
    const auto [sw, sh] = source.size();
    const auto fraction = [](std::int64_t i, std::int64_t n) {
      return (static_cast<double>(i) + 0.5) / static_cast<double>(n);
    };
    for (auto j = std::max<std::int64_t>(0, clip.y - top); j < dh && top + j < clip.bottom(); ++j) {
      for (auto i = std::max<std::int64_t>(0, clip.x - left); i < dw && left + i < clip.right();
           ++i) {
        const auto u = static_cast<int>(((2 * i + 1) * sw - 1) / (2 * dw));
        const auto v = static_cast<int>(((2 * j + 1) * sh - 1) / (2 * dh));
        put(static_cast<int>(left + i), static_cast<int>(top + j),
            state_->filter == Filter::linear ? source.filtered(fraction(i, dw), fraction(j, dh))
                                             : source.at(u, v));
      }
    }
  }

  void draw_rotated(const Oriented& source, const Box& box, double degrees) {
    const auto& [across, down] = state_->projection;
    const double left = exact_edge(across, box.x);
    const double top = exact_edge(down, box.y);
    const double width = exact_edge(across, box.right()) - left;
    const double height = exact_edge(down, box.bottom()) - top;
    const double cos = std::cos(degrees * std::numbers::pi / 180);
    const double sin = std::sin(degrees * std::numbers::pi / 180);
    const Rect& clip = state_->clip;
    for (int y = clip.y; y < clip.bottom(); ++y) {
      const double dy = y + 0.5 - top - height / 2;
      if (std::abs(dy) > width + height) continue;
      for (int x = clip.x; x < clip.right(); ++x) {
        const double dx = x + 0.5 - left - width / 2;
        const double u = (dx * cos + dy * sin) / width + 0.5;
        const double v = (dy * cos - dx * sin) / height + 0.5;
        if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) continue;
        put(x, y,
            state_->filter == Filter::linear
                ? source.filtered(u, v)
                : source.at(static_cast<int>(u * source.size().width),
                            static_cast<int>(v * source.size().height)));
      }
    }
  }

  template <class Visit>
  void for_each_pixel(Visit visit) const {
    const Rect& clip = state_->clip;
    for (int y = clip.y; y < clip.bottom(); ++y) {
      for (int x = clip.x; x < clip.right(); ++x) visit(x, y);
    }
  }

  void draw(const detail::FilledPath* path) {
    tint_ = split(state_->tint);
    for_each_pixel([&](int x, int y) {
      int winding = 0;
      for (const auto& side : path->edges)
        winding += is_past(side.top, side.bottom, x, y) ? side.winding : 0;
      if (winding != 0) put(x, y, split(path->color));
    });
  }

  void draw(const detail::Mesh* mesh) {
    const Picture image =
        picture_of(*mesh->image, {0, 0, mesh->image->size.width, mesh->image->size.height});
    for (const detail::Triangle& triangle : mesh->triangles) {
      for_each_pixel([&](int x, int y) { draw_pixel_of(triangle, image, x, y); });
    }
  }

  void draw_pixel_of(const detail::Triangle& triangle, const Picture& image, int x, int y) {
    bool inside = false;
    for (std::size_t i = 0; i < 3; ++i) {
      const Subpixel a = triangle.corners[i].position;
      const Subpixel b = triangle.corners[(i + 1) % 3].position;
      inside ^= is_past(a, b, x, y) || is_past(b, a, x, y);
    }
    if (!inside) return;

    // A corner weighs as much as the triangle between the pixel and the other two.
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Subpixel a = triangle.corners[(i + 1) % 3].position;
      const Subpixel b = triangle.corners[(i + 2) % 3].position;
      weights[i] =
          1.0 * (b.x - a.x) * (y * 256 + 128 - a.y) - 1.0 * (b.y - a.y) * (x * 256 + 128 - a.x);
    }
    const auto mixed = [&](auto value_of) {
      double sum = 0;
      for (std::size_t i = 0; i < 3; ++i) sum += weights[i] * value_of(triangle.corners[i]);
      return sum / (weights[0] + weights[1] + weights[2]);
    };
    for (std::size_t c = 0; c < 4; ++c) {
      tint_[c] = static_cast<int>(
          std::lround(mixed([c](const auto& corner) { return split(corner.color)[c]; })));
    }
    const double u = mixed([](const auto& corner) { return corner.texel.x / 256.0; });
    const double v = mixed([](const auto& corner) { return corner.texel.y / 256.0; });
    const auto texel = [](double at) { return static_cast<int>(std::floor(at - 0x1p-18)); };
    put(x, y,
        state_->filter == Filter::linear
            ? bilinear(image.size, u, v, [&](int i, int j) { return image.nearest(i, j); })
            : image.nearest(texel(u), texel(v)));
  }

  void put(int x, int y, const Channels& texel) {
    Channels color = times(texel, tint_);
    if (flash_[3] != 0)
      color = blend_reference(Blend::add, times(color, 255 - flash_[3]), times(flash_, color[3]));
    const std::size_t index = picture_.index(x, y);
    picture_.pixels[index] = blend_reference(state_->blend, color, picture_.pixels[index]);
    if (color[3] == 255 && state_->blend == Blend::normal) {
      roundings_[index] = 0;
    } else if (color[3] != 0) {
      ++roundings_[index];
    }
    roundings_[index] += inherited_roundings_;
  }

  Picture picture_;
  std::vector<int> roundings_;
  // Of the item being drawn.
  const detail::DrawState* state_ = nullptr;
  Channels tint_{};
  Channels flash_{};
  int inherited_roundings_ = 0;  // the most of any pixel of an inner Frame
};

}  // namespace

Reference render_reference(const Frame& frame) { return Canvas(detail::data_of(frame)).finish(); }

}  // namespace calque::test

#include "support/pictures.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace calque {

std::ostream& operator<<(std::ostream& out, Color color) {
  return out << fmt::format("rgba({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

std::ostream& operator<<(std::ostream& out, Point point) {
  return out << fmt::format("({}, {})", point.x.pixels(), point.y.pixels());
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
  return out << Box{rect.x, rect.y, rect.width, rect.height};
}

std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << box.position() << "+" << Point{box.width, box.height};
}

namespace test {

Image paint(Size size, const std::function<Color(int, int)>& color_at) {
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Color color = color_at(x, y);
      bytes.insert(bytes.end(), {color.r, color.g, color.b, color.a});
    }
  }
  return Image::from_rgba(size, bytes);
}

Image plain(Size size, Color color) {
  return paint(size, [color](int, int) { return color; });
}

Image crop(const Image& image, const Rect& area) {
  return paint(area.size(), [&](int x, int y) { return image.pixel(area.x + x, area.y + y); });
}

int count_pixels(const Image& image, Color color) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == color ? 1 : 0;
  }
  return count;
}

testing::AssertionResult same_picture(const Image& actual, const Image& expected, int tolerance) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure()
           << fmt::format("the size is {} x {}, expected {} x {}", actual.width(), actual.height(),
                          expected.width(), expected.height());
  }
  const auto got = actual.premultiplied();
  const auto want = expected.premultiplied();
  const auto differs = [&](std::uint32_t a, std::uint32_t b) {
    for (; a != b; a >>= 8, b >>= 8) {
      if (std::abs(static_cast<int>(a & 255) - static_cast<int>(b & 255)) > tolerance) return true;
    }
    return false;
  };
  std::size_t wrong = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (differs(got[i], want[i]) && wrong++ == 0) first = i;
  }
  if (wrong == 0) return testing::AssertionSuccess();
  const auto width = static_cast<std::size_t>(actual.width());
  return testing::AssertionFailure()
         << fmt::format("{} pixels differ; the first, at ({}, {}), is {:08X} and should be {:08X}",
                        wrong, first % width, first / width, got[first], want[first]);
}

}  // namespace test
}  // namespace calque

#pragma once

#include <gtest/gtest.h>

#include <calque/image.hpp>
#include <functional>
#include <ostream>

namespace calque {

std::ostream& operator<<(std::ostream& out, Color color);
std::ostream& operator<<(std::ostream& out, Point point);
std::ostream& operator<<(std::ostream& out, const Rect& rect);
std::ostream& operator<<(std::ostream& out, const Box& box);

namespace test {

inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{255, 255, 255};
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};

Image paint(Size size, const std::function<Color(int x, int y)>& color_at);
Image plain(Size size, Color color);
Image crop(const Image& image, const Rect& area);

int count_pixels(const Image& image, Color color);

/// Compares premultiplied channels.
testing::AssertionResult same_picture(const Image& actual, const Image& expected,
                                      int tolerance = 0);

}  // namespace test
}  // namespace calque

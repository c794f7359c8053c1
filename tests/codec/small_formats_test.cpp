// BMP, GIF and TGA files, built byte by byte.
#include <calque/image_file.hpp>
#include <random>

#include "codec/aseprite_files.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

using ase::bytes;
using ase::dwords;
using ase::words;
using Pixels = std::vector<Color>;

Pixels pixels_of(const Image& image) {
  Pixels colors;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) colors.push_back(image.pixel(x, y));
  }
  return colors;
}

Pixels decoded(const std::string& file, std::string_view name = "a") {
  return pixels_of(load_image(std::vector<std::uint8_t>(file.begin(), file.end()), name));
}

struct Bmp {
  int header_size = 40;
  Size size = {2, 1};
  int depth = 32;
  int compression = 0;
  std::string masks = {};  ///< They follow the header's first 40 bytes.
  std::string palette = {};
};

std::string bmp_with(const std::string& header, const std::string& pixels) {
  return "BM" + dwords({0, 0, static_cast<int>(14 + header.size())}) + header + pixels;
}

std::string bmp_file(const Bmp& b, const std::string& pixels) {
  std::string header = dwords({b.header_size, b.size.width, b.size.height}) + words({1, b.depth}) +
                       dwords({b.compression, 0, 0, 0, 0, 0}) + b.masks;
  header.resize(std::max(header.size(), static_cast<std::size_t>(b.header_size)));
  return bmp_with(header + b.palette, pixels);
}

TEST(LoadBmp, TakesTheFourthByteAsAlphaOnlyWhereTheHeaderSaysSo) {
  EXPECT_EQ(pixels_of(load_image(CODEC_FILES "unused-byte.bmp")), (Pixels{red, red}));
  const std::string pixels = bytes({0, 0, 255, 0, 255, 0, 0, 7});
  const std::string rgb = dwords({0xFF0000, 0xFF00, 0xFF});
  const std::string rgba = rgb + bytes({0, 0, 0, 255});
  const Pixels opaque{red, blue};
  const Pixels translucent{transparent, {0, 0, 255, 7}};
  EXPECT_EQ(decoded(bmp_file({.header_size = 124}, pixels)), opaque);
  EXPECT_EQ(decoded(bmp_file({.compression = 3, .masks = rgb}, pixels)), opaque);
  EXPECT_EQ(decoded(bmp_file({.header_size = 52, .compression = 3, .masks = rgb}, pixels)), opaque);
  EXPECT_EQ(decoded(bmp_file({.compression = 6, .masks = rgba}, pixels)), translucent);
  EXPECT_EQ(decoded(bmp_file({.header_size = 108, .masks = rgba}, pixels)), translucent);
  for (const int size : {56, 108, 124}) {
    EXPECT_EQ(decoded(bmp_file({.header_size = size, .compression = 3, .masks = rgba}, pixels)),
              translucent);
  }
}

TEST(LoadBmp, ReadsChannelsOfAnyWidth) {
  EXPECT_EQ(decoded(bmp_file({.depth = 16}, words({0xFC00, 0x0010}))), (Pixels{red, {0, 0, 132}}));
  EXPECT_EQ(
      decoded(bmp_file({.depth = 16, .compression = 3, .masks = dwords({0xF800, 0x7E0, 0x1F})},
                       words({0x7E0, 0x1F}))),
      (Pixels{green, blue}));
  EXPECT_EQ(decoded(bmp_file({.compression = 3, .masks = dwords({0x3FF00000, 0xFFC00, 0x3FF})},
                             dwords({0x3FF00000, 0x200}))),
            (Pixels{red, {0, 0, 128}}));
}

TEST(LoadBmp, ReadsPalettesOfEveryDepthAndHeader) {
  const std::string palette = bytes({0, 0, 255, 0, 0, 255, 0, 0});
  for (const auto& [depth, row] : {std::pair{1, 0x40}, {2, 0x10}, {4, 0x01}, {8, 0x100}}) {
    EXPECT_EQ(decoded(bmp_file({.depth = depth, .palette = palette}, dwords({row}))),
              (Pixels{red, green}));
  }
  EXPECT_EQ(decoded(bmp_file({.depth = 8, .palette = palette}, bytes({1, 200}))),
            (Pixels{green, black}));
  const std::string os2 = dwords({12}) + words({2, 1, 1, 1}) + bytes({0, 0, 255, 0, 255, 0});
  EXPECT_EQ(decoded(bmp_with(os2, dwords({0x40}))), (Pixels{red, green}));
}

TEST(LoadBmp, ReadsRowsInEitherOrderAfterAGap) {
  const std::string rows = bytes({0, 0, 255, 0, 255, 0, 0, 0});
  EXPECT_EQ(decoded(bmp_file({.size = {1, 2}, .depth = 24, .palette = "gap"}, rows)),
            (Pixels{blue, red}));
  EXPECT_EQ(decoded(bmp_file({.size = {1, -2}, .depth = 24}, rows)), (Pixels{red, blue}));
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "compression 4 is not supported",
                         [&] { decoded(bmp_file({.compression = 4}, rows)); }));
}

constexpr Color gif_colors[] = {red, green, blue, white};

/// Writes each index as a code of its own, and never clears the table once it is full.
std::string gif_file(Size screen, const Rect& frame, int flags, const std::vector<int>& indices) {
  std::string codes;
  std::uint32_t bits = 4;  // A clear code.
  int count = 3;
  int width = 3;
  int table_size = 5;
  for (const int index : indices) {
    bits |= static_cast<std::uint32_t>(index) << count;
    for (count += width; count >= 8; count -= 8, bits >>= 8) codes += static_cast<char>(bits);
    if (++table_size >= 1 << width && width < 12) ++width;
  }
  codes += static_cast<char>(bits);
  std::string file = "GIF89a" + words({screen.width, screen.height}) + bytes({0x81, 1, 0});
  for (const Color c : gif_colors) file += bytes({c.r, c.g, c.b});
  file += "," + words({frame.x, frame.y, frame.width, frame.height}) + bytes({flags, 2});
  for (std::size_t at = 0; at < codes.size(); at += 255) {
    const std::string block = codes.substr(at, 255);
    file += static_cast<char>(block.size()) + block;
  }
  return file + bytes({0}) + ";";
}

TEST(LoadGif, LeavesTheCanvasAroundASmallFrameTransparent) {
  const Image image = load_image(CODEC_FILES "small-frame.gif");
  EXPECT_EQ(count_pixels(image, transparent), 15);
  EXPECT_EQ(image.pixel(1, 1), green);
  EXPECT_EQ(decoded(gif_file({3, 1}, {1, 0, 1, 1}, 0, {2})),
            (Pixels{transparent, blue, transparent}));
}

TEST(LoadGif, GrowsACanvasThatIsTooSmallForItsFrame) {
  EXPECT_EQ(decoded(gif_file({0, 0}, {1, 0, 1, 1}, 0, {2})), (Pixels{transparent, blue}));
}

TEST(LoadGif, ReadsInterlacedRows) {
  EXPECT_EQ(decoded(gif_file({1, 5}, {0, 0, 1, 5}, 0x40, {0, 1, 2, 3, 3})),
            (Pixels{red, white, blue, white, green}));
}

TEST(LoadGif, GoesOnWithAFullTable) {
  std::mt19937 random(1);
  std::vector<int> indices;
  Pixels expected;
  for (int i = 0; i < 100 * 100; ++i) {
    indices.push_back(static_cast<int>(random() % 4));
    expected.push_back(gif_colors[indices.back()]);
  }
  EXPECT_EQ(decoded(gif_file({100, 100}, {0, 0, 100, 100}, 0, indices)), expected);
}

TEST(LoadGif, RefusesACodeThatIsNotInTheTable) {
  EXPECT_EQ(decoded(gif_file({3, 1}, {0, 0, 3, 1}, 0, {1, 6})), Pixels(3, green));
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "pixels are broken",
                         [] { decoded(gif_file({3, 1}, {0, 0, 3, 1}, 0, {1, 7})); }));
}

std::string tga_file(int width, int descriptor, const std::string& pixels) {
  return bytes({0, 0, 2}) + ase::zeros(9) + words({width, 1}) + bytes({32, descriptor}) + pixels;
}

TEST(LoadTga, FollowsTheDescriptor) {
  const std::string pixels = bytes({0, 0, 255, 0, 255, 0, 0, 0});
  EXPECT_EQ(decoded(tga_file(2, 0, pixels), "a.tga"), (Pixels{red, blue}));
  EXPECT_EQ(decoded(tga_file(2, 0x10, pixels), "a.tga"), (Pixels{blue, red}));
  EXPECT_EQ(decoded(tga_file(2, 8, pixels), "a.tga"), Pixels(2, transparent));
}

TEST(LoadTga, RefusesALastRowThatIsCutShort) {
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "ends too early",
                         [] { decoded(tga_file(100, 8, ase::zeros(399)), "a.tga"); }));
}

}  // namespace
}  // namespace calque::test

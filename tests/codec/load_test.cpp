#include <png.h>
#include <zlib.h>

#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>

#include "codec/image_size.hpp"
#include "codec/switched_on.hpp"
#include "platform/files.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

using FileBytes = std::vector<std::uint8_t>;

FileBytes sample(const std::string& name) { return detail::read_file(CODEC_FILES + name); }

Image quarters(Color fourth) {
  return paint({16, 16}, [&](int x, int y) {
    return y < 8 ? (x < 8 ? red : green) : (x < 8 ? blue : fourth);
  });
}

struct PngRecipe {
  int color_type = PNG_COLOR_TYPE_GRAY;
  int depth = 8;
  FileBytes row = {0, 128};  ///< Two pixels. Every one of the nine rows is this.
  bool interlaced = false;
  std::function<void(png_structp, png_infop)> extras = [](png_structp, png_infop) {};
};

FileBytes make_png(PngRecipe recipe) {
  FileBytes bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
    auto& all = *static_cast<FileBytes*>(png_get_io_ptr(writer));
    all.insert(all.end(), data, data + count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, 2, 9, recipe.depth, recipe.color_type,
               recipe.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  recipe.extras(png, info);
  std::vector<png_bytep> rows(9, recipe.row.data());
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

void expect_png_columns(PngRecipe recipe, Color left, Color right) {
  const Image expected = paint({2, 9}, [&](int x, int) { return x == 0 ? left : right; });
  for (const bool interlaced : {false, true}) {
    recipe.interlaced = interlaced;
    EXPECT_EQ(load_image(make_png(recipe), "a.png").to_rgba(), expected.to_rgba())
        << "type " << recipe.color_type << ", depth " << recipe.depth;
  }
}

constexpr Color mid_grey{128, 128, 128};

TEST(LoadPng, ReadsGreyOfEveryDepth) {
  expect_png_columns({PNG_COLOR_TYPE_GRAY, 1, {0b0100'0000}}, black, white);
  expect_png_columns({PNG_COLOR_TYPE_GRAY, 2, {0b0111'0000}}, {85, 85, 85}, white);
  expect_png_columns({PNG_COLOR_TYPE_GRAY, 4, {0x1F}}, {17, 17, 17}, white);
  expect_png_columns({PNG_COLOR_TYPE_GRAY, 8, {0, 128}}, black, mid_grey);
  expect_png_columns({PNG_COLOR_TYPE_GRAY, 16, {0, 200, 128, 128}}, {1, 1, 1}, mid_grey);
  expect_png_columns({PNG_COLOR_TYPE_GRAY_ALPHA, 8, {9, 3, 0, 255}}, {9, 9, 9, 3}, black);
  expect_png_columns({PNG_COLOR_TYPE_GRAY_ALPHA, 16, {9, 9, 3, 3, 0, 0, 255, 255}}, {9, 9, 9, 3},
                     black);
}

TEST(LoadPng, ReadsColourOfEveryDepth) {
  expect_png_columns({PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}}, {1, 2, 3}, {4, 5, 6});
  expect_png_columns({PNG_COLOR_TYPE_RGB, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}}, {1, 2, 3},
                     {4, 5, 6});
  expect_png_columns({PNG_COLOR_TYPE_RGBA, 8, {1, 2, 3, 4, 5, 6, 7, 8}}, {1, 2, 3, 4},
                     {5, 6, 7, 8});
  expect_png_columns({PNG_COLOR_TYPE_RGBA, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8}},
                     {1, 2, 3, 4}, {5, 6, 7, 8});
}

TEST(LoadPng, ReadsPalettesAndTransparentColours) {
  const auto palette = [](png_structp png, png_infop info) {
    const png_color colors[] = {{10, 20, 30}, {40, 50, 60}};
    const png_byte first_alpha = 70;
    png_set_PLTE(png, info, colors, 2);
    png_set_tRNS(png, info, &first_alpha, 1, nullptr);
  };
  for (const auto& [depth, row] :
       std::map<int, FileBytes>{{1, {0x40}}, {2, {0x10}}, {4, {0x01}}, {8, {0, 1}}}) {
    expect_png_columns({PNG_COLOR_TYPE_PALETTE, depth, row, false, palette}, {10, 20, 30, 70},
                       {40, 50, 60});
  }
  const auto key = [](png_structp png, png_infop info) {
    const png_color_16 color{0, 1, 2, 3, 128};
    png_set_tRNS(png, info, nullptr, 0, &color);
  };
  expect_png_columns({PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}, false, key}, transparent,
                     {4, 5, 6});
  expect_png_columns({.extras = key}, black, transparent);
}

TEST(LoadPng, AppliesNoGamma) {
  const auto linear = [](png_structp png, png_infop info) { png_set_gAMA(png, info, 1.0); };
  expect_png_columns({.extras = linear}, black, mid_grey);
}

TEST(LoadPng, IgnoresABrokenProfileInSilence) {
  FileBytes bytes = make_png({});
  const std::string_view chunk("\0\0\0\4iCCPjunkCRC!", 16);
  bytes.insert(bytes.begin() + 33, chunk.begin(), chunk.end());
  testing::internal::CaptureStderr();
  EXPECT_EQ(load_image(bytes, "a.png").pixel(1, 0), mid_grey);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(LoadPng, RefusesAHugeHeaderBeforeReadingPixels) {
  FileBytes bytes = make_png({});
  png_save_uint_32(&bytes[16], 60000);
  png_save_uint_32(&bytes[20], 60000);
  png_save_uint_32(&bytes[29], static_cast<png_uint_32>(crc32(0, &bytes[12], 17)));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "a.png: 60000 x 60000 pixels is over the limit",
                         [&] { load_image(bytes, "a.png"); }));
}

const auto clear_samples =
    switched_on({"clear.webp", "clear-animated.webp", "clear-animated.gif", "clear.tga"});
const auto solid_samples = switched_on(
    {"solid.bmp", "solid-indexed.bmp", "solid.jpg", "solid-progressive.jpg", "solid-cmyk.jpg"});

TEST(LoadImage, ReadsEveryFormatsFirstFrame) {
  for (const std::string& name : clear_samples) {
    EXPECT_TRUE(same_picture(load_image(CODEC_FILES + name), quarters(transparent))) << name;
  }
  for (const std::string& name : solid_samples) {
    const int tolerance = name.ends_with(".jpg") ? 2 : 0;
    EXPECT_TRUE(same_picture(load_image(CODEC_FILES + name), quarters(white), tolerance)) << name;
  }
  if (is_switched_off("grey.jpg")) return;
  EXPECT_EQ(load_image(CODEC_FILES "grey.jpg").pixel(0, 0), (Color{76, 76, 76}));
}

TEST(LoadImage, NamesTheSwitchOfAFormatThatIsLeftOut) {
  if (CALQUE_WITH_JPEG && CALQUE_WITH_WEBP) GTEST_SKIP() << "this build has every format";
  const Scratch folder;
  for (const auto& format :
       {std::pair{"solid.jpg", "-DCALQUE_JPEG=ON"}, {"clear.webp", "-DCALQUE_WEBP=ON"}}) {
    const std::string name = format.first;
    if (!is_switched_off(name)) continue;
    EXPECT_TRUE(
        fails_with(ErrorCode::unavailable, format.second, [&] { load_image(CODEC_FILES + name); }));
    EXPECT_TRUE(fails_with(ErrorCode::unavailable, format.second,
                           [&] { save_image(quarters(white), folder / name); }));
  }
  EXPECT_TRUE(folder.names().empty());
}

TEST(ImageSize, ComesFromTheHeaderOfEveryFormat) {
  for (const auto& names : {clear_samples, solid_samples}) {
    for (const std::string& name : names) {
      FileBytes bytes = sample(name);
      bytes.resize(name.ends_with(".gif") ? bytes.size() / 2 : bytes.size() - 12);
      EXPECT_EQ(detail::read_image_size(bytes, name), (Size{16, 16})) << name;
      EXPECT_TRUE(fails_with(ErrorCode::limit, name,
                             [&] { detail::read_image_size(bytes, name, {.max_pixels = 255}); }));
    }
  }
  EXPECT_EQ(detail::read_image_size(std::span<const std::uint8_t>(make_png({})).first(41), "a"),
            (Size{2, 9}));
  const FileBytes sprite = sample("nested-tags.aseprite");
  EXPECT_EQ(detail::read_image_size({sprite.data(), 128}, "a"), (Size{1, 1}));
}

TEST(LoadImage, ReadsRunLengthEncodedBmp) {
  // The palette is red, green and blue. The bottom row is a run, a jump and plain pixels.
  const auto decode = [](std::uint8_t kind, const FileBytes& runs) {
    FileBytes bytes(54);
    for (const auto& [at, value] : std::map<std::size_t, std::uint8_t>{
             {0, 'B'}, {1, 'M'}, {10, 66}, {14, 40}, {18, 6}, {22, 2}, {30, kind}})
      bytes[at] = value;
    for (const FileBytes& part : {FileBytes{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0}, runs})
      bytes.insert(bytes.end(), part.begin(), part.end());
    return load_image(bytes, "a.bmp");
  };
  const Color bottom[] = {green, green, transparent, blue, red, green};
  const Image expected = paint({6, 2}, [&](int x, int y) { return y == 0 ? blue : bottom[x]; });
  EXPECT_TRUE(
      same_picture(decode(1, {2, 1, 0, 2, 1, 0, 0, 3, 2, 0, 1, 0, 0, 0, 9, 2, 0, 1}), expected));
  EXPECT_TRUE(same_picture(decode(2, {2, 0x11, 0, 2, 1, 0, 0, 3, 0x20, 0x10, 0, 0, 9, 0x22, 0, 1}),
                           expected));
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "ends too early", [&] { decode(1, {2, 1}); }));
}

TEST(LoadImage, GoesByContentAndNotByExtension) {
  EXPECT_TRUE(same_picture(load_image(sample("solid.bmp"), "a.png"), quarters(white)));
}

TEST(LoadImage, RefusesAHalfWrittenFileOfEveryFormat) {
  std::map<std::string, FileBytes> files{{"a.png", make_png({})}};
  for (const auto& names : {clear_samples, solid_samples}) {
    for (const std::string& name : names) files[name] = sample(name);
  }
  for (const auto& file : files) {
    const auto& [name, bytes] = file;
    // What follows the first frame's last pixel is not needed.
    const std::size_t needed = name.ends_with(".gif") ? bytes.size() / 2 : bytes.size() - 27;
    for (std::size_t size = 0; size < needed; ++size) {
      ASSERT_TRUE(fails_with(ErrorCode::bad_file, name,
                             [&] { load_image({file.second.data(), size}, file.first); }))
          << name << " cut to " << size;
    }
  }
}

TEST(LoadImage, HoldsEveryFormatToThePixelLimit) {
  for (const auto& names : {clear_samples, solid_samples}) {
    for (const std::string& name : names) {
      EXPECT_EQ(load_image(CODEC_FILES + name, {.max_pixels = 256}).width(), 16);
      EXPECT_TRUE(fails_with(ErrorCode::limit, name,
                             [&] { load_image(CODEC_FILES + name, {.max_pixels = 255}); }));
    }
  }
}

TEST(LoadImage, MakesTheColourKeyTransparent) {
  EXPECT_TRUE(same_picture(load_image(CODEC_FILES "solid.bmp", {.color_key = white}),
                           quarters(transparent)));
}

TEST(LoadImage, SaysWhyAFileCannotBeUsed) {
  const Scratch folder;
  const auto refuses = [](ErrorCode code, const std::filesystem::path& path, const char* cause) {
    return fails_with(code, path.generic_string() + ": " + cause, [&] { load_image(path); });
  };
  EXPECT_TRUE(refuses(ErrorCode::io, folder / "none.png", "cannot be read: No such file"));
  EXPECT_TRUE(refuses(ErrorCode::io, folder.path(), "cannot be read: Is a directory"));
  EXPECT_TRUE(refuses(ErrorCode::bad_file, folder.write("a.png", ""), "the file is empty"));
  EXPECT_TRUE(refuses(ErrorCode::bad_file, folder.write("a.SVG", "<svg/>"), "SVG is not"));
  EXPECT_TRUE(refuses(ErrorCode::bad_file, folder.write("b.png", "version https://git-lfs"),
                      "this is a Git LFS"));
}

TEST(DiffImages, MarksWhatDiffersByMoreThanTheTolerance) {
  const Image a = plain({4, 3}, {100, 100, 100});
  const Image b = paint({4, 3}, [](int x, int y) {
    return Color{100, static_cast<std::uint8_t>(y == 1 ? 100 + x : 100), 100};
  });
  const ImageDiff diff = diff_images(a, b, 1);
  EXPECT_EQ(diff.pixels, 2);
  EXPECT_EQ(diff.largest, 3);
  EXPECT_EQ(diff.bounds, (Rect{2, 1, 2, 1}));
  EXPECT_EQ(diff.picture.pixel(2, 1), (Color{255, 0, 255}));
  EXPECT_EQ(count_pixels(diff.picture, {255, 0, 255}), 2);
  EXPECT_EQ(diff_images(a, b, 3).pixels, 0);
}

TEST(DiffImages, RefusesTwoThinImagesThatSpanAHugeArea) {
  EXPECT_TRUE(fails_with(ErrorCode::limit, "65535 x 65535 pixels, which is over the limit",
                         [] { diff_images(plain({65535, 1}, red), plain({1, 65535}, red)); }));
}

TEST(DiffImages, CountsPixelsThatOnlyOneImageHas) {
  EXPECT_EQ(diff_images(plain({3, 2}, transparent), plain({2, 3}, transparent), 255).pixels, 4);
  EXPECT_EQ(diff_images({}, plain({2, 3}, red)).pixels, 6);
  EXPECT_EQ(diff_images({}, {}).pixels, 0);
}

}  // namespace
}  // namespace calque::test

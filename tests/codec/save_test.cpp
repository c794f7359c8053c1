#include <png.h>

#include <algorithm>
#include <calque/image_file.hpp>
#include <random>

#include "codec/switched_on.hpp"
#include "platform/files.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Image noise(Size size, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::uint32_t> words(static_cast<std::size_t>(size.width * size.height));
  for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random());
  return Image::from_rgba(size,
                          {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * 4});
}

void save_in_strips(const Image& image, const fs::path& path,
                    const SaveImageOptions& options = {}) {
  int next_row = 0;
  const auto draw = [&](const Rect& strip, std::span<std::uint32_t> words) {
    EXPECT_EQ(strip, (Rect{0, next_row, image.width(), strip.height}));
    next_row = strip.bottom();
    std::copy_n(image.premultiplied().begin() + strip.y * strip.width, words.size(), words.begin());
  };
  save_image(image.size(), draw, path, options);
  EXPECT_EQ(next_row, image.height());
}

/// libpng's own reader goes on to the file's end, and warns of a wrong checksum there.
bool satisfies_libpng(const fs::path& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::vector<std::uint8_t> file = detail::read_file(path);
  if (!png_image_begin_read_from_memory(&image, file.data(), file.size())) return false;
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  return png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) &&
         image.warning_or_error == 0;
}

TEST(SaveImage, KeepsEveryStraightColourInPngAndWebp) {
  const Scratch folder;
  for (const Size size : {Size{1, 1}, {15, 3}, {16, 1}, {33, 40}}) {
    const Image image = noise(size, 1);
    for (int level = 1; level <= 9; level += 2) {
      for (const std::string& name : switched_on({"a.png", "a.WEBP"})) {
        save_image(image, folder / name, {.compression = level});
        EXPECT_EQ(load_image(folder / name).to_rgba(), image.to_rgba()) << name << level;
      }
      EXPECT_TRUE(satisfies_libpng(folder / "a.png"));
    }
  }
}

TEST(SaveImage, WritesTheSamePngWithAnyNumberOfThreads) {
  const Scratch folder;
  const Image image = noise({4099, 270}, 2);
  save_in_strips(image, folder / "one.png", {.threads = 1});
  EXPECT_TRUE(satisfies_libpng(folder / "one.png"));
  EXPECT_TRUE(same_picture(load_image(folder / "one.png"), image));
  for (const int threads : {2, 7}) {
    save_in_strips(image, folder / "more.png", {.threads = threads});
    EXPECT_TRUE(folder.read("more.png") == folder.read("one.png"));
  }
}

TEST(SaveImage, JoinsStripsOfOneColour) {
  const Scratch folder;
  for (const std::uint32_t word : {0x00000000U, 0xFFFFFFFFU, 0xFF102030U}) {
    const Image image = Image::from_premultiplied({1024, 600}, std::vector(1024 * 600, word));
    save_png(image, folder / "a.png");
    EXPECT_TRUE(satisfies_libpng(folder / "a.png"));
    EXPECT_TRUE(same_picture(load_image(folder / "a.png"), image));
  }
}

TEST(SaveImage, FiltersAGradientAtHighCompression) {
  const Scratch folder;
  const Image gradient = paint({600, 500}, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y),
                 static_cast<std::uint8_t>(x + y)};
  });
  save_png(gradient, folder / "fast.png");
  save_png(gradient, folder / "small.png", {.compression = 9});
  EXPECT_TRUE(satisfies_libpng(folder / "small.png"));
  EXPECT_TRUE(same_picture(load_image(folder / "small.png"), gradient));
  EXPECT_LT(fs::file_size(folder / "small.png") * 10, fs::file_size(folder / "fast.png"));
}

TEST(SaveImage, ShowsBlackThroughTransparencyInJpegAndBmp) {
  const Scratch folder;
  const Image image =
      paint({21, 16}, [](int, int y) { return y < 8 ? Color{0, 200, 0, 128} : red; });
  const Image flat = paint({21, 16}, [](int, int y) { return y < 8 ? Color{0, 100, 0} : red; });
  save_image(image, folder / "a.bmp");
  EXPECT_TRUE(same_picture(load_image(folder / "a.bmp"), flat));
  if (is_switched_off("a.jpeg")) return;
  save_image(image, folder / "a.jpeg");
  EXPECT_TRUE(same_picture(load_image(folder / "a.jpeg"), flat, 3));
}

TEST(SaveImage, TakesTheFormatFromTheExtension) {
  const Scratch folder;
  const Image image = plain({2, 2}, red);
  for (const auto& [name, start] : std::map<std::string, std::string>{
           {"a.jpg", "\xFF\xD8"}, {"a.bmp", "BM"}, {"a.webp", "RIFF"}, {"a", "\x89PNG"}}) {
    if (is_switched_off(name)) continue;
    save_in_strips(image, folder / name);
    EXPECT_TRUE(folder.read(name).starts_with(start)) << name;
  }
  save_png(image, folder / "b.jpg");
  EXPECT_TRUE(folder.read("b.jpg").starts_with("\x89PNG"));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "must end in .png",
                         [&] { save_image(image, folder / "a.tmx"); }));
}

TEST(SaveImage, RefusesWhatAFormatCannotHold) {
  const Scratch folder;
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "0 x 0", [&] { save_png({}, folder / "a.png"); }));
  if (!is_switched_off("a.webp")) {
    EXPECT_TRUE(fails_with(ErrorCode::limit, "16383",
                           [&] { save_image({16384, 1}, {}, folder / "a.webp"); }));
  }
  EXPECT_TRUE(fails_with(ErrorCode::limit, "4 GiB",
                         [&] { save_image({65536, 65536}, {}, folder / "a.bmp"); }));
  EXPECT_EQ(folder.names(), Names{});
}

TEST(SaveImage, LeavesTheOldFileWhenCancelled) {
  const Image image = Image::from_premultiplied({1024, 600}, std::vector(1024 * 600, 0xFF102030U));
  const auto cancel = [](double done) {
    if (done > 0.3) throw Error(ErrorCode::wrong_state, "cancelled");
  };
  for (const std::string& name : switched_on({"a.png", "a.jpg", "a.bmp", "a.webp"})) {
    const Scratch folder;
    const fs::path path = folder.write(name, "old");
    EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "cancelled",
                           [&] { save_image(image, path, {.threads = 2, .progress = cancel}); }));
    EXPECT_EQ(folder.read(name), "old");
    EXPECT_EQ(folder.names(), Names{name});
  }
}

}  // namespace
}  // namespace calque::test

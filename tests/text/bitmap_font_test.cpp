#include <calque/bitmap_font.hpp>
#include <calque/image_file.hpp>
#include <random>

#include "support/scratch.hpp"
#include "text/helpers.hpp"

namespace calque::test {
namespace {

/// A red A of 2 x 3 pixels and a green é of 3 x 2.
Image two_letters() {
  return paint({6, 3}, [](int x, int y) {
    if (x < 2) return red;
    return x > 2 && y < 2 ? green : transparent;
  });
}

constexpr std::string_view text_form =
    R"(info face="Two letters" size=-4 bold=0 charset="" padding=0,0,0,0
common lineHeight=5 base=4 scaleW=6 scaleH=3 pages=1 packed=0
page id=0 file="my pages\é 0.png"
chars count=2
char id=65   x=0  y=0  width=2  height=3  xoffset=0  yoffset=1  xadvance=4  page=0  chnl=15
char letter=""" id=233 x=3 y=0 width=3 height=2 xoffset=-1 yoffset=2 xadvance=3 page=0 chnl=0
kernings count=1
kerning first=65 second=233 amount=-1
)";

constexpr std::string_view xml_form = R"(<?xml version="1.0"?>
<font>
  <info face="Two letters" size="4"/>
  <common lineHeight="5" base="4"/>
  <pages><page id="0" file="my pages/&#233; 0.png"/></pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="2" height="3" xoffset="0" yoffset="1" xadvance="4" page="0"/>
    <char id="233" x="3" y="0" width="3" height="2" xoffset="-1" yoffset="2" xadvance="3"/>
  </chars>
  <kernings count="1"><kerning first="65" second="233" amount="-1"/></kernings>
</font>)";

/// Each number in 16 bits.
std::string shorts(std::initializer_list<int> numbers) {
  std::string bytes;
  for (const int number : numbers)
    bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
  return bytes;
}

std::string binary_form() {
  const auto block = [](char type, const std::string& content) {
    return type + shorts({static_cast<int>(content.size()), 0}) + content;
  };
  return "BMF\3" + block(1, shorts({-4, 0, 100, 1, 0, 0, 0, 'T'})) +
         block(2, shorts({5, 4, 6, 3, 1, 0, 0}) + '\0') +
         block(3, std::string("my pages/é 0.png") + '\0') +
         block(4, shorts({65,  0, 0, 0, 2, 3, 0,  1, 4, 15 << 8,
                          233, 0, 3, 0, 3, 2, -1, 2, 3, 15 << 8})) +
         block(5, shorts({65, 0, 233, 0, -1}));
}

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
  std::string text(original);
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class BmFont : public testing::Test {
 protected:
  BmFont() { set_page(two_letters()); }

  void set_page(const Image& page) const {
    save_png(page, folder_ / "page.png");
    set_page(folder_.read("page.png"));
  }
  void set_page(std::string_view bytes) const { folder_.write("my pages/é 0.png", bytes); }

  Font load(std::string_view content, FontOptions options = {}) const {
    options.system_fallback = false;
    return load_font(folder_.write("two.fnt", content), options);
  }

  Scratch folder_;
};

TEST_F(BmFont, EveryFormGivesTheSamePixels) {
  const Image expected = paint({6, 5}, [](int x, int y) {
    if (Rect{2, 2, 3, 2}.contains({x, y})) return green;
    return Rect{0, 1, 2, 3}.contains({x, y}) ? red : transparent;
  });
  for (const std::string& content :
       {std::string(text_form), std::string(xml_form), binary_form(),
        "\xEF\xBB\xBF" + replaced(text_form, "\n", "\r\n"), replaced(text_form, "\n", "\r"),
        "\n" + replaced(text_form, " x", "\tx"), "\xEF\xBB\xBF" + std::string(xml_form)}) {
    const Font font = load(content);
    EXPECT_TRUE(same_picture(picture_in(font, "Aé"), expected)) << content;
    EXPECT_TRUE(same_picture(picture_in(font, "Ae\u0301"), expected));
    EXPECT_EQ(font.ascent(), 4);
  }
}

TEST_F(BmFont, TakesSizeKerningTintAndFallbacks) {
  EXPECT_EQ(picture_in(load(text_form, {.size = 12}), "Aé").size(), (Size{18, 15}));
  EXPECT_EQ(picture_in(load(text_form, {.kerning = false}), "Aé").width(), 7);
  EXPECT_EQ(count_pixels(picture_in(load(text_form, {.bold = true}), "A"), red), 9);
  const Text tinted("A", {.font = load(text_form), .color = {128, 0, 255}});
  EXPECT_EQ(count_pixels(picture_of(tinted), {128, 0, 0}), 6);
  EXPECT_EQ(picture_in(load(text_form).with_fallback({}), "Aa").width(), 4 + 5);
  EXPECT_EQ(picture_in(load(text_form), "A A").width(), 4 + 2 + 4) << "it has no space";
  EXPECT_EQ(count_pixels(picture_in(load(replaced(text_form, "id=65", "id=-1")), "z"), red), 6);
}

TEST_F(BmFont, AGreyPageAndPackedChannelsAreInk) {
  set_page(paint({6, 3}, [](int x, int) { return x == 0 ? Color{128, 128, 128} : black; }));
  const Image grey = picture_in(load(text_form), "A");
  EXPECT_EQ(count_pixels(grey, {255, 255, 255, 128}), 3);
  EXPECT_EQ(count_pixels(grey, black), 0);

  // A TGA in which every pixel is green with an alpha of 0.
  folder_.write("page.tga",
                shorts({0, 2, 0, 0, 0, 0, 6, 3, 32 | 8 << 8}) + repeated({"\0\xFF\0\0", 4}, 18));
  const std::string packed = replaced(text_form, "my pages\\é 0.png", "page.tga");
  EXPECT_EQ(count_pixels(picture_in(load(replaced(packed, "chnl=15", "chnl=2")), "A"), white), 6);
  EXPECT_EQ(count_pixels(picture_in(load(replaced(packed, "chnl=15", "chnl=8")), "A"), white), 0);
}

TEST_F(BmFont, LoadsFromMemory) {
  const Font font = load_bmfont(bytes_of(text_form), "two.fnt", [&](const std::string& file) {
    return bytes_of(folder_.read(file));
  });
  EXPECT_EQ(count_pixels(picture_in(font, "A"), red), 6);
  EXPECT_TRUE(
      fails_with(ErrorCode::bad_file, "load_bmfont", [] { load_font(bytes_of(xml_form)); }));
}

TEST_F(BmFont, MistakesNameTheFileThePlaceAndTheCause) {
  const auto refused = [&](const std::string& content, std::string_view words) {
    return fails_with(ErrorCode::bad_file, words, [&] { load(content); });
  };
  EXPECT_TRUE(refused(replaced(replaced(text_form, "\n", "\r\n"), "width=3", "width=x"),
                      "two.fnt: line 6: the width \"x\""));
  EXPECT_TRUE(refused(replaced(xml_form, " x=\"3\"", ""), "two.fnt: line 8: char has no x"));
  EXPECT_TRUE(refused(replaced(xml_form, "</chars>", ""), "two.fnt: line 11: broken XML"));
  EXPECT_TRUE(refused(replaced(text_form, "x=3", "x=4"), "which is 6 x 3 pixels"));
  EXPECT_TRUE(refused(replaced(text_form, "page=0", "page=1"), "page 1"));
  EXPECT_TRUE(refused(replaced(text_form, "common", "rare"), "no `common`"));
  EXPECT_TRUE(refused(binary_form().substr(0, 70), "ends too early"));
  EXPECT_TRUE(refused("BMF\2", "version 3"));
  EXPECT_TRUE(
      fails_with(ErrorCode::io, "1.png", [&] { load(replaced(text_form, "0.png", "1.png")); }));
}

TEST_F(BmFont, ADamagedFileDrawsOrIsRefused) {
  std::vector<std::uint8_t> page = bytes_of(folder_.read("page.png"));
  const std::string forms[] = {std::string(text_form), std::string(xml_form), binary_form()};
  std::mt19937 random(2);
  int drawn = 0;
  for (int round = 0; round < 900; ++round) {
    std::string damaged = forms[round % 3];
    damaged[random() % damaged.size()] = "09- \"=\n\xFF"[random() % 8];
    try {
      const Font font = load_bmfont(bytes_of(damaged), "two.fnt", [&](auto&) { return page; },
                                    {.system_fallback = false});
      drawn += Text("Aé A", {.font = font, .outline = blue}).line_count();
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::bad_file) << error.what();
    }
  }
  EXPECT_GT(drawn, 100);
  EXPECT_LT(drawn, 900);
}

TEST(GridFont, CutsCellsInTheOrderOfItsCharacters) {
  // Cells of 2 x 3 with a margin and a spacing of 1, each in a red of its own.
  const auto cell_color = [](int cell) { return Color{static_cast<std::uint8_t>(cell), 0, 0}; };
  const Image sheet = paint({10, 9}, [&](int x, int y) {
    return x % 3 == 0 || y % 4 == 0 ? blue : cell_color(x / 3 + y / 4 * 3);
  });
  const auto cell_of = [&](const char* characters, const char* letter) {
    const Font font =
        grid_font(sheet, {.cell = {2, 3}, .characters = characters, .margin = 1, .spacing = 1});
    const Image picture = picture_in(font, letter);
    EXPECT_TRUE(same_picture(picture, plain({2, 3}, picture.pixel(0, 0))));
    return picture.pixel(0, 0).r;
  };
  EXPECT_EQ(cell_of("abcdé", "é"), 4);
  EXPECT_EQ(cell_of("a\nb", "b"), 3);
  EXPECT_EQ(cell_of("abc\r\nd", "d"), 3);
  EXPECT_EQ(cell_of("", "%"), 5);
}

TEST(GridFont, CanBeProportionalAndEnlarged) {
  const FontGrid grid{.cell = {3, 3}, .characters = "Aé", .ascent = 2, .proportional = true};
  EXPECT_EQ(picture_in(grid_font(two_letters(), grid), "Aé A").size(), (Size{3 + 4 + 2 + 3, 3}));
  EXPECT_EQ(grid_font(two_letters(), grid, {.size = 9}).ascent(), 6);
}

TEST(GridFont, MistakesAreNamed) {
  const auto refused = [](const Image& sheet, const FontGrid& grid, const char* words) {
    return fails_with(ErrorCode::out_of_range, words, [&] { grid_font(sheet, grid); });
  };
  EXPECT_TRUE(refused({}, {}, "holds no cell"));
  EXPECT_TRUE(refused(two_letters(), {.cell = {0, 3}}, "cells cannot be"));
  EXPECT_TRUE(refused(two_letters(), {.cell = {3, 3}, .margin = -1}, "margin"));
  EXPECT_TRUE(refused(two_letters(), {.cell = {3, 3}, .characters = "abc"}, "U+0063"));
}

}  // namespace
}  // namespace calque::test

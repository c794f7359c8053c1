#include "text/bidi.hpp"

#include <fstream>
#include <sstream>

#include "text/helpers.hpp"

namespace calque::test {
namespace {

using detail::BidiLevel;

/// A digit for each character.
std::string levels_of(std::u32string_view text) {
  std::string digits;
  for (const BidiLevel level : detail::find_bidi_levels(text).characters) {
    digits += static_cast<char>('0' + level);
  }
  return digits;
}

TEST(Bidi, NumbersBracketsAndControlsTakeTheirLevels) {
  EXPECT_EQ(levels_of(U"a אב 12 b"), "001112200");
  EXPECT_EQ(levels_of(U"א 1.5% "), "1122221");
  EXPECT_EQ(levels_of(U"א a(b)"), "112222");
  EXPECT_EQ(levels_of(U"a\u2068א!\u2069!"), "001100");
  EXPECT_EQ(levels_of(U"a\u202Ebc\u202Cd"), "001110");
}

TEST(Bidi, ABitmapFontRunsFromTheRightAndMirrorsBrackets) {
  EXPECT_TRUE(look_alike(Text("\u202Eab(c<"), Text(">c)ba")));
}

TEST(Bidi, OpenControlsAreClosedFromTheInside) {
  EXPECT_EQ(detail::direction_closers(U"\u202E\u2066a\u202C"), U"\u2069\u202C");
  EXPECT_EQ(detail::direction_closers(U"\u2069\u2066\u202Ea\u2069\u202C"), U"");
}

/// A line has characters, a direction (2 takes it from the text), and the levels and order to get.
TEST(Bidi, AgreesWithUnicodesConformanceFile) {
  std::ifstream file("/usr/share/unicode/BidiCharacterTest.txt");
  if (!file) GTEST_SKIP() << "needs Debian's package unicode-data";
  int cases = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    std::istringstream fields(line);
    std::u32string text;
    for (unsigned code = 0; fields.peek() != ';' && fields >> std::hex >> code;)
      text += static_cast<char32_t>(code);
    char separator = 0;
    int direction = 0;
    int paragraph = 0;
    fields >> std::dec >> separator >> direction >> separator >> paragraph >> separator;
    // A direction mark in front stands for a given direction.
    const std::size_t skip = direction == 2 ? 0 : 1;
    text.insert(0, skip, direction == 0 ? U'\u200E' : U'\u200F');
    const detail::BidiLevels levels = detail::find_bidi_levels(text);
    ASSERT_EQ(levels.paragraph, paragraph) << line;

    std::string expected;
    std::getline(fields, expected, ';');
    std::istringstream words(expected);
    std::vector<std::size_t> order;
    std::string word;
    for (std::size_t i = skip; words >> word; ++i) {
      if (word == "x") continue;
      ASSERT_EQ(levels.characters[i], std::stoi(word)) << line;
      order.push_back(i);
    }
    detail::reorder_from_left(order, [&](std::size_t i) { return levels.characters[i]; });
    for (std::size_t wanted = 0; const std::size_t i : order) {
      fields >> wanted;
      ASSERT_EQ(i - skip, wanted) << line;
    }
    ++cases;
  }
  EXPECT_GT(cases, 90000);
}

}  // namespace
}  // namespace calque::test

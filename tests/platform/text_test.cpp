#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <calque/log.hpp>
#include <cmath>
#include <random>

#include "core/parse.hpp"
#include "platform/log.hpp"

namespace calque::test {
namespace {

TEST(Log, AHookGetsEachWarningAsOneSafeLine) {
  std::vector<std::string> lines;
  const LogHook before = set_log_hook([&](std::string_view line) { lines.emplace_back(line); });
  detail::warn("{} is {}", "a\n\x1b[2J", 7);
  set_log_hook(before);
  EXPECT_EQ(lines, std::vector<std::string>{"a\\n\\x1b[2J is 7"});
}

TEST(Log, AHookMayReplaceItself) {
  int calls = 0;
  set_log_hook([&, kept = std::vector<int>(100, 1)](std::string_view) {
    set_log_hook([&](std::string_view) { calls += 10; });
    calls += kept.back();
  });
  detail::warn("first");
  detail::warn("second");
  set_log_hook({});
  EXPECT_EQ(calls, 11);
}

TEST(Escaping, SpellsOutWhatSteersATerminalAndKeepsEveryScript) {
  EXPECT_EQ(escape_controls("é 日本 שלום 😀 \\"), "é 日本 שלום 😀 \\");
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  EXPECT_EQ(escape_controls("\xE2\x80\xAE \xE2\x81\xA7 \xD8\x9C \xE2\x80\xA8"),
            "\\u202e \\u2067 \\u061c \\u2028");
  EXPECT_EQ(escape_controls("\xC2\x9B\x7F"), "\\xc2\\x9b\\x7f");
  EXPECT_EQ(escape_controls("\xC0\xAF \xED\xA0\x80 \xE2\x80"),
            "\\xc0\\xaf \\xed\\xa0\\x80 \\xe2\\x80");
}

TEST(Numbers, ReadBackExactlyAsTheyWereWritten) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const double any = std::bit_cast<double>(random());
    const double usual = static_cast<double>(random() % 100'000'000) / 1000;
    for (const double value : {any, usual, -usual}) {
      if (!std::isfinite(value)) continue;
      ASSERT_EQ(detail::parse_number(fmt::format("{}", value)), value);
    }
  }
}

TEST(Numbers, TakeEverySpellingOfANumberAndNothingElse) {
  for (const char* text : {"50", " +50. ", "5e1", ".5E+2", "500e-1", "050.000000000000000000"}) {
    EXPECT_EQ(detail::parse_number(text), 50) << text;
  }
  for (const char* text :
       {"", ".", "-", "e1", "1e", "1,5", "0x10", "nan", "inf", "1e999", "1 2", "--1"}) {
    EXPECT_EQ(detail::parse_number(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace calque::test

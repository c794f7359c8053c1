#include <calque/bitmap_font.hpp>
#include <calque/cpu_renderer.hpp>
#include <calque/frame.hpp>

#include "core/access.hpp"
#include "core/frame_data.hpp"
#include "text/adaptive_cache.hpp"
#include "text/helpers.hpp"
#include "text/text_data.hpp"

namespace calque::test {
namespace {

using Cache = detail::AdaptiveCache<std::string, int>;

/// Asks for the keys from `first` on, and returns how many were missing.
int misses(Cache& cache, int first, int count) {
  int missed = 0;
  for (int i = first; i < first + count; ++i) {
    if (const int* value = cache.find(std::to_string(i))) {
      EXPECT_EQ(*value, i);
    } else {
      cache.insert(std::to_string(i), i, 16);
      ++missed;
    }
  }
  return missed;
}

TEST(AdaptiveCache, KeysThatNeverReturnDoNotGrowIt) {
  Cache cache(16 * 100, 16 * 10000);
  misses(cache, 0, 5000);
  EXPECT_EQ(cache.total_cost(), 16U * 100);
}

TEST(AdaptiveCache, GrowsToWhatEveryFrameUsesAndShrinksAfterwards) {
  Cache cache(16 * 100, 16 * 10000);
  for (int frame = 0; frame < 4; ++frame) misses(cache, 0, 2000);
  EXPECT_EQ(misses(cache, 0, 2000), 0);
  misses(cache, 2000, 20000);
  EXPECT_EQ(cache.total_cost(), 16U * 100);
}

TEST(AdaptiveCache, ChangingKeysCostLittleMoreThanThemselves) {
  Cache cache(16 * 100, 16 * 10000);
  int missed = 0;
  for (int frame = 0; frame < 20; ++frame) {
    missed = misses(cache, 0, 1000) + misses(cache, 1000 + 40 * frame, 40);
  }
  EXPECT_LE(missed, 50);
}

TEST(AdaptiveCache, WhenFullOnlyTheExcessMissesAndANewSceneTakesOver) {
  Cache cache(16 * 100, 16 * 500);
  for (const int first : {0, 1000}) {
    for (int frame = 0; frame < 5; ++frame) misses(cache, first, 600);
    EXPECT_LE(misses(cache, first, 600), 120);
    EXPECT_LE(cache.total_cost(), 16U * 500);
  }
}

/// How many draws of two frames are not the very same snapshot.
int changed_draws(const Frame& a, const Frame& b) {
  int changed = 0;
  for (std::size_t i = 0; i < detail::data_of(a).draws.size(); ++i) {
    const auto* sprites = detail::data_of(a).draws[i].sprites();
    changed += sprites != detail::data_of(b).draws[i].sprites() ? 1 : 0;
  }
  return changed;
}

TEST(DrawText, ThousandsOfUnchangingLabelsAreLaidOutNoMore) {
  const auto labels = [] {
    Frame frame({64, 64});
    for (int i = 0; i < 5000; ++i) frame.draw_text("label " + std::to_string(i), {});
    return frame;
  };
  for (int frame = 0; frame < 4; ++frame) labels();
  const Frame before = labels();
  EXPECT_EQ(changed_draws(before, labels()), 0);
}

TEST(DrawText, KeepsLongTextsSpansAndFontsThatArePutTogetherOnTheSpot) {
  const auto paint_frame = [](Color color) {
    Frame frame({64, 64});
    frame.draw_text(repeated("long ", 1000), {});
    frame.draw_text("a", {}, {.font = Font().with_fallback(Font({.size = 20}))});
    frame.draw(Text::from_spans({{.text = "a", .bold = true}, {.text = "b", .color = color}}), {});
    return frame;
  };
  const Frame first = paint_frame(red);
  EXPECT_EQ(changed_draws(first, paint_frame(red)), 0);
  EXPECT_EQ(changed_draws(first, paint_frame(blue)), 1);
}

TEST(DrawText, NewColoursKeepTheLayoutAndLookAsIfLaidOutAfresh) {
  std::vector<Text::Span> spans{{.text = "A", .font = test_font("colr0")},
                                {.image = plain({3, 3}, white)},
                                {},
                                {.text = "b\u0301", .color = red, .underline = true},
                                {.text = "c", .outline = red, .image = plain({2, 2}, blue)}};
  const Text first = Text::from_spans(spans, {.outline = blue});

  const TextOptions faded{.color = {10, 200, 30, 100}, .outline = {200, 0, 90, 50}};
  spans[3].color = spans[4].outline = Color{1, 2, 250, 180};
  const Text second = Text::from_spans(spans, faded);
  EXPECT_EQ(detail::Access::data(second)->boxes, detail::Access::data(first)->boxes);
  EXPECT_TRUE(look_alike(second, detail::text_of_spans(spans, faded)));
  EXPECT_FALSE(look_alike(second, first));
  EXPECT_TRUE(look_alike(Text::from_spans(spans), detail::text_of_spans(spans, {})))
      << "without its outline";
}

TEST(DrawText, ALabelShowsEachNewColour) {
  for (const Font& font : {Font(), test_font("colr0"), test_font("paints")}) {
    for (const Color color : {red, blue, Color{0, 200, 0, 90}}) {
      const TextOptions options{.font = font, .color = color, .outline = {9, color.r, 9}};
      Frame cached({120, 60});
      cached.draw_text("ABF", {}, options);
      Frame fresh({120, 60});
      fresh.draw(Text("ABF", options), {});
      EXPECT_TRUE(same_picture(CpuRenderer().render(cached), CpuRenderer().render(fresh)));
    }
  }
}

TEST(DrawText, ALigatureSplitsWhenItsLettersGetDifferentColours) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const TextOptions options{.font = find_font("DejaVu Serif", {.size = 30})};
  for (const Color color : {white, red}) {
    const std::vector<Text::Span> spans{{"f"}, {.color = color}, {.text = "i", .color = color}};
    EXPECT_TRUE(
        look_alike(Text::from_spans(spans, options), detail::text_of_spans(spans, options)));
  }
}

TEST(GlyphCache, GlyphsInUseAreNotPaintedAgainHoweverMany) {
  // 80 glyphs of 256 x 256 pixels are more than the cache starts with.
  const Font font = grid_font(plain({81, 1}, white), {.cell = {1, 1}}, {.size = 256});
  std::size_t painted = 0;
  for (int frame = 0; frame < 4; ++frame) {
    painted = 0;
    for (char c = '!'; c <= ' ' + 80; ++c) {
      const Text letter({&c, 1}, {.font = font});
      painted += detail::Access::data(letter)->new_glyph_pixels;
    }
  }
  EXPECT_EQ(painted, 0U);
}

}  // namespace
}  // namespace calque::test

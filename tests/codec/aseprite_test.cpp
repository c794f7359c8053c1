#include <calque/image_file.hpp>
#include <cmath>

#include "codec/aseprite_files.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

using Colors = std::vector<Color>;

Colors flattened(const ase::Header& header, const std::vector<std::string>& chunks,
                 const LoadImageOptions& options = {}) {
  const Image image = load_image(ase::file(header, {ase::frame(chunks)}), "a.aseprite", options);
  Colors colors;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) colors.push_back(image.pixel(x, y));
  }
  return colors;
}

TEST(Aseprite, StacksLayersAndClipsCelsToTheCanvas) {
  EXPECT_EQ(flattened({{4, 1}}, {ase::layer(), ase::layer(), ase::row({1, 1}, {blue, transparent}),
                                 ase::row({0, -1}, {white, red, red, green})}),
            (Colors{red, blue, green, transparent}));
}

TEST(Aseprite, SkipsHiddenLayersHiddenGroupsAndReferenceLayers) {
  EXPECT_EQ(flattened({{4, 1}}, {ase::layer({.flags = 0}), ase::layer({.flags = 65}),
                                 ase::layer({.flags = 0, .type = 1}), ase::layer({.depth = 1}),
                                 ase::layer(), ase::row({0, 0}, {red}), ase::row({1, 1}, {red}),
                                 ase::row({3, 2}, {red}), ase::row({4, 3}, {red})}),
            (Colors{transparent, transparent, transparent, red}));
}

TEST(Aseprite, MultipliesLayerAndCelOpacity) {
  const std::vector chunks{ase::layer({.opacity = 128}), ase::row({.opacity = 128}, {red})};
  EXPECT_EQ(flattened({}, chunks), (Colors{{255, 0, 0, 64}}));
  EXPECT_EQ(flattened({.flags = 0}, chunks), (Colors{{255, 0, 0, 128}}));
}

TEST(Aseprite, BlendsAGroupAsOneWhenTheFileSaysSo) {
  const std::vector chunks{ase::layer({.type = 1, .opacity = 128}), ase::layer({.depth = 1}),
                           ase::layer({.depth = 1}), ase::row({1}, {red}), ase::row({2}, {blue})};
  EXPECT_EQ(flattened({.flags = 3}, chunks), (Colors{{0, 0, 255, 128}}));
  EXPECT_EQ(flattened({.flags = 1}, chunks), Colors{blue});
}

TEST(Aseprite, OrdersCelsByZIndex) {
  EXPECT_EQ(flattened({}, {ase::layer(), ase::layer(), ase::row({.z_index = 1}, {red}),
                           ase::row({1}, {blue})}),
            Colors{red});
}

TEST(Aseprite, KeepsTheBackgroundUnderEveryCel) {
  EXPECT_EQ(load_image(CODEC_FILES "z-under-background.aseprite").pixel(0, 0), red);
  EXPECT_EQ(flattened({}, {ase::layer({.flags = 9}), ase::layer(),
                           ase::row({.z_index = 5}, {white}), ase::row({1}, {red})}),
            Colors{red});
}

TEST(Aseprite, CountsNoLayerInsideAHiddenGroupInAZIndex) {
  const auto top = [](int group_flags) {
    return flattened(
        {}, {ase::layer(), ase::layer({.flags = group_flags, .type = 1}), ase::layer({.depth = 1}),
             ase::layer(), ase::row({.z_index = 2}, {red}), ase::row({3}, {blue})});
  };
  EXPECT_EQ(top(1), Colors{blue});
  EXPECT_EQ(top(0), Colors{red});
}

TEST(Aseprite, CountsAGroupThatBlendsAsOneLayerInAZIndex) {
  EXPECT_EQ(flattened({.flags = 3},
                      {ase::layer(), ase::layer({.type = 1}), ase::layer({.depth = 1}),
                       ase::layer(), ase::row({.z_index = 2}, {red}), ase::row({3}, {blue})}),
            Colors{red});
}

TEST(Aseprite, DrawsTheChosenLayersEvenIfTheyAreHidden) {
  const std::vector chunks{ase::layer({.name = "body"}),
                           ase::layer({.flags = 0, .type = 1, .name = "hats"}),
                           ase::layer({.depth = 1, .name = "cap"}),
                           ase::layer({.flags = 0, .depth = 1, .name = "crown"}),
                           ase::row({0, 0}, {red}),
                           ase::row({2, 1}, {green}),
                           ase::row({3, 2}, {blue})};
  for (const int flags : {1, 3}) {
    const auto with = [&](const std::vector<std::string>& layers) {
      return flattened({{3, 1}, 32, flags}, chunks, {.layers = layers});
    };
    EXPECT_EQ(with({}), (Colors{red, transparent, transparent}));
    EXPECT_EQ(with({"hats"}), (Colors{transparent, green, transparent}));
    EXPECT_EQ(with({"crown"}), (Colors{transparent, transparent, blue}));
    EXPECT_EQ(with({"hats/crown", "body"}), (Colors{red, transparent, blue}));
    EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "hats", [&] { with({"body/cap"}); }));
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "only an Aseprite file has layers",
                         [] { load_image(CODEC_FILES "solid.bmp", {.layers = {"hat"}}); }));
}

Color blended(Color bottom, Color top, int mode) {
  return flattened({}, {ase::layer(), ase::layer({.blend = mode}), ase::row({0}, {bottom}),
                        ase::row({1}, {top})})[0];
}

TEST(Aseprite, WeightsEveryBlendModeOverATranslucentBackdrop) {
  EXPECT_NEAR(load_image(CODEC_FILES "blend-translucent.aseprite").pixel(0, 0).r, 63, 1);
  const Color bottom{204, 102, 51};
  const Color top{51, 153, 230};
  for (int mode = 1; mode < 19; ++mode) {
    const Color mixed = blended(bottom, top, mode);
    for (const auto& [below, above] : {std::pair{128, 255}, {60, 200}, {200, 90}, {255, 128}}) {
      const Color got = blended({bottom.r, bottom.g, bottom.b, static_cast<std::uint8_t>(below)},
                                {top.r, top.g, top.b, static_cast<std::uint8_t>(above)}, mode);
      const double ba = below / 255.0;
      const double sa = above / 255.0;
      const double alpha = ba + sa - ba * sa;
      for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        const double source = std::lerp(top.*channel, mixed.*channel, ba + (1 - ba) * ba * sa);
        // Aseprite rounds three times on the way.
        EXPECT_NEAR(got.*channel, std::lerp(bottom.*channel, source, sa / alpha), 2) << mode;
      }
      EXPECT_NEAR(got.a, alpha * 255, 0.5);
    }
  }
}

TEST(Aseprite, BlendsGreyAsNormalInTheModesOfColour) {
  const auto grey = [](int layer, int value) {
    return ase::cel({layer}, 0, ase::words({1, 1}) + ase::bytes({value, 255}));
  };
  EXPECT_EQ(
      flattened({.depth = 16}, {ase::layer(), ase::layer({.blend = 12}), grey(0, 9), grey(1, 70)}),
      (Colors{{70, 70, 70}}));
}

TEST(Aseprite, AppliesEveryBlendMode) {
  const Color bottom{204, 102, 51};
  const Color top{51, 153, 102};
  const Colors expected{top,
                        {41, 61, 20},
                        {214, 194, 133},
                        {173, 122, 41},
                        {51, 102, 51},
                        {204, 153, 102},
                        {255, 255, 85},
                        {0, 0, 0},
                        {82, 133, 41},
                        {180, 114, 43},
                        {153, 51, 51},
                        {173, 133, 112},
                        {28, 181, 105},
                        {178, 110, 76},
                        {61, 163, 112},
                        {194, 92, 41},
                        {255, 255, 153},
                        {153, 0, 0},
                        {255, 170, 128}};
  for (int mode = 0; mode < std::ssize(expected); ++mode) {
    const Colors got = flattened({{2, 1}}, {ase::layer(), ase::layer({.blend = mode}),
                                            ase::row({0}, {bottom}), ase::row({1}, {top, top})});
    EXPECT_TRUE(same_picture(plain({1, 1}, got[0]),
                             plain({1, 1}, expected[static_cast<std::size_t>(mode)]), 1))
        << mode;
    EXPECT_EQ(got[1], top) << "over nothing, mode " << mode;
  }
}

TEST(Aseprite, ReadsGreyAndIndexedPixels) {
  const std::string raw = ase::cel({}, 0, ase::words({2, 1}) + ase::bytes({0, 1, 9, 255}));
  EXPECT_EQ(flattened({{2, 1}, 16}, {ase::layer(), raw}), (Colors{{0, 0, 0, 1}, {9, 9, 9}}));

  const std::string palette = ase::chunk(
      0x2019, ase::words({2, 0, 0, 0, 1, 0}) + ase::zeros(8) + ase::words({1}) + ase::rgba({red}) +
                  ase::text("named") + ase::words({0}) + ase::rgba({green}));
  const std::string old = ase::chunk(0x0004, ase::words({1}) + ase::bytes({1, 1, 0, 0, 255}));
  EXPECT_EQ(flattened({{2, 1}, 8}, {palette, old, ase::layer(), raw}),
            (Colors{transparent, green}));
  EXPECT_EQ(flattened({{2, 1}, 8}, {palette, ase::layer({.flags = 9}), raw}), (Colors{red, green}));
  EXPECT_EQ(flattened({{2, 1}, 8}, {old, ase::layer(), raw}), (Colors{transparent, blue}));
}

TEST(Aseprite, ShowsNothingForAnIndexPastThePalette) {
  EXPECT_EQ(load_image(CODEC_FILES "index-past-palette.aseprite").pixel(0, 0), transparent);
  const auto palette = [](int size) {
    return ase::chunk(0x2019, ase::dwords({size, 0, 0}) + ase::zeros(10) + ase::rgba({red}));
  };
  const std::string pixels = ase::cel({}, 0, ase::words({1, 1}) + ase::bytes({2}));
  EXPECT_EQ(flattened({.depth = 8}, {palette(3), ase::layer(), pixels}), Colors{black});
  EXPECT_EQ(flattened({.depth = 8}, {palette(3), palette(2), ase::layer(), pixels}),
            Colors{transparent});
  // Under a background layer lies the transparent index's colour.
  EXPECT_EQ(flattened({{2, 1}, 8}, {palette(2), ase::layer({.flags = 9}), pixels}),
            (Colors{red, red}));
}

TEST(Aseprite, WidensSixBitPalettes) {
  EXPECT_EQ(flattened({.depth = 8},
                      {ase::chunk(0x0011, ase::words({1}) + ase::bytes({1, 1, 16, 32, 63})),
                       ase::layer(), ase::cel({}, 0, ase::words({1, 1}) + ase::bytes({1}))}),
            (Colors{{65, 130, 255}}));
}

std::vector<std::string> tilemap_chunks(std::size_t entry) {
  const std::string tiles =
      ase::packed(ase::rgba({black, black, black, black, red, green, blue, white}));
  const std::string masks =
      ase::dword(0x1FFFFFFF) + ase::dword(1U << 31) + ase::dword(1U << 30) + ase::dword(1U << 29);
  return {
      ase::chunk(0x2023, ase::words({0, 0, 6, 0, 2, 0, 2, 2, 1}) + ase::zeros(14) +
                             ase::text("tiles") + ase::dword(tiles.size()) + tiles),
      ase::layer({.type = 2}),
      ase::cel({}, 3,
               ase::words({1, 1, 32}) + masks + ase::zeros(10) + ase::packed(ase::dword(entry)))};
}

TEST(Aseprite, DrawsTilemapsWithTheirFlips) {
  const auto tile = [](std::size_t entry) { return flattened({{2, 2}}, tilemap_chunks(entry)); };
  EXPECT_EQ(tile(1), (Colors{red, green, blue, white}));
  EXPECT_EQ(tile(0x80000001), (Colors{green, red, white, blue}));
  EXPECT_EQ(tile(0x40000001), (Colors{blue, white, red, green}));
  EXPECT_EQ(tile(0x20000001), (Colors{red, blue, green, white}));
  EXPECT_EQ(tile(0), Colors(4, transparent));
  EXPECT_EQ(tile(7), Colors(4, transparent));
}

/// Red, green, blue, and a link back to green.
std::vector<std::uint8_t> tagged_file(int count, const std::string& tags) {
  return ase::file(
      {}, {ase::frame({ase::layer(), ase::chunk(0x2018, ase::words({count}) + ase::zeros(8) + tags),
                       ase::row({}, {red})},
                      250),
           ase::frame({ase::row({}, {green})}, 0), ase::frame({ase::row({}, {blue})}),
           ase::frame({ase::cel({}, 1, ase::words({1}))})});
}

Colors pose_colors(const Animation& animation) {
  Colors colors;
  for (const Pose& pose : animation.poses()) colors.push_back(pose.image.pixel(0, 0));
  return colors;
}

TEST(Aseprite, GivesAllFramesWhenThereAreNoTags) {
  const Animation all = load_animations(tagged_file(0, ""), "a.ase").at("");
  EXPECT_EQ(pose_colors(all), (Colors{red, green, blue, green}));
  EXPECT_DOUBLE_EQ(all.poses()[0].seconds, 0.25);
  EXPECT_DOUBLE_EQ(all.poses()[1].seconds, 0.07);
}

TEST(Aseprite, TurnsTagsIntoAnimations) {
  const auto clips = load_animations(
      tagged_file(5, ase::tag("walk", 1, 2, 0, 0) + ase::tag("fall", 0, 2, 1, 1) +
                         ase::tag("sway", 0, 2, 3, 0) + ase::tag("nod", 0, 2, 2, 2) +
                         ase::tag("walk", 0, 9, 0, 0)),
      "a.ase");
  ASSERT_EQ(clips.size(), 4);
  const auto expect = [&](const char* name, const Colors& colors, Playback playback) {
    EXPECT_EQ(pose_colors(clips.at(name)), colors) << name;
    EXPECT_EQ(clips.at(name).playback(), playback) << name;
  };
  expect("walk", {green, blue}, Playback::loop);
  expect("fall", {blue, green, red}, Playback::once);
  expect("sway", {blue, green, red}, Playback::ping_pong);
  expect("nod", {red, green, blue, green, red}, Playback::once);
}

TEST(Aseprite, RefusesEveryTruncation) {
  const std::vector<std::uint8_t> whole = tagged_file(1, ase::tag("walk", 1, 2, 0, 0));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_TRUE(fails_with(ErrorCode::bad_file, "a.ase: cannot be read as Aseprite: at byte",
                           [&] { load_animations({whole.data(), size}, "a.ase"); }));
  }
}

TEST(Aseprite, RefusesBrokenReferencesAndEndlessWork) {
  const auto refuses = [](ErrorCode code, const char* words, const std::string& cel) {
    return fails_with(code, words, [&] { flattened({}, {ase::layer(), cel}); });
  };
  EXPECT_TRUE(refuses(ErrorCode::bad_file, "layer does not exist", ase::row({1}, {red})));
  EXPECT_TRUE(refuses(ErrorCode::bad_file, "linked to one", ase::cel({}, 1, ase::words({0}))));
  EXPECT_TRUE(refuses(ErrorCode::bad_file, "pixels are broken",
                      ase::cel({}, 2, ase::words({9000, 9000}) + ase::packed("tiny"))));
  EXPECT_TRUE(
      refuses(ErrorCode::limit, "twice the limit", ase::cel({}, 2, ase::words({65535, 65535}))));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "4 frames",
                         [] { load_animations(tagged_file(0, ""), "a.ase", {.max_pixels = 3}); }));
}

}  // namespace
}  // namespace calque::test

#include <zlib.h>

#include <calque/image_file.hpp>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

// The parts of an Aseprite file, as strings of bytes.
namespace ase {

std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

std::string words(std::initializer_list<int> values) {
  std::string result;
  for (const int value : values) result += bytes({value, value >> 8});
  return result;
}

std::string dword(std::size_t value) {
  return words({static_cast<int>(value), static_cast<int>(value >> 16)});
}
std::string zeros(std::size_t count) { return std::string(count, '\0'); }
std::string text(const std::string& name) { return words({static_cast<int>(name.size())}) + name; }
std::string chunk(int type, const std::string& body) {
  return dword(body.size() + 6) + words({type}) + body;
}

std::string rgba(std::initializer_list<Color> colors) {
  std::string result;
  for (const Color c : colors) result += bytes({c.r, c.g, c.b, c.a});
  return result;
}

std::string packed(const std::string& plain) {
  uLongf size = compressBound(plain.size());
  std::string result = zeros(size);
  compress(reinterpret_cast<Bytef*>(result.data()), &size,
           reinterpret_cast<const Bytef*>(plain.data()), plain.size());
  return result.substr(0, size);
}

struct Layer {
  int flags = 1;
  int type = 0;
  int depth = 0;
  int blend = 0;
  int opacity = 255;
};

std::string layer(const Layer& l = {}) {
  return chunk(0x2004, words({l.flags, l.type, l.depth, 0, 0, l.blend, l.opacity, 0}) +
                           text("layer") + (l.type == 2 ? dword(0) : ""));
}

struct Cel {
  int layer = 0;
  int x = 0;
  int opacity = 255;
  int z_index = 0;
};

std::string cel(const Cel& c, int type, const std::string& body) {
  return chunk(0x2005, words({c.layer, c.x, 0}) + bytes({c.opacity}) + words({type, c.z_index}) +
                           zeros(5) + body);
}

/// One row of pixels.
std::string row(const Cel& c, std::initializer_list<Color> colors) {
  return cel(c, 2, words({static_cast<int>(colors.size()), 1}) + packed(rgba(colors)));
}

std::string tag(const std::string& name, int first, int last, int direction, int repeat) {
  return words({first, last}) + bytes({direction}) + words({repeat}) + zeros(10) + text(name);
}

std::string frame(const std::vector<std::string>& chunks, int milliseconds = 100) {
  std::string body = words({static_cast<int>(chunks.size()), milliseconds, 0}) + dword(0);
  for (const std::string& part : chunks) body += part;
  return chunk(0xF1FA, body);
}

struct Header {
  Size size = {1, 1};
  int depth = 32;
  int flags = 1;
};

std::vector<std::uint8_t> file(const Header& h, const std::vector<std::string>& frames) {
  std::string all = dword(0) + words({0xA5E0, static_cast<int>(frames.size()), h.size.width,
                                      h.size.height, h.depth, h.flags, 0, 70});
  all.resize(128);
  for (const std::string& part : frames) all += part;
  return {all.begin(), all.end()};
}

}  // namespace ase

using Colors = std::vector<Color>;

Colors flattened(const ase::Header& header, const std::vector<std::string>& chunks) {
  const Image image = load_image(ase::file(header, {ase::frame(chunks)}), "a.aseprite");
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

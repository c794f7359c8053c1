#include <calque/sprite_sheet.hpp>

#include "codec/aseprite_files.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

/// The numbers of the frames that an animation plays, as digits.
std::string played(const Animation& animation) {
  std::string digits;
  for (const Pose& pose : animation.poses()) digits += std::to_string(pose.frame);
  return digits;
}

enum Direction { forward, reverse, ping_pong, ping_pong_reverse };

/// The tag "a" of a sprite with six frames.
Animation tag_a(const std::vector<std::string>& tags) {
  std::vector frames(6, ase::frame({}));
  frames[0] = ase::frame({ase::tags(tags)});
  return load_animations(ase::file({}, frames), "a.ase").at("a");
}

TEST(NestedTags, RepeatInsideTheirOuterTag) {
  const auto clips = load_animations(CODEC_FILES "nested-tags.aseprite");
  EXPECT_EQ(played(clips.at("attack")), "01212123");
  EXPECT_EQ(clips.at("attack").playback(), Playback::loop);
  EXPECT_EQ(clips.at("attack").poses()[5].image.pixel(0, 0).r, 20);
  EXPECT_EQ(played(clips.at("spin")), "121212");
  EXPECT_EQ(played(tag_a({ase::tag("c", 2, 2, forward, 3), ase::tag("a", 0, 3, forward, 1),
                          ase::tag("b", 1, 2, forward, 2)})),
            "0122212223");
}

TEST(NestedTags, PlayInTheOrderOfAsepritesPlayer) {
  using ase::tag;
  EXPECT_EQ(played(tag_a({tag("a", 1, 5, forward, 1), tag("b", 2, 4, ping_pong, 3)})), "123432345");
  EXPECT_EQ(played(tag_a({tag("a", 0, 4, ping_pong, 2), tag("b", 1, 3, reverse, 2)})),
            "032132141231230");
  EXPECT_EQ(played(tag_a({tag("a", 1, 5, ping_pong_reverse, 2), tag("b", 3, 5, ping_pong, 2)})),
            "5434521234543");
  EXPECT_EQ(played(tag_a({tag("a", 1, 5, reverse, 1), tag("b", 3, 5, ping_pong_reverse, 2)})),
            "3454321");
  EXPECT_EQ(played(tag_a({tag("a", 0, 5, forward, 1), tag("b", 1, 3, forward, 2),
                          tag("c", 2, 4, forward, 2)})),
            "01231232342345");
  EXPECT_EQ(played(tag_a({tag("a", 0, 0, ping_pong, 3)})), "000");
}

TEST(NestedTags, PlayAnEndlessInnerTagOnceAndLoopAnEndlessOuterOne) {
  using ase::tag;
  EXPECT_EQ(played(tag_a({tag("a", 0, 3, forward, 0), tag("b", 1, 2, ping_pong, 0)})), "01213");
  const Animation sway = tag_a({tag("a", 0, 3, ping_pong, 0), tag("b", 1, 2, forward, 2)});
  EXPECT_EQ(played(sway), "0121232121");
  EXPECT_EQ(sway.playback(), Playback::loop);
}

TEST(NestedTags, MeetALimitWhenTheyMultiply) {
  EXPECT_TRUE(fails_with(ErrorCode::limit, "poses", [] {
    tag_a({ase::tag("a", 0, 3, forward, 65535), ase::tag("b", 1, 2, forward, 65535)});
  }));
}

std::string user_text(const std::string& text) {
  return ase::chunk(0x2020, ase::dword(1) + ase::text(text));
}

std::string user_properties(int count, const std::string& properties) {
  const std::string extensions = ase::dwords({9, 1}) + ase::text("private") + ase::words({1}) + "x";
  return ase::chunk(0x2020, ase::dword(6) + ase::rgba({blue}) + ase::dwords({0, 2}) + extensions +
                                ase::dwords({0, count}) + properties);
}

/// Three frames of 4 x 1 pixels.
SpriteSheet annotated_sprite() {
  const std::string hit =
      ase::chunk(0x2022, ase::dwords({2, 2, 0}) + ase::text("hit") +
                             ase::dwords({1, -1, 2, 3, 4, 5, -6, 2, 0, 0, 0, 0, 0, 0}));
  const std::string box = ase::chunk(
      0x2022, ase::dwords({1, 1, 0}) + ase::text("box") + ase::dwords({0, 1, 0, 3, 1, 1, 0, 1, 1}));
  return load_sprite_sheet(
      ase::file({{4, 1}},
                {ase::frame({user_text("sprite"),
                             ase::tags({ase::tag("run", 0, 2, forward, 0),
                                        ase::tag("rest", 0, 0, forward, 0)}),
                             user_text("fast"), user_text("slow"), ase::layer({.name = "feet"}),
                             user_text("layer"), hit, user_text("sharp"), box}),
                 ase::frame({ase::row({}, {red}), user_text("step")}),
                 ase::frame({ase::cel({}, 1, ase::words({1}))})}),
      "a.ase");
}

TEST(SpriteSheet, GivesEachSliceAsItIsInAFrame) {
  const SpriteSheet sheet = annotated_sprite();
  EXPECT_FALSE(sheet.slice("hit", 0));
  EXPECT_FALSE(sheet.slice("hit", 2));
  const auto hit = sheet.slice("hit", sheet.animation("run").pose_at(0.15).frame);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->bounds, (Rect{-1, 2, 3, 4}));
  EXPECT_EQ(hit->pivot, (Point{5, -6}));
  EXPECT_EQ(hit->user_data.text, "sharp");
  EXPECT_EQ(sheet.slices(1).size(), 2);

  const Panel panel = sheet.panel("box", 2);
  EXPECT_EQ(panel.source, (Rect{1, 0, 3, 1}));
  EXPECT_EQ(panel.center, (Rect{1, 0, 1, 1}));
  EXPECT_TRUE(
      fails_with(ErrorCode::out_of_range, "not wholly inside", [&] { sheet.panel("hit", 1); }));
}

TEST(SpriteSheet, GivesUserDataToWhatItFollows) {
  const SpriteSheet sheet = annotated_sprite();
  EXPECT_EQ(sheet.user_data().text, "sprite");
  EXPECT_EQ(sheet.tag_data("run").text, "fast");
  EXPECT_EQ(sheet.tag_data("rest").text, "slow");
  EXPECT_EQ(sheet.layer_data("feet").text, "layer");
  EXPECT_EQ(sheet.cel_data("feet", 0).text, "");
  EXPECT_EQ(sheet.cel_data("feet", 1).text, "step");
  EXPECT_EQ(sheet.cel_data("feet", 2).text, "step") << "a linked cel shares it";
}

TEST(SpriteSheet, ReadsTypedProperties) {
  const auto entry = [](const char* name, int type, const std::string& value) {
    return ase::text(name) + ase::words({type}) + value;
  };
  const std::string all =
      entry("on", 1, ase::bytes({1})) + entry("hp", 2, ase::bytes({-3})) +
      entry("big", 7, ase::dwords({-1})) + entry("fixed", 10, ase::dwords({0x18000})) +
      entry("float", 11, ase::dwords({0x3F000000})) + entry("at", 14, ase::dwords({4, -5})) +
      entry("list", 17, ase::dword(2) + ase::words({0, 4, 9, 13}) + ase::text("ten")) +
      entry("map", 18, ase::dword(1) + entry("id", 19, ase::zeros(16))) + entry("new", 99, "?");
  const SpriteSheet sheet =
      load_sprite_sheet(ase::file({}, {ase::frame({user_properties(10, all)})}), "a");
  const Properties& got = sheet.user_data().properties;
  EXPECT_EQ(sheet.user_data().color, blue);
  EXPECT_TRUE(got["on"].as_bool());
  EXPECT_EQ(got["hp"].as_int(), -3);
  EXPECT_EQ(got["big"].as_number(), 4294967295.0);
  EXPECT_EQ(got["fixed"].as_number(), 1.5);
  EXPECT_EQ(got["float"].as_number(), 0.5);
  EXPECT_EQ(got["at"]["y"].as_int(), -5);
  EXPECT_EQ(got["list"].to_string(), "[9, ten]");
  EXPECT_EQ(got["map"]["id"].as_string(), "00000000-0000-0000-0000-000000000000");
  EXPECT_FALSE(got["private"].has_value());
}

TEST(SpriteSheet, LeavesBrokenUserDataToThoseWhoAskForIt) {
  const auto file = ase::file({}, {ase::frame({user_properties(1, "")})});
  EXPECT_EQ(load_animations(file, "a.ase").size(), 1);
  EXPECT_TRUE(
      fails_with(ErrorCode::bad_file, "at byte", [&] { load_sprite_sheet(file, "a.ase"); }));
}

TEST(SpriteSheet, NamesWhatItHasWhenAskedForSomethingElse) {
  SpriteSheet sheet = annotated_sprite();
  const SpriteSheet taken = static_cast<SpriteSheet&&>(sheet);
  const auto refuses = [](const char* words, auto action) {
    return fails_with(ErrorCode::out_of_range, words, action);
  };
  EXPECT_TRUE(refuses("rest", [&] { sheet.animation("fly"); }));
  EXPECT_TRUE(refuses("feet", [&] { taken.cel_data("hands", 0); }));
  EXPECT_TRUE(refuses("box", [&] { sheet.panel("bx"); }));
  EXPECT_TRUE(refuses("no frame 3", [&] { sheet.slices(3); }));
  EXPECT_TRUE(refuses("empty SpriteSheet", [] { SpriteSheet().tag_data("run"); }));
}

/// A folder with hero.png, whose two rows are red, green, blue and white, black, transparent.
class JsonSheet : public testing::Test {
 protected:
  JsonSheet() {
    constexpr Color colors[] = {red, green, blue, white, black, transparent};
    save_png(paint({3, 2}, [&](int x, int y) { return colors[y * 3 + x]; }), folder / "hero.png");
  }

  SpriteSheet load(const std::string& json, const LoadImageOptions& options = {}) const {
    return load_sprite_sheet(folder.write("hero.json", json), options);
  }

  /// A member of "frames" that is one pixel of the top row.
  static std::string pixel(const std::string& name, int x,
                           const std::string& more = R"(, "duration": 50)") {
    return '"' + name + R"(": {"frame": {"x": )" + std::to_string(x) +
           R"(, "y": 0, "w": 1, "h": 1})" + more + "}";
  }

  static std::string sheet_of(const std::vector<std::string>& frames,
                              const std::string& meta = "") {
    std::string json = R"({"frames": {)";
    for (const std::string& frame : frames)
      json += (&frame == frames.data() ? "" : ",\r\n") + frame;
    return json + R"(}, "meta": {)" + meta + "}}";
  }

  static std::vector<Color> colors_of(const Pose& pose) {
    std::vector<Color> colors;
    for (int y = pose.source.y; y < pose.source.bottom(); ++y) {
      for (int x = pose.source.x; x < pose.source.right(); ++x)
        colors.push_back(pose.image.pixel(x, y));
    }
    return colors;
  }

  Scratch folder;
};

TEST_F(JsonSheet, PutsTrimmedFramesBackOnTheirCanvas) {
  const Animation walk = load_animations(CODEC_FILES "hero.json").at("walk");
  const Image packed = load_image(CODEC_FILES "hero.png");
  ASSERT_EQ(walk.poses().size(), 2);
  for (const Pose& pose : walk.poses()) {
    EXPECT_EQ(pose.seconds, 0.14);
    EXPECT_EQ(pose.source, (Rect{0, 0, 8, 8}));
    EXPECT_EQ(count_pixels(pose.image, transparent), 48);
    EXPECT_TRUE(same_picture(crop(pose.image, {1 + 2 * pose.frame, 4, 4, 4}),
                             crop(packed, {4 * pose.frame, 0, 4, 4})));
  }
}

TEST_F(JsonSheet, KeepsTheOrderOfAHashAndReadsItsMeta) {
  const SpriteSheet sheet =
      load("\xEF\xBB\xBF" + sheet_of({pixel("9", 0), pixel("10", 1), pixel("11", 2)}, R"(
    "image": "C:\\art\\hero.png",
    "frameTags": [{"name": "nod", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2",
                   "color": "#ff000080", "data": "yes", "properties": {"damage": 3}}],
    "layers": [{"name": "all"}, {"name": "feet", "group": "all", "opacity": 255, "cels": [{"frame": 1, "data": "step"}]}],
    "slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 2, "y": 3}}]}])"));
  EXPECT_EQ(played(sheet.animation("nod")), "21012");
  EXPECT_EQ(colors_of(sheet.frame("10")), std::vector{green});
  EXPECT_EQ(sheet.frames()[1].seconds, 0.05);
  EXPECT_EQ(sheet.tag_data("nod").color, (Color{255, 0, 0, 128}));
  EXPECT_EQ(sheet.tag_data("nod").properties["damage"].as_int(), 3);
  EXPECT_EQ(sheet.cel_data("all/feet", 1).text, "step");
  EXPECT_TRUE(sheet.slices(0).empty());
  EXPECT_EQ(sheet.slice("hit", 2).value().pivot, (Point{2, 3}));
  EXPECT_EQ(sheet.panel("hit", 2).source, (Rect{2, 0, 1, 1}));
}

TEST_F(JsonSheet, TurnsRotatedFramesUpright) {
  const SpriteSheet sheet = load(R"({"textures": [{"image": "hero.png", "frames": [
    {"filename": "whole", "rotated": true, "frame": {"x": 0, "y": 0, "w": 2, "h": 3}},
    {"filename": "trimmed", "rotated": true, "frame": {"x": 0, "y": 0, "w": 1, "h": 2},
     "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 2}, "sourceSize": {"w": 2, "h": 2},
     "pivot": {"x": 0.25, "y": 1}, "borders": {"left": 1, "top": 0, "right": 0, "bottom": 1}}]}]})");
  EXPECT_EQ(colors_of(sheet.frame("whole")),
            (std::vector{blue, transparent, green, black, red, white}));
  EXPECT_EQ(colors_of(sheet.frame("trimmed")), (std::vector{transparent, green, transparent, red}));
  EXPECT_FALSE(sheet.slice("frame", 0));
  EXPECT_EQ(sheet.slice("frame", 1).value().pivot, (Point{0.5, 2}));
  EXPECT_EQ(sheet.panel("frame", 1).center, (Rect{1, 0, 1, 1}));
}

TEST_F(JsonSheet, LeavesOutAsepritesInnerPadding) {
  save_png(paint({3, 3}, [](int x, int y) { return x == 1 && y == 1 ? red : transparent; }),
           folder / "hero.png");
  const SpriteSheet sheet = load(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3},
     "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}]})");
  EXPECT_EQ(colors_of(sheet.animation("").pose_at(0)), std::vector{red});
}

TEST_F(JsonSheet, MakesTexturePackersAnimationsFromListsOrNames) {
  const std::string json =
      sheet_of({pixel("walk_10.png", 0, ""), pixel("walk_9.png", 1, ""), pixel("idle.png", 2, "")});
  const SpriteSheet by_names = load(json);
  EXPECT_EQ(played(by_names.animation("walk")), "10");
  EXPECT_EQ(played(by_names.animation("idle")), "2");
  EXPECT_EQ(played(by_names.animation("")), "012");
  const SpriteSheet listed =
      load(R"({"animations": {"go": ["idle.png", "walk_10.png"]},)" + json.substr(1));
  EXPECT_EQ(played(listed.animation("go")), "20");
  EXPECT_EQ(listed.animations().size(), 1);
}

TEST_F(JsonSheet, StacksSplitLayers) {
  const std::string json = sheet_of(
      {pixel("hero (body) 0.ase", 0), pixel("hero (body) 1.ase", 1), pixel("hero (hat) 0.ase", 2),
       pixel("hero (hat) 1.ase", 2)},
      R"("layers": [{"name": "body", "opacity": 255}, {"name": "hat", "opacity": 255, "blendMode": "addition"}])");
  EXPECT_EQ(colors_of(load(json).frames()[1]), (std::vector<Color>{{0, 255, 255}}));
  EXPECT_EQ(colors_of(load(json, {.layers = {"body"}}).frames()[1]), std::vector{green});
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "Split Layers",
                         [&] { load(sheet_of({pixel("0", 0)}), {.layers = {"hat"}}); }));
}

TEST_F(JsonSheet, NumbersTheFramesOfOneExportedTagAsTheSpriteDoes) {
  const SpriteSheet sheet = load(sheet_of(
      {pixel("hero #run 0.aseprite", 0), pixel("hero #run 1.aseprite", 1)},
      R"("frameTags": [{"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 2, "to": 3}])"));
  EXPECT_EQ(sheet.animations().size(), 1);
  EXPECT_EQ(played(sheet.animation("run")), "23");
  EXPECT_EQ(colors_of(sheet.frames()[3]), std::vector{green});
}

TEST_F(JsonSheet, SaysWhatIsWrongAndWhere) {
  const auto refuses = [&](const char* words, const std::string& json,
                           ErrorCode code = ErrorCode::bad_file) {
    return fails_with(code, words, [&] { load(json); });
  };
  const std::string two_frames = R"("frameTags": [{"name": "a", "from": 0, "to": 1}])";
  EXPECT_TRUE(refuses("on line 2", "{\"frames\":\n [1,,2]}"));
  EXPECT_TRUE(refuses("broken or cut short", ""));
  EXPECT_TRUE(refuses("Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n"));
  EXPECT_TRUE(refuses("the JSON has no", R"({"tiledversion": "1.10"})"));
  EXPECT_TRUE(refuses("has no frames", sheet_of({})));
  EXPECT_TRUE(refuses("frames[0] must be an object", R"({"frames": [3]})"));
  EXPECT_TRUE(refuses("not inside the picture", sheet_of({pixel("a", 3)})));
  EXPECT_TRUE(refuses("only 1 frames", sheet_of({pixel("a", 0)}, two_frames)));
  EXPECT_TRUE(
      refuses("have gaps", sheet_of({pixel("a 0.ase", 0), pixel("a 2.ase", 0)}, two_frames)));
  EXPECT_TRUE(refuses("(the picture of", sheet_of({pixel("a", 0)}, R"("image": "none.png")"),
                      ErrorCode::io));
  EXPECT_TRUE(refuses("over the limit",
                      sheet_of({pixel("a", 0, R"(, "sourceSize": {"w": 60000, "h": 60000})")}),
                      ErrorCode::limit));
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "load the JSON",
                         [&] { load_animations(folder / "hero.png"); }));
}

TEST_F(JsonSheet, OpensNoFileWhenGivenBytes) {
  const std::string json = sheet_of({pixel("a", 2)}, R"("image": "art/hero.png")");
  const std::vector<std::uint8_t> bytes(json.begin(), json.end());
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "another file",
                         [&] { load_animations(bytes, "a.json"); }));
  const SpriteSheet sheet =
      load_sprite_sheet(bytes, "pack/a.json", {}, [&](const std::string& path) {
        EXPECT_EQ(path, "pack/art/hero.png");
        const std::string png = folder.read("hero.png");
        return std::vector<std::uint8_t>(png.begin(), png.end());
      });
  EXPECT_EQ(colors_of(sheet.frames()[0]), std::vector{blue});
}

}  // namespace
}  // namespace calque::test

#include <gtest/gtest.h>
#include <imgui.h>

#include <array>
#include <calque/cpu_renderer.hpp>
#include <calque/imgui.hpp>
#include <cmath>
#include <stdexcept>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// A headless Gui whose widgets lie in a bare window at the top left.
class DearImGuiTest : public testing::Test {
 protected:
  explicit DearImGuiTest(const GuiOptions& options = {.size = {200, 100},
                                                      .backend = Backend::cpu,
                                                      .headless = true,
                                                      .text_input = false})
      : gui(options) {}

  /// Until it has had this many more updates.
  void run_for(int updates) {
    const auto update = [&](const Tick& tick) {
      --updates;
      imgui.update(gui, tick, [&] {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({120, 80});
        ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration);
        widgets();
        ImGui::End();
      });
      if (updates <= 0) gui.request_close();
    };
    run(gui, {}, update, [&](Frame&, double) { imgui.draw(gui); });
    gui.cancel_close();
  }

  void tap(Control control) {
    gui.input().post_control(control, 1);
    gui.input().post_control(control, 0);
  }

  void click(Point at) {
    gui.input().post_mouse_position(at);
    run_for(2);
    tap(MouseButton::left);
    run_for(3);
  }

  Gui gui;
  DearImGui imgui;
  std::function<void()> widgets = [] {};
};

class DearImGuiOverCanvas : public DearImGuiTest {
 protected:
  DearImGuiOverCanvas()
      : DearImGuiTest(
            {.size = {200, 100}, .backend = Backend::cpu, .canvas = {40, 25}, .headless = true}) {}
};

TEST_F(DearImGuiTest, DrawsShapesTextAndImagesWithinTheirClip) {
  widgets = [&] {
    ImGui::Image(imgui.texture(plain({2, 2}, green)), {10, 10});
    ImGui::TextColored({0, 0, 1, 1}, "Hello");
    ImGui::GetWindowDrawList()->AddRectFilled({60, 50}, {500, 60}, IM_COL32(255, 0, 0, 255));
  };
  run_for(3);
  const Image picture = gui.screenshot();
  EXPECT_EQ(count_pixels(picture, green), 100);
  EXPECT_GT(count_pixels(picture, blue), 40);
  EXPECT_EQ(picture.pixel(100, 55), red);
  EXPECT_EQ(picture.pixel(130, 55), black);
}

TEST_F(DearImGuiTest, CountsEveryClickEvenWhilePaused) {
  int clicks = 0;
  widgets = [&] { clicks += ImGui::Button("Go", {60, 30}) ? 1 : 0; };
  gui.loop().set_paused(true);
  click({20, 20});
  EXPECT_EQ(clicks, 1);
  EXPECT_TRUE(imgui.wants_mouse());
  tap(MouseButton::left);
  tap(MouseButton::left);
  run_for(6);
  EXPECT_EQ(clicks, 3);
  click({150, 20});
  EXPECT_EQ(clicks, 3);
  EXPECT_FALSE(imgui.wants_mouse());
}

TEST_F(DearImGuiTest, EditsTextWithTheKeysAndTheClipboard) {
  std::array<char, 32> name{};
  widgets = [&] { ImGui::InputText("##name", name.data(), name.size()); };
  click({20, 15});
  EXPECT_TRUE(imgui.wants_keyboard() && gui.text_input());
  gui.input().post_text("Zoëy");
  run_for(2);
  tap(Key::backspace);
  run_for(2);
  gui.set_clipboard("!");
  gui.input().post_control(Key::left_control, 1);
  tap(Key::v);
  run_for(2);
  EXPECT_STREQ(name.data(), "Zoë!");
  click({150, 90});
  EXPECT_FALSE(imgui.wants_keyboard() || gui.text_input());
}

TEST_F(DearImGuiOverCanvas, CountsInTheWindowsPixels) {
  bool checked = false;
  widgets = [&] {
    ImGui::SetCursorScreenPos({60, 40});
    ImGui::Checkbox("##box", &checked);
    EXPECT_EQ(ImGui::GetIO().DisplaySize.x, 200);
  };
  click({12, 12});  // the canvas is enlarged 4 times, after a bar of 20 pixels
  EXPECT_TRUE(checked);
}

TEST_F(DearImGuiTest, DrawsOnAnyFrameWithinItsClipWhateverItsCamera) {
  imgui.update(gui.input(), {50, 50}, {}, [] {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({-1e30F, 0}, {1e30F, 10}, IM_COL32_WHITE);
    list.AddRectFilled({NAN, NAN}, {NAN, 0}, IM_COL32_WHITE);
  });
  Frame frame({50, 50});
  frame.set_camera({.zoom = 3});
  frame.set_clip({0, 0, 20, 50});
  imgui.draw(frame);
  EXPECT_EQ(count_pixels(CpuRenderer().render(frame), white), 200);
  EXPECT_EQ(frame.camera().zoom, 3);
  EXPECT_EQ(frame.clip(), (Rect{0, 0, 20, 50}));
}

TEST_F(DearImGuiTest, ReportsMistakesAndGoesOn) {
  const auto update = [&](const std::function<void()>& calls) { imgui.update(gui, {}, calls); };
  EXPECT_TRUE(
      fails_with(ErrorCode::wrong_state, "Begin", [&] { update([] { ImGui::Begin("open"); }); }));
  EXPECT_THROW(update([] {
                 ImGui::Begin("open");
                 throw std::logic_error("the game's own");
               }),
               std::logic_error);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "texture", [&] {
    update([&] { ImGui::GetForegroundDrawList()->AddImage(this, {0, 0}, {9, 9}); });
  }));
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "inside", [&] { imgui.texture({}); }));
  run_for(3);
  EXPECT_NE(gui.screenshot().pixel(50, 50), black);
}

/// As docs/imgui.md shows it.
void play_with_a_slider(Gui& gui, float& speed, const std::function<void()>& shoot) {
  DearImGui imgui;
  const auto update = [&](const Tick& tick) {
    imgui.update(gui, tick, [&] { ImGui::SliderFloat("speed", &speed, 0, 9); });
    if (!imgui.wants_mouse() && gui.mouse().pressed(MouseButton::left)) shoot();
  };
  run(gui, {}, update, [&](Frame&, double) { imgui.draw(gui); });
}

TEST_F(DearImGuiTest, LeavesAClickBesideItsWindowsToTheGame) {
  float speed = 1;
  int shots = 0;
  gui.input().post_mouse_position({2, 2});
  tap(MouseButton::left);
  play_with_a_slider(gui, speed, [&] {
    ++shots;
    gui.request_close();
  });
  EXPECT_EQ(shots, 1);
}

}  // namespace
}  // namespace calque::test

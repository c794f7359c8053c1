// In the browser, the window is the page's canvas.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/fail.hpp"
#include "gui/browser/page.hpp"
#include "loop/recording.hpp"

namespace calque {

using namespace detail;

namespace {

bool page_in_use = false;

std::string_view take_line(std::string_view& lines) {
  const std::string_view line = lines.substr(0, lines.find('\n'));
  lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  return line;
}

class PageDisplay final : public Display {
 public:
  explicit PageDisplay(const GuiOptions& options)
      : presenter_(create_page_presenter(options)), text_input_(options.text_input) {
    calque_input_start();
    calque_input_set_text_input(text_input_, false);
    calque_page_set_title(options.title.c_str());
    if (options.fullscreen) calque_page_set_fullscreen(true);
    page_in_use = true;
  }
  PageDisplay(const PageDisplay&) = delete;
  PageDisplay& operator=(const PageDisplay&) = delete;
  ~PageDisplay() override {
    calque_page_set_mouse_captured(false);
    calque_page_set_cursor_visible(true);
    calque_input_stop();
    page_in_use = false;
  }

  WindowNews poll(const WindowWishes& wishes) override {
    grant(wishes);
    WindowNews news;
    const std::string events = take_page_text(calque_input_take_events());
    for (std::string_view lines = events; !lines.empty();) {
      news.events.push_back(parse_event(take_line(lines)));
    }
    news.keyboard_layout_changed = calque_input_take_layout_change();
    const Size pixels = measure_page().pixels;
    news.needs_picture = calque_screen_take_loss() || pixels != pixels_;
    pixels_ = pixels;
    if (news.needs_picture) presenter_->forget_picture();
    return news;
  }

  WindowState state() const override {
    WindowState window = measure_page();
    window.visible = calque_page_is_visible();
    window.fullscreen = calque_page_is_fullscreen();
    return window;
  }

  Presenter& presenter() override { return *presenter_; }

  /// The new presenter takes a new canvas, to which the input must listen instead.
  void switch_to_cpu() override {
    presenter_ = create_page_presenter({.backend = Backend::cpu});
    calque_input_stop();
    calque_input_start();
    calque_input_set_text_input(text_input_, false);
  }

  std::string clipboard() override { return take_page_text(calque_input_clipboard()); }

  KeyLabels key_labels() const override {
    KeyLabels labels;
    const std::string text = take_page_text(calque_input_key_labels());
    for (std::string_view lines = text; !lines.empty();) {
      const Key key = Control::from_text(take_line(lines)).value().key().value();
      labels[key] = take_line(lines);
    }
    return labels;
  }

  bool sets_the_pace() const override { return true; }
  void wait_for_refresh() override { calque_page_wait_for_refresh(); }

  Clock clock() override {
    return {calque_page_seconds, [](double deadline) {
              while (calque_page_seconds() < deadline) calque_page_wait_for_refresh();
            }};
  }

 private:
  /// The page decides the size, and always waits for the display.
  void grant(const WindowWishes& wishes) {
    if (wishes.title) calque_page_set_title(wishes.title->c_str());
    if (wishes.fullscreen) calque_page_set_fullscreen(*wishes.fullscreen);
    if (const std::optional<Image>& icon = wishes.icon) {
      calque_page_set_icon(icon->to_rgba().data(), icon->width(), icon->height());
    }
    if (wishes.cursor && wishes.cursor != cursor_) {
      cursor_ = *wishes.cursor;
      const auto& [image, hot_spot] = cursor_;
      calque_page_set_cursor(image.to_rgba().data(), image.width(), image.height(),
                             hot_spot.x.floor(), hot_spot.y.floor());
    }
    if (wishes.cursor_visible) calque_page_set_cursor_visible(*wishes.cursor_visible);
    if (wishes.mouse_captured) calque_page_set_mouse_captured(*wishes.mouse_captured);
    text_input_ = wishes.text_input.value_or(text_input_);
    if (wishes.text_input) calque_input_set_text_input(*wishes.text_input, true);
    if (const std::optional<Rect>& area = wishes.text_input_area) {
      calque_input_place_text_field(area->x, area->y, area->width, area->height);
    }
    if (wishes.clipboard) calque_input_set_clipboard(wishes.clipboard->c_str());
    for (const auto& [gamepad, rumble] : wishes.rumbles) {
      calque_gamepads_rumble(gamepad, rumble.heavy, rumble.light, rumble.seconds);
    }
  }

  std::unique_ptr<Presenter> presenter_;
  bool text_input_;
  Size pixels_;
  CursorPicture cursor_;
};

}  // namespace

std::string detail::take_page_text(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, std::free);
  return text;
}

WindowState detail::measure_page() {
  std::array<std::int32_t, 4> sides{};
  calque_page_measure(sides.data());
  return {{std::min(sides[0], max_window_side), std::min(sides[1], max_window_side)},
          {sides[2], sides[3]}};
}

std::unique_ptr<Display> detail::open_window(const GuiOptions& options) {
  if (page_in_use) fail(ErrorCode::wrong_state, "only one Gui at a time may have a window");
  if (!calque_page_exists()) throw NoDisplay("there is no page with a Module.canvas to draw on");
  return std::make_unique<PageDisplay>(options);
}

std::filesystem::path program_folder() { return "/game"; }

}  // namespace calque

#pragma once

#include <cstdint>
#include <memory>

#include "gui/display.hpp"

// The functions of the scripts in this folder. Text that one returns is the caller's to free.
extern "C" {

// page.js
bool calque_page_exists();
double calque_page_seconds();
void calque_page_wait_for_refresh();
/// The canvas's size in device pixels, then in CSS pixels.
void calque_page_measure(std::int32_t sides[4]);
bool calque_page_is_visible();
bool calque_page_is_fullscreen();
void calque_page_set_fullscreen(bool fullscreen);
void calque_page_set_title(const char* title);
void calque_page_set_icon(const std::uint8_t* rgba, int width, int height);
/// With no pixels, the browser's own.
void calque_page_set_cursor(const std::uint8_t* rgba, int width, int height, int x, int y);
void calque_page_set_cursor_visible(bool visible);
void calque_page_set_mouse_captured(bool captured);

// input.js
void calque_input_start();
void calque_input_stop();
/// What happened since the last call, as a recording spells it, with one event a line.
char* calque_input_take_events();
bool calque_input_take_layout_change();
/// For each key: a line with its name, such as "key.w", and a line with its label.
char* calque_input_key_labels();
/// `for_field` also brings up a touch screen's keyboard.
void calque_input_set_text_input(bool on, bool for_field);
void calque_input_place_text_field(int x, int y, int width, int height);
char* calque_input_clipboard();
void calque_input_set_clipboard(const char* text);

// gamepads.js
void calque_gamepads_rumble(int number, double heavy, double light, double seconds);

// screen.js
/// Whether the canvas has lost its picture since the last call.
bool calque_screen_take_loss();
void calque_screen_resize(int width, int height);
bool calque_screen_open_2d();
/// Shows the part (x, y, width, height) of a frame, all of which lies at `place` in the canvas.
void calque_screen_show_pixels(const std::uint32_t* rgba, const calque::Size* frame,
                               const calque::Rect* part, const calque::Rect* place);
void calque_screen_clear();
/// GL_RENDERER of the driver behind WebGL 2. Empty if there is none.
char* calque_screen_webgl_driver();
/// Returns a handle of Emscripten's, or 0.
std::intptr_t calque_screen_open_webgl();
/// How many times the WebGL context was restored, or -1 while it is lost.
int calque_screen_webgl_generation();
}

namespace calque::detail {

/// Takes over text that a script returned.
std::string take_page_text(char* text);

/// The canvas's size, and no more of the window's state.
WindowState measure_page();

/// With `Backend::automatic`, WebGL if it starts on a hardware driver.
std::unique_ptr<Presenter> create_page_presenter(const GuiOptions& options);

}  // namespace calque::detail

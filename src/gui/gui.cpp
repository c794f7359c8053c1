#include <algorithm>
#include <calque/image_file.hpp>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "gui/gui_core.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr int max_cursor_side = 128;  // browsers show no larger one
constexpr int max_icon_side = 1024;

GuiCore& core_of(const Gui& gui) {
  if (!Access::data(gui)) fail(ErrorCode::wrong_state, "this Gui was moved from");
  return *Access::data(gui);
}

template <class Value>
void wish_for(Gui& gui, std::optional<Value> WindowWishes::* field, const Value& value) {
  core_of(gui).window().wish([&](WindowWishes& wishes) { wishes.*field = value; });
}

void require_side_at_most(const Image& image, int side, const char* what) {
  if (std::max(image.width(), image.height()) <= side) return;
  fail(ErrorCode::limit, "{} of {} x {} pixels is over the limit of {} a side", what, image.width(),
       image.height(), side);
}

}  // namespace

Gui::Gui(const GuiOptions& options) : data_(std::make_unique<GuiCore>(set_up_gui(options))) {}
Gui::Gui(Gui&& other) noexcept = default;
Gui& Gui::operator=(Gui&& other) noexcept = default;
Gui::~Gui() = default;

SpriteLayer Gui::create_layer() const { return {}; }

Image Gui::create_image(const std::filesystem::path& file) const { return load_image(file); }

bool Gui::closing_requested() { return core_of(*this).closing_requested(); }

void Gui::request_close() { core_of(*this).set_closing(true); }

void Gui::cancel_close() { core_of(*this).set_closing(false); }

bool Gui::begin_paint() { return core_of(*this).begin_paint(); }

Frame& Gui::frame() { return core_of(*this).painting("frame").frame(); }

void Gui::draw_image(const Image& image, Point position, const DrawOptions& options) {
  core_of(*this).painting("draw_image").frame().draw_image(image, position, options);
}

void Gui::draw_layer(const SpriteLayer& layer, const DrawOptions& options) {
  core_of(*this).painting("draw_layer").frame().draw(layer, options);
}

void Gui::draw_layer(const TileLayer& layer, const DrawOptions& options) {
  core_of(*this).painting("draw_layer").frame().draw(layer, options);
}

void Gui::end_paint() { core_of(*this).end_paint(); }

bool Gui::step(const LoopOptions& options, const UpdateFunction& update,
               const RenderFunction& render) {
  return core_of(*this).step(options, update, render);
}

Frame& Gui::smooth_layer(const Camera& camera, Parallax parallax) {
  return core_of(*this).painting("smooth_layer").add_smooth_layer(camera, parallax);
}

Frame& Gui::hud() { return core_of(*this).painting("hud").hud(); }

Camera Gui::hud_camera() const { return core_of(*this).hud_camera(); }

Point Gui::to_hud(Point position) const { return core_of(*this).layout().to_window(position); }

Point Gui::from_hud(Point position) const { return core_of(*this).layout().to_frame(position); }

void Gui::set_fit(GuiOptions::Fit fit) { core_of(*this).window().set_fit(fit); }

GuiOptions::Fit Gui::fit() const { return core_of(*this).window().fit(); }

Input& Gui::input() { return loop().input(); }

const Input& Gui::input() const { return loop().input(); }

const Keyboard& Gui::keyboard() const { return input().keyboard(); }

const Mouse& Gui::mouse() const { return input().mouse(); }

Loop& Gui::loop() { return core_of(*this).loop(); }

const Loop& Gui::loop() const { return core_of(*this).loop(); }

Size Gui::size() const { return core_of(*this).layout().frame; }

Size Gui::window_size() const { return core_of(*this).layout().window; }

double Gui::display_scale() const { return core_of(*this).display_scale(); }

void Gui::set_window_size(Size size) {
  require_window_size(size, "a window");
  wish_for(*this, &WindowWishes::pixels, size);
}

void Gui::set_title(const std::string& title) { wish_for(*this, &WindowWishes::title, title); }

void Gui::set_fullscreen(bool fullscreen) {
  wish_for(*this, &WindowWishes::fullscreen, fullscreen);
}

bool Gui::fullscreen() const { return core_of(*this).fullscreen(); }

void Gui::set_vsync(bool vsync) { core_of(*this).set_vsync(vsync); }

bool Gui::vsync() const { return core_of(*this).vsync(); }

void Gui::set_icon(const Image& icon) {
  if (icon.empty()) fail(ErrorCode::invalid_argument, "the icon has no pixels");
  require_side_at_most(icon, max_icon_side, "an icon");
  wish_for(*this, &WindowWishes::icon, icon);
}

void Gui::set_cursor(const Image& image, Point hot_spot) {
  require_side_at_most(image, max_cursor_side, "a cursor");
  if (!image.empty() && !Box{0, 0, image.width(), image.height()}.contains(hot_spot)) {
    fail(ErrorCode::out_of_range, "the hot spot ({}, {}) is outside the cursor of {} x {} pixels",
         hot_spot.x.pixels(), hot_spot.y.pixels(), image.width(), image.height());
  }
  wish_for(*this, &WindowWishes::cursor, {image, hot_spot});
}

void Gui::set_cursor_visible(bool visible) {
  core_of(*this).cursor_visible = visible;
  wish_for(*this, &WindowWishes::cursor_visible, visible);
}

bool Gui::cursor_visible() const { return core_of(*this).cursor_visible; }

void Gui::set_mouse_captured(bool captured) {
  core_of(*this).mouse_captured = captured;
  wish_for(*this, &WindowWishes::mouse_captured, captured);
}

bool Gui::mouse_captured() const { return core_of(*this).mouse_captured; }

void Gui::set_text_input(bool on) {
  core_of(*this).text_input = on;
  wish_for(*this, &WindowWishes::text_input, on);
}

bool Gui::text_input() const { return core_of(*this).text_input; }

void Gui::set_text_input_area(const Box& area) {
  require_within(area.position(), layer_bits, "the text input area");
  require_extent({area.width, area.height}, "the text input area");
  wish_for(*this, &WindowWishes::text_input_area, core_of(*this).window().in_units(area));
}

std::string Gui::clipboard() {
  GuiCore& core = core_of(*this);
  return core.steps().ask("clipboard", [&] { return core.window().clipboard(); });
}

void Gui::set_clipboard(std::string_view utf8) {
  wish_for(*this, &WindowWishes::clipboard, std::string(utf8));
}

std::string Gui::name_of(Control control) {
  GuiCore& core = core_of(*this);
  std::string name = control.name();
  if (!control.key() || name.empty()) return name;
  return core.steps().ask(control.to_text(), [&] {
    const std::string label = core.window().label_of(*control.key());
    return label.empty() ? name : label;
  });
}

void Gui::rumble(int gamepad, double heavy, double light, double seconds) {
  require_gamepad(gamepad);
  if (std::isnan(heavy) || std::isnan(light) || std::isnan(seconds)) {
    fail(ErrorCode::invalid_argument, "a rumble's strength or length is NaN");
  }
  constexpr double longest = 60;
  const Rumble rumble{std::clamp(heavy, 0.0, 1.0), std::clamp(light, 0.0, 1.0),
                      std::clamp(seconds, 0.0, longest)};
  core_of(*this).window().wish([&](WindowWishes& wishes) { wishes.rumbles[gamepad] = rumble; });
}

void* Gui::native_window() const { return core_of(*this).display("native_window").native_window(); }

void Gui::on_native_event(std::function<bool(const void* event)> hook) {
  core_of(*this).display("on_native_event").on_native_event = std::move(hook);
}

void Gui::on_before_present(std::function<void(Size window)> hook) {
  if (hook && backend() != Backend::opengl) {
    fail(ErrorCode::unavailable,
         "on_before_present needs the OpenGL back end, and this Gui has the CPU's");
  }
  core_of(*this).display("on_before_present").presenter().before_present = std::move(hook);
}

void* Gui::gl_function(const char* name) const {
  return core_of(*this).display("gl_function").presenter().gl_function(name);
}

Backend Gui::backend() const { return core_of(*this).window().backend(); }

RenderStats Gui::render_stats() const { return core_of(*this).window().render_stats(); }

Image Gui::screenshot() { return core_of(*this).screenshot(); }

void run(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
         const RenderFunction& render) {
  core_of(gui).run(options, update, render);
}

void run_threaded(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
                  const RenderFunction& render, const OverlayFunction& overlay) {
  core_of(gui).run_threaded(options, update, render, overlay);
}

}  // namespace calque

#include <calque/image_file.hpp>

#include "gui/gui_core.hpp"

namespace calque {

using namespace detail;

Gui::Gui(const GuiOptions& options) : data_(std::make_unique<GuiCore>(set_up_gui(options))) {}
Gui::Gui(Gui&& other) noexcept = default;
Gui& Gui::operator=(Gui&& other) noexcept = default;
Gui::~Gui() = default;

SpriteLayer Gui::create_layer() const { return {}; }

Image Gui::create_image(const std::filesystem::path& file) const { return load_image(file); }

bool Gui::closing_requested() { return data_->closing_requested(); }

void Gui::request_close() { data_->set_closing(true); }

void Gui::cancel_close() { data_->set_closing(false); }

bool Gui::begin_paint() { return data_->begin_paint(); }

Frame& Gui::frame() { return data_->frame("frame"); }

void Gui::draw_image(const Image& image, Point position, const DrawOptions& options) {
  data_->frame("draw_image").draw_image(image, position, options);
}

void Gui::draw_layer(const SpriteLayer& layer, const DrawOptions& options) {
  data_->frame("draw_layer").draw(layer, options);
}

void Gui::draw_layer(const TileLayer& layer, const DrawOptions& options) {
  data_->frame("draw_layer").draw(layer, options);
}

void Gui::end_paint() { data_->end_paint(); }

Input& Gui::input() { return loop().input(); }

const Input& Gui::input() const { return loop().input(); }

const Keyboard& Gui::keyboard() const { return input().keyboard(); }

const Mouse& Gui::mouse() const { return input().mouse(); }

Loop& Gui::loop() { return data_->loop(); }

const Loop& Gui::loop() const { return data_->loop(); }

Size Gui::size() const { return data_->frame_size(); }

double Gui::display_scale() const {
  const WindowState window = data_->window().state();
  return window.units.width > 0 ? static_cast<double>(window.pixels.width) / window.units.width : 1;
}

void Gui::set_window_size(Size size) {
  require_window_size(size, "a window");
  data_->window().set_size(size);
}

void Gui::set_title(const std::string& title) { data_->window().set_title(title); }

void Gui::set_fullscreen(bool fullscreen) { data_->window().set_fullscreen(fullscreen); }

bool Gui::fullscreen() const { return data_->window().fullscreen(); }

Backend Gui::backend() const { return data_->window().backend(); }

RenderStats Gui::render_stats() const { return data_->window().render_stats(); }

Image Gui::screenshot() { return data_->screenshot(); }

void run(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
         const RenderFunction& render) {
  Access::data(gui)->run(options, update, render);
}

void run_threaded(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
                  const RenderFunction& render, const OverlayFunction& overlay) {
  Access::data(gui)->run_threaded(options, update, render, overlay);
}

}  // namespace calque

#include "gui/window_link.hpp"

#include <utility>

#include "core/rects.hpp"
#include "gui/canvas.hpp"

namespace calque::detail {

WindowLink::WindowLink(std::unique_ptr<Display> display, Size canvas)
    : display_(std::move(display)),
      canvas_(canvas),
      backend_(display_->presenter().backend()),
      state_(display_->state()) {}

std::vector<Event> WindowLink::poll() {
  std::unique_lock lock(mutex_);
  const WindowWishes wishes = std::exchange(wishes_, {});
  state_.fullscreen = wishes.fullscreen.value_or(state_.fullscreen);
  lock.unlock();

  WindowNews news = display_->poll(wishes);
  const WindowState state = display_->state();
  const Size frame = whole(canvas_).empty() ? state.pixels : canvas_;
  for (Event& event : news.events) {
    if (auto* mouse = std::get_if<MouseMoved>(&event)) {
      mouse->position = canvas_pixel_under(mouse->position, frame, state);
    }
  }
  picture_lost_ |= news.needs_picture;

  lock.lock();
  state_ = state;
  close_requested_ |= news.close_requested;
  return std::move(news.events);
}

void WindowLink::present(const Frame& frame) {
  if (frame.size().width == 0 || frame.size().height == 0) return;
  Presenter& presenter = display_->presenter();
  presenter.present(frame);
  picture_lost_ = false;
  const std::lock_guard lock(mutex_);
  render_stats_ = presenter.stats();
}

WindowState WindowLink::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

RenderStats WindowLink::render_stats() const {
  const std::lock_guard lock(mutex_);
  return render_stats_;
}

bool WindowLink::take_close_request() {
  const std::lock_guard lock(mutex_);
  return std::exchange(close_requested_, false);
}

Image WindowLink::capture(const Frame& frame) {
  if (on_main_thread()) return display_->presenter().capture(frame);
  return CpuRenderer({.threads = 1}).render(frame);
}

void WindowLink::set_title(const std::string& title) {
  const std::lock_guard lock(mutex_);
  wishes_.title = title;
}

void WindowLink::set_size(Size pixels) {
  const std::lock_guard lock(mutex_);
  wishes_.pixels = pixels;
}

void WindowLink::set_fullscreen(bool fullscreen) {
  const std::lock_guard lock(mutex_);
  wishes_.fullscreen = fullscreen;
}

bool WindowLink::fullscreen() const {
  const std::lock_guard lock(mutex_);
  return wishes_.fullscreen.value_or(state_.fullscreen);
}

}  // namespace calque::detail

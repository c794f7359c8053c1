#include "gui/window_link.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/log.hpp"

namespace calque::detail {

namespace {

/// Turns the positions of events from the desktop's units into the Frame's pixels.
class IntoFrame {
 public:
  IntoFrame(const WindowState& window, const CanvasLayout& layout)
      : layout_(layout),
        scale_x_(static_cast<double>(layout.window.width) / std::max(window.units.width, 1)),
        scale_y_(static_cast<double>(layout.window.height) / std::max(window.units.height, 1)) {}

  void operator()(MouseMoved& mouse) const {
    mouse.exact = convert(mouse.position);
    mouse.position = {mouse.exact.x.floor(), mouse.exact.y.floor()};
  }
  void operator()(TouchMoved& touch) const { touch.position = convert(touch.position); }
  void operator()(MouseNudged& mouse) const {
    mouse.motion = {mouse.motion.x * (scale_x_ / layout_.scale_x()),
                    mouse.motion.y * (scale_y_ / layout_.scale_y())};
  }
  void operator()(auto& /*event*/) const {}

 private:
  Point convert(Point position) const {
    // The device pixel in the middle of that unit.
    const Point pixel{std::floor((position.x.floor() + 0.5) * scale_x_),
                      std::floor((position.y.floor() + 0.5) * scale_y_)};
    const bool is_enlarged = layout_.area.size() != layout_.frame;
    return layout_.to_frame(is_enlarged ? pixel + Point{0.5, 0.5} : pixel);
  }

  CanvasLayout layout_;
  double scale_x_;
  double scale_y_;
};

}  // namespace

WindowLink::WindowLink(std::unique_ptr<Display> display, const GuiOptions& options)
    : display_(std::move(display)),
      canvas_(options.canvas),
      is_automatic_(options.backend == Backend::automatic),
      backend_(display_->presenter().backend()),
      sets_the_pace_(display_->sets_the_pace()),
      fit_(options.fit),
      state_(display_->state()),
      key_labels_(display_->key_labels()) {}

std::vector<Event> WindowLink::poll() {
  std::unique_lock lock(mutex_);
  const WindowWishes wishes = std::exchange(wishes_, {});
  const bool reads_clipboard = clipboard_wanted_;
  state_.fullscreen = wishes.fullscreen.value_or(state_.fullscreen);
  lock.unlock();

  WindowNews news = display_->poll(wishes);
  const WindowState state = display_->state();
  const CanvasLayout layout = layout_in(state.pixels);
  if (canvas_ != Size{}) follow_still_mouse(layout, news.events);
  const IntoFrame into_frame(state, layout);
  for (Event& event : news.events) std::visit(into_frame, event);
  picture_lost_ |= news.needs_picture;
  KeyLabels labels = news.keyboard_layout_changed ? display_->key_labels() : KeyLabels();
  std::string clipboard = reads_clipboard ? display_->clipboard() : "";

  lock.lock();
  state_ = state;
  close_requested_ |= news.close_requested;
  if (news.keyboard_layout_changed) key_labels_ = std::move(labels);
  if (reads_clipboard) {
    clipboard_ = std::move(clipboard);
    clipboard_wanted_ = false;
    clipboard_read_.notify_one();
  }
  return std::move(news.events);
}

void WindowLink::follow_still_mouse(const CanvasLayout& layout, std::vector<Event>& events) {
  if (std::exchange(last_layout_, layout) != layout && last_mouse_) {
    events.insert(events.begin(), *last_mouse_);
  }
  for (const Event& event : events) {
    if (const auto* mouse = std::get_if<MouseMoved>(&event)) last_mouse_ = *mouse;
    if (std::holds_alternative<MouseNudged>(event)) last_mouse_.reset();
  }
}

void WindowLink::present(const Frame& frame) {
  if (frame.size().width == 0 || frame.size().height == 0) return;
  use_presenter([&](Presenter& presenter) { presenter.present(frame); });
  picture_lost_ = false;
  const std::lock_guard lock(mutex_);
  render_stats_ = display_->presenter().stats();
}

// A driver may refuse a shader that only some later frame needs, or not come back after a reset.
void WindowLink::use_presenter(const std::function<void(Presenter&)>& action) {
  try {
    action(display_->presenter());
    return;
  } catch (const Error& error) {
    const bool needs_opengl = !is_automatic_ || display_->presenter().before_present;
    const bool is_drivers_fault =
        error.code() == ErrorCode::unavailable || error.code() == ErrorCode::limit;
    if (backend_ != Backend::opengl || needs_opengl || !is_drivers_fault) throw;
    warn("{}; going on with the CPU back end", error.what());
  }
  backend_ = Backend::cpu;
  display_->switch_to_cpu();
  action(display_->presenter());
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
  if (!on_main_thread()) return CpuRenderer({.threads = 1}).render(frame);
  Image picture;
  use_presenter([&](Presenter& presenter) { picture = presenter.capture(frame); });
  return picture;
}

std::string WindowLink::clipboard() {
  std::unique_lock lock(mutex_);
  if (wishes_.clipboard) return *wishes_.clipboard;
  if (on_main_thread()) {
    lock.unlock();
    return display_->clipboard();
  }
  // Not for ever, as the main thread may have stopped polling in order to end this one.
  clipboard_wanted_ = true;
  clipboard_read_.wait_for(lock, std::chrono::seconds(3), [this] { return !clipboard_wanted_; });
  return clipboard_;
}

std::string WindowLink::label_of(Key key) const {
  const std::lock_guard lock(mutex_);
  const auto found = key_labels_.find(key);
  return found != key_labels_.end() ? found->second : "";
}

Rect WindowLink::in_units(const Box& box) const {
  const WindowState window = state();
  const CanvasLayout layout = layout_in(window.pixels);
  const double scale = static_cast<double>(window.units.width) / layout.window.width;
  const auto inside = [&](Point position) {
    const Point unit = layout.to_window(position) * scale;
    return GridPoint{std::clamp<Coord>(unit.x, 0, window.units.width).round(),
                     std::clamp<Coord>(unit.y, 0, window.units.height).round()};
  };
  const GridPoint from = inside(box.position());
  const GridPoint to = inside({box.right(), box.bottom()});
  return {from.x, from.y, std::max(to.x - from.x, 1), std::max(to.y - from.y, 1)};
}

bool WindowLink::fullscreen() const {
  const std::lock_guard lock(mutex_);
  return wishes_.fullscreen.value_or(state_.fullscreen);
}

}  // namespace calque::detail

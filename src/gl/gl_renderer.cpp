#include <calque/gl_renderer.hpp>
#include <optional>

#include "core/fail.hpp"
#include "gl/device.hpp"
#include "platform/headless_context.hpp"

namespace calque {

using namespace detail;

namespace {

template <class Impl>
Impl& unless_moved(const std::unique_ptr<Impl>& impl) {
  if (!impl) fail(ErrorCode::wrong_state, "this GlRenderer has been moved from");
  return *impl;
}

}  // namespace

/// Keeps a Device in whichever context is the renderer's now.
class GlRenderer::Impl {
 public:
  explicit Impl(GlOptions options) : options_(std::move(options)) {
    if (options_.max_texture_size != 0 && options_.max_texture_size < 64) {
      fail(ErrorCode::invalid_argument, "a max_texture_size of {} is less than 64",
           options_.max_texture_size);
    }
    if (!options_.get_proc_address) {
      headless_ = std::make_unique<HeadlessContext>(options_.prefer_es);
      options_.get_proc_address = HeadlessContext::get_proc_address;
    }
    const auto current = enter_context();
    make_device();
  }

  ~Impl() {
    // A context of the renderer's own takes its objects with it.
    if (device_ && (headless_ || !device_->in_own_context())) forget_device();
  }

  Image render(const Frame& frame) {
    if (headless_ && !own_context_lasts()) replace_own_context();
    const auto current = enter_context();
    Image image = device().render(data_of(frame));
    if (!device_->in_own_context()) {
      fail(ErrorCode::wrong_state, "the OpenGL context was lost while the frame was rendered");
    }
    stats = device_->context().stats;
    return image;
  }

  void render(const Frame& frame, const GlTarget& target) {
    if (headless_) {
      fail(ErrorCode::wrong_state,
           "a GlRenderer needs GlOptions::get_proc_address to render into a framebuffer");
    }
    if (target.size.width < 0 || target.size.height < 0) {
      fail(ErrorCode::invalid_argument, "a framebuffer cannot be {} x {} pixels", target.size.width,
           target.size.height);
    }
    device().render(data_of(frame), target);
    stats = device_->context().stats;
  }

  void forget_context() noexcept {
    if (device_ && !headless_) forget_device();
  }

  GlDriver driver;
  RenderStats stats;

 private:
  std::optional<HeadlessContext::Scope> enter_context() const {
    if (!headless_) return std::nullopt;
    return std::optional<HeadlessContext::Scope>(std::in_place, *headless_);
  }

  bool own_context_lasts() const {
    try {
      const auto current = enter_context();
      return device_ && device_->in_own_context();
    } catch (const Error&) {
      return false;  // some drivers refuse to make a lost context current
    }
  }

  void replace_own_context() {
    if (device_) forget_device();
    headless_ = std::make_unique<HeadlessContext>(options_.prefer_es);
  }

  gl::Device& device() {
    if (device_ && !device_->in_own_context()) {
      device_->context().require_alive();
      forget_device();
    }
    if (!device_) make_device();
    return *device_;
  }

  void make_device() { driver = device_.emplace(options_).context().driver; }

  void forget_device() noexcept {
    device_->context().lost = true;
    device_.reset();
  }

  GlOptions options_;
  std::unique_ptr<HeadlessContext> headless_;
  std::optional<gl::Device> device_;
};

GlRenderer::GlRenderer(const GlOptions& options) : impl_(std::make_unique<Impl>(options)) {}
GlRenderer::GlRenderer(GlRenderer&& other) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&& other) noexcept = default;
GlRenderer::~GlRenderer() = default;

Image GlRenderer::render(const Frame& frame) { return unless_moved(impl_).render(frame); }
void GlRenderer::render(const Frame& frame, const GlTarget& target) {
  unless_moved(impl_).render(frame, target);
}
void GlRenderer::forget_context() noexcept {
  if (impl_) impl_->forget_context();
}
const GlDriver& GlRenderer::driver() const { return unless_moved(impl_).driver; }
const RenderStats& GlRenderer::stats() const { return unless_moved(impl_).stats; }

}  // namespace calque

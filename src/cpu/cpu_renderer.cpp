#include <algorithm>
#include <array>
#include <calque/cpu_renderer.hpp>

#include "core/fail.hpp"
#include "core/overloaded.hpp"
#include "cpu/painter.hpp"
#include "cpu/worker_pool.hpp"
#include "plan/plan.hpp"
#include "platform/process.hpp"

namespace calque {

using namespace detail;

namespace {

/// Waking a worker costs about as much as painting this many pixels.
constexpr std::int64_t least_shared_area = 200'000;
constexpr std::size_t least_shared_pieces = 500;

std::size_t thread_count(const CpuOptions& options) {
  if (options.threads < 0 || options.threads > 256) {
    fail(ErrorCode::invalid_argument, "{} threads is not from 0 to 256", options.threads);
  }
  if (!has_threads) return 1;
  if (options.threads > 0) return static_cast<std::size_t>(options.threads);
  return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);  // memory is the limit beyond
}

TargetRows checked_rows(const PixelBuffer& target, Size frame) {
  const auto [width, height] = target.size;
  if (target.size != frame) {
    fail(ErrorCode::invalid_argument, "the buffer is {} x {} pixels, but the frame {} x {}", width,
         height, frame.width, frame.height);
  }
  if (target.pixels == nullptr && !whole(frame).empty()) {
    fail(ErrorCode::invalid_argument, "the buffer's pixels are null");
  }
  if (target.stride != 0 && target.stride < width) {
    fail(ErrorCode::invalid_argument, "the buffer's stride {} is less than its width {}",
         target.stride, width);
  }
  if (target.age < 0)
    fail(ErrorCode::invalid_argument, "the buffer's age {} is negative", target.age);
  return {target.pixels, target.stride != 0 ? target.stride : width};
}

}  // namespace

class CpuRenderer::Impl {
 public:
  explicit Impl(std::size_t threads) : pool_(threads) {
    for (std::size_t i = 0; i < threads; ++i) {
      painters_.push_back(std::make_unique<Painter>(kernels_));
    }
  }

  /// Repaints what differs from the frame of `age` frames ago, or everything if that is not known.
  std::span<const Rect> paint(const FrameData& frame, TargetRows target, std::size_t age) {
    stats = {};
    plan_.prepare(frame, [this](std::span<const Pass> passes) {
      for (const Pass& pass : passes) std::visit([this](const auto& one) { run(one); }, pass);
    });

    damage_.reset(frame.size);
    if (age >= 1 && age <= history_.size() && history_[age - 1]) {
      plan_.damage().find(*history_[age - 1], frame, damage_);
    } else {
      damage_.add_all();
    }
    const std::span<const Rect> parts = damage_.rects();
    if (parts.empty()) return parts;
    const bool fills_bounds = paint_parts(frame, parts, target) == area(bounds_);
    schedule_.end_frame();
    return fills_bounds ? std::span<const Rect>(&bounds_, 1) : parts;
  }

  /// Keeps as many frames as the oldest buffer so far has needed.
  void remember(const Shared<FrameData>& frame, std::size_t age) {
    depth_ = std::clamp(age, depth_, history_.size());
    for (std::size_t i = depth_ - 1; i > 0; --i) history_[i] = history_[i - 1];
    history_[0] = frame;
  }

  RenderStats stats;

 private:
  static TargetRows rows_for(ImageData& picture) {
    picture.pixels.resize(checked_pixel_count(picture.size));
    return {picture.pixels.data(), picture.size.width};
  }

  void run(const PaintPass& pass) { paint_parts(*pass.frame, pass.parts, rows_for(*pass.target)); }

  void run(const EffectPass& pass) {
    apply_effect(*pass.effect, pass.flip, rows_of(*pass.source), pass.source->size,
                 rows_for(*pass.target).pixels, plan_.filter_scratch());
    ++stats.draw_calls;
    stats.pixels_painted += area(whole(pass.target->size));
  }

  /// Returns how many pixels that was, and leaves the rectangle around them in `bounds_`.
  std::int64_t paint_parts(const FrameData& frame, std::span<const Rect> parts, TargetRows target) {
    std::int64_t pixels = 0;
    bounds_ = {};
    for (const Rect& part : parts) {
      bounds_ = unite(bounds_, part);
      pixels += area(part);
    }
    schedule_.build(frame, bounds_, plan_);

    const auto paint_part = [&](std::size_t thread, std::size_t index) {
      painters_[thread]->paint(schedule_, parts[index], target);
    };
    const std::size_t pieces = schedule_.pieces().size();
    if (painters_.size() > 1 && (pixels >= least_shared_area || pieces >= least_shared_pieces)) {
      pool_.run(parts.size(), paint_part);
    } else {
      for (std::size_t index = 0; index < parts.size(); ++index) paint_part(0, index);
    }

    stats.pixels_painted += pixels;
    stats.draw_calls += schedule_.step_count();
    stats.quads += static_cast<std::int64_t>(pieces);
    for (const auto& painter : painters_) stats.quads += painter->take_tile_count();
    return pixels;
  }

  Kernels kernels_;
  Plan plan_;
  std::array<Shared<FrameData>, 4> history_;  // the newest first
  std::size_t depth_ = 1;
  Region damage_;
  Rect bounds_;
  Schedule schedule_;
  std::vector<std::unique_ptr<Painter>> painters_;
  WorkerPool pool_;
};

CpuRenderer::CpuRenderer(const CpuOptions& options)
    : impl_(std::make_unique<Impl>(thread_count(options))) {}
CpuRenderer::CpuRenderer(CpuRenderer&& other) noexcept = default;
CpuRenderer& CpuRenderer::operator=(CpuRenderer&& other) noexcept = default;
CpuRenderer::~CpuRenderer() = default;

CpuRenderer::Impl& CpuRenderer::impl() const {
  if (!impl_) fail(ErrorCode::wrong_state, "this CpuRenderer was moved from");
  return *impl_;
}

Image CpuRenderer::render(const Frame& frame) {
  const Size size = frame.size();
  std::vector<Pixel> pixels(checked_pixel_count(size));
  impl().paint(data_of(frame), {pixels.data(), size.width}, 0);
  return Image::from_premultiplied(size, std::move(pixels));
}

std::span<const Rect> CpuRenderer::render(const Frame& frame, const PixelBuffer& target) {
  const TargetRows rows = checked_rows(target, frame.size());
  const auto age = static_cast<std::size_t>(target.age);
  const std::span<const Rect> painted = impl().paint(data_of(frame), rows, age);
  impl().remember(Access::data(frame), age);
  return painted;
}

const RenderStats& CpuRenderer::stats() const { return impl().stats; }

}  // namespace calque

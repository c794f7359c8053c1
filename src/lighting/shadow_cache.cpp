#include "lighting/shadow_cache.hpp"

namespace calque::detail::lighting {

namespace {

/// Enough for each view of a split screen to draw its own lights in turn.
constexpr std::uint64_t draws_to_keep = 8;

/// How far away a wall can matter.
double radius_of_walls(const Trace& trace) { return trace.radius + trace.margin; }

}  // namespace

std::size_t ShadowCache::Hash::operator()(const Trace& trace) const {
  const auto x = static_cast<std::uint64_t>(trace.eye.x.steps());
  const auto y = static_cast<std::uint64_t>(trace.eye.y.steps());
  const auto radius = static_cast<std::uint64_t>(trace.radius);
  return static_cast<std::size_t>((x * 0x9E3779B1 + y) * 0x85EBCA6B + radius);
}

void ShadowCache::start_draw() {
  ++draws_;
  traced_ = 0;
  if (draws_ % draws_to_keep != 0) return;
  std::erase_if(entries_, [this](const auto& entry) {
    return entry.second.last_draw + draws_to_keep < draws_;
  });
}

const LitArea& ShadowCache::find(const Trace& trace, Walls& walls) {
  const Walls::Version version = walls.version_around(trace.eye, radius_of_walls(trace));
  Entry& entry = entries_[trace];
  if (entry.walls != version) {
    trace_once(trace, walls, scratch_);
    entry.area = scratch_;  // which allocates once, and no more than it needs
    entry.walls = version;
    ++traced_;
  }
  entry.last_draw = draws_;
  return entry.area;
}

void ShadowCache::trace_once(const Trace& trace, Walls& walls, LitArea& area) {
  tracer_.trace(trace, walls.gather(trace.eye, radius_of_walls(trace)), area);
}

}  // namespace calque::detail::lighting

#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "lighting/tracer.hpp"
#include "lighting/walls.hpp"

namespace calque::detail::lighting {

/// The areas that recent lights reached. A light is known by its place and size, so the game needs
/// no handles, and may list its lights in any order and change their colours for nothing.
class ShadowCache {
 public:
  /// Forgets the lights that have not been drawn lately.
  void start_draw();
  /// Valid until the next `start_draw`.
  const LitArea& find(const Trace& trace, Walls& walls);
  /// For how many lights `find` had to trace since then.
  int traced() const { return traced_; }

  /// Traces without remembering.
  void trace_once(const Trace& trace, Walls& walls, LitArea& area);

 private:
  struct Entry {
    LitArea area;
    Walls::Version walls = 0;
    std::uint64_t last_draw = 0;
  };
  struct Hash {
    std::size_t operator()(const Trace& trace) const;
  };

  std::unordered_map<Trace, Entry, Hash> entries_;
  std::uint64_t draws_ = 0;
  int traced_ = 0;
  Tracer tracer_;
  LitArea scratch_;
};

}  // namespace calque::detail::lighting

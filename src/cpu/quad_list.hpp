#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cpu/stamp_cache.hpp"
#include "plan/region.hpp"
#include "plan/reused.hpp"

namespace calque::detail {

/// A quad in sixteen bytes.
struct Placement {
  int x;
  int y;
  std::uint32_t motif;
  Pixel tint;  ///< Where the motif has none.
};

/// What quads that look alike share.
struct Motif {
  Quad quad;  ///< With `dest` at (0, 0).
  const DrawState* state;
  /// Whether it is a stamp drawn over the picture, which its clip does not cut.
  bool plain;

  Quad placed(const Placement& placement) const {
    Quad whole_quad = quad;
    whole_quad.dest = moved(quad.dest, placement.x, placement.y);
    whole_quad.tint = modulate(quad.tint, placement.tint);
    return whole_quad;
  }
};

/// A frame's quads in the order of drawing, listed under each band that they touch.
class QuadList {
 public:
  /// Starts a list for the part `view` of a frame.
  void reset(const Rect& view);
  void add(const Quad& quad, const DrawState& state);
  /// Returns a number above the motif of every quad so far, and not above that of any later one.
  std::uint32_t fence() { return fence_ = static_cast<std::uint32_t>(motifs_.size()); }
  /// Call once every quad is added.
  void sort_into_bands();

  std::size_t size() const { return entries_.size(); }
  /// Differs from one `reset` to the next.
  std::uint64_t serial() const { return serial_; }
  std::span<const Motif> motifs() const { return motifs_; }
  std::span<const Placement> in_band(int band) const;
  /// Whether so many quads of one band overlap enough to repay finding what they hide.
  bool is_crowd(std::size_t quads) const { return quads >= least_crowd_; }

 private:
  struct Entry {
    Placement placement;
    std::uint16_t first_band;
    std::uint16_t last_band;
  };

  std::uint32_t add_motif(const Quad& quad, Pixel tint, const DrawState& state, bool plain);
  std::uint32_t share_motif(const Quad& quad, Pixel tint, const DrawState& state);

  Rect view_;
  std::uint64_t serial_ = 0;
  Reused<Motif> motifs_;
  std::uint32_t fence_ = 0;
  std::array<std::uint32_t, 4096> recent_{};  // motifs by hash: only hints, so never cleared
  Reused<Entry> entries_;
  std::int64_t area_ = 0;
  std::size_t least_crowd_ = 0;
  Reused<Placement> banded_;
  std::vector<std::size_t> band_ends_;
};

inline std::uint32_t QuadList::share_motif(const Quad& quad, Pixel tint, const DrawState& state) {
  const auto source = std::bit_cast<std::uint64_t>(quad.source);
  const std::uint64_t look = std::uint64_t{tint} << 32 | static_cast<unsigned>(quad.flip) |
                             static_cast<unsigned>(quad.dest.width << 8 | quad.dest.height << 20);
  const std::uint64_t mixed =
      (source + quad.image->serial * 0x9E3779B1) * 0xC2B2AE3D27D4EB4F + look;
  std::uint32_t& recent = recent_[(mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15 >> 52];
  if (recent >= fence_ && recent < motifs_.size()) [[likely]] {
    const auto& [known, known_state, plain] = motifs_[recent];
    if (plain && known.image == quad.image &&
        std::bit_cast<std::uint64_t>(known.source) == source &&
        known.dest.size() == quad.dest.size() && known.tint == tint && known.flip == quad.flip &&
        known_state->filter == state.filter) [[likely]] {
      return recent;
    }
  }
  return recent = add_motif(quad, tint, state, true);
}

[[gnu::always_inline]] inline void QuadList::add(const Quad& quad, const DrawState& state) {
  const Rect bounds = quad.bounds();
  const Rect& clip = state.clip;
  const int left = std::max(bounds.x, view_.x);
  const int top = std::max(bounds.y, view_.y);
  const int right = std::min(bounds.right(), view_.right());
  const int bottom = std::min(bounds.bottom(), view_.bottom());
  const bool plain = StampCache::suits(quad) && state.blend == Blend::normal && left >= clip.x &&
                     top >= clip.y && right <= clip.right() && bottom <= clip.bottom();
  // A draw's tint goes into its stamps. A sprite's own does not, as each sprite may have another.
  const bool own_tint = plain && quad.tint != state.tint;
  const Pixel tint = own_tint ? quad.tint : opaque_white;
  const Pixel motif_tint = own_tint ? opaque_white : quad.tint;
  const std::uint32_t motif =
      plain ? share_motif(quad, motif_tint, state) : add_motif(quad, motif_tint, state, false);
  const auto band = [](int y) { return static_cast<std::uint16_t>(y / band_height); };
  entries_.push_back({{quad.dest.x, quad.dest.y, motif, tint}, band(top), band(bottom - 1)});
  area_ += std::int64_t{right - left} * (bottom - top);
}

}  // namespace calque::detail

#pragma once

#include <hwy/base.h>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/hash.hpp"
#include "cpu/stamp_cache.hpp"
#include "plan/region.hpp"
#include "plan/reused.hpp"

namespace calque::detail {

/// One thing to paint, in sixteen bytes: a quad, a path or a triangle.
struct Piece {
  /// The `x` of a piece whose style is not a SharedQuad.
  static constexpr int unshared = std::numeric_limits<int>::min();

  int x;  ///< The place and the colour count only with a SharedQuad.
  int y;
  std::uint32_t style;
  /// Its flash, if the style `takes_flash`. Or else its tint: if that is not white, the style has
  /// no tint or flash of its own.
  Pixel color;
};

/// What upright quads that look alike have in common. It can become a stamp, and no clip cuts it.
struct SharedQuad {
  Quad quad;  ///< With `dest` at (0, 0).
  std::uint32_t uses = 0;
  bool takes_flash = false;

  Quad placed(const Piece& piece) const {
    Quad result = quad;
    result.dest = moved(quad.dest, piece.x, piece.y);
    if (takes_flash) {
      result.flash = piece.color;
    } else {
      result.tint = modulate(quad.tint, piece.color);
    }
    return result;
  }
};

struct MeshTriangle {
  const Triangle* triangle;
  const ImageData* image;
};

/// One of a list's `turned` quads. They are too large to keep in every Style.
struct TurnedIndex {
  std::size_t index;
};

/// The rest of what a Piece shows.
struct Style {
  std::variant<SharedQuad, Quad, TurnedIndex, const FilledPath*, MeshTriangle> shape;
  const DrawState* state;  ///< With a SharedQuad, only its blend and filter count.
};

/// A frame's pieces in the order of drawing, listed under each band that they touch.
class PieceList {
 public:
  /// Starts a list for the part `view` of a frame.
  void reset(const Rect& view);
  void add(const Quad& quad, const DrawState& state);
  void add(const FilledPath& path, const DrawState& state);
  void add(const Mesh& mesh, const DrawState& state);
  /// The style of the latest piece, if `add_again` can use it until the next `fence`.
  std::optional<std::uint32_t> latest_shared_style() const;
  /// Adds another piece of that style and its size. It meets the view, and no clip cuts it there.
  void add_again(std::uint32_t style, const Rect& dest, Pixel color, bool may_hide);
  /// Returns a number above the style of every piece so far, and not above that of any later one.
  std::uint32_t fence() { return fence_ = static_cast<std::uint32_t>(styles_.size()); }
  /// Call once every piece is added.
  void sort_into_bands();

  std::size_t size() const { return entries_.size(); }
  /// Differs from one `reset` to the next.
  std::uint64_t serial() const { return serial_; }
  std::span<const Style> styles() const { return styles_; }
  const TurnedQuad& turned(TurnedIndex which) const { return turned_[which.index]; }
  std::span<const Piece> in_band(int band) const;
  /// Whether so many pieces of one band overlap enough to repay finding what they hide.
  bool is_crowd(std::size_t pieces) const { return pieces >= least_crowd_; }

 private:
  struct Entry {
    Piece piece;
    std::uint16_t first_band;
    std::uint16_t last_band;
  };
  static constexpr int recent_bits = 12;

  void add_entry(const Piece& piece, int top, int bottom);
  /// With a style that no other piece has.
  void add_unshared(const Style& style, const Rect& bounds);
  void add_turned(const Quad& quad, const DrawState& state);
  Piece flashing_piece(Quad quad, const DrawState& state);
  std::uint32_t share_style(const Quad& quad, Pixel tint, bool takes_flash, const DrawState& state);
  std::uint32_t add_shared_style(Quad quad, Pixel tint, bool takes_flash, const DrawState& state);

  Rect view_;
  std::uint64_t serial_ = 0;
  Reused<Style> styles_;
  Reused<TurnedQuad> turned_;
  std::size_t flashing_styles_ = 0;
  std::uint32_t fence_ = 0;
  std::array<std::uint32_t, 1 << recent_bits> recent_{};  // styles by hash: hints, never cleared
  Reused<Entry> entries_;
  std::int64_t hiding_area_ = 0;  // of the pieces that may hide others
  std::size_t least_crowd_ = 0;
  Reused<Piece> banded_;
  std::vector<std::size_t> band_ends_;
};

inline void PieceList::add_entry(const Piece& piece, int top, int bottom) {
  const auto band = [](int y) {
    return static_cast<std::uint16_t>(static_cast<unsigned>(y) / band_height);
  };
  entries_.push_back({piece, band(top), band(bottom - 1)});
}

inline std::optional<std::uint32_t> PieceList::latest_shared_style() const {
  const Piece& piece = entries_.back().piece;
  return piece.x != Piece::unshared ? std::optional(piece.style) : std::nullopt;
}

inline void PieceList::add_again(std::uint32_t style, const Rect& dest, Pixel color,
                                 bool may_hide) {
  const int top = std::max(dest.y, view_.y);
  const int bottom = std::min(dest.bottom(), view_.bottom());
  add_entry({dest.x, dest.y, style, color}, top, bottom);
  ++std::get_if<SharedQuad>(&styles_[style].shape)->uses;
  if (may_hide) hiding_area_ += std::int64_t{dest.width} * (bottom - top);
}

HWY_INLINE std::uint32_t PieceList::share_style(const Quad& quad, Pixel tint, bool takes_flash,
                                                const DrawState& state) {
  const auto source = std::bit_cast<std::uint64_t>(quad.source);
  const auto shape = static_cast<unsigned>(quad.dest.width << 8 | quad.dest.height << 20) |
                     static_cast<unsigned>(quad.flip) | (takes_flash ? 0x80U : 0U);
  const std::uint64_t hash =
      hash_of(source + (quad.image->serial << 20), std::uint64_t{tint ^ quad.flash} << 32 | shape);
  std::uint32_t& recent = recent_[hash >> (64 - recent_bits)];
  if (recent >= fence_ && recent < styles_.size()) [[likely]] {
    Style& style = styles_[recent];
    auto* known = std::get_if<SharedQuad>(&style.shape);
    if (known != nullptr && known->quad.image == quad.image &&
        std::bit_cast<std::uint64_t>(known->quad.source) == source &&
        known->quad.dest.size() == quad.dest.size() && known->quad.tint == tint &&
        known->quad.flash == quad.flash && known->quad.flip == quad.flip &&
        known->takes_flash == takes_flash && style.state->filter == state.filter &&
        style.state->blend == state.blend) [[likely]] {
      ++known->uses;
      return recent;
    }
  }
  return recent = add_shared_style(quad, tint, takes_flash, state);
}

HWY_INLINE void PieceList::add(const Quad& quad, const DrawState& state) {
  const Rect& clip = state.clip;
  const int left = std::max(quad.dest.x, view_.x);
  const int top = std::max(quad.dest.y, view_.y);
  const int right = std::min(quad.dest.right(), view_.right());
  const int bottom = std::min(quad.dest.bottom(), view_.bottom());
  const bool is_cut =
      left < clip.x || top < clip.y || right > clip.right() || bottom > clip.bottom();
  // A mask erases where it is transparent, so none of it may be left out as it is from a stamp.
  if (!StampCache::suits(quad) || is_cut || state.blend == Blend::keep_inside) [[unlikely]] {
    return quad.degrees != 0 ? add_turned(quad, state) : add_unshared({quad, &state}, quad.dest);
  }
  if (quad.flash != state.flash) [[unlikely]] {
    add_entry(flashing_piece(quad, state), top, bottom);
  } else {
    // A draw's tint goes into the style. A sprite's own does not, as each sprite may have another.
    const bool own_tint = quad.tint != state.tint && quad.flash == 0;
    const std::uint32_t style =
        share_style(quad, own_tint ? opaque_white : quad.tint, false, state);
    add_entry({quad.dest.x, quad.dest.y, style, own_tint ? quad.tint : opaque_white}, top, bottom);
  }
  if (state.blend == Blend::normal && alpha_of(quad.tint) == 255) {
    hiding_area_ += std::int64_t{right - left} * (bottom - top);
  }
}

}  // namespace calque::detail

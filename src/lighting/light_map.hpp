#pragma once

#include <calque/lighting.hpp>
#include <cstdint>
#include <vector>

#include "lighting/coverage.hpp"
#include "lighting/tracer.hpp"

namespace calque::detail::lighting {

/// The part of the world that a light map covers. Texels are a power of two wide and fixed in the
/// world, so they line up with tiles, and shadows do not crawl when the camera moves.
struct TexelGrid {
  /// Rows come in blocks of this many texels, which fill a vector.
  static constexpr int block = 8;

  /// `texel_size` is as in `Lighting::Options`.
  static TexelGrid for_view(const Frame& frame, double texel_size);

  Vec2 corner;
  double texel = 1;  ///< In world pixels.
  Size size;

  Vec2 extent() const { return Vec2(size.width, size.height) * texel; }

  friend bool operator==(const TexelGrid&, const TexelGrid&) = default;
};

/// How far from its position a light may shine.
double reach_of(const Lighting::Light& light);

/// The sum of some lights.
class LightMap {
 public:
  /// Starts dark.
  void start(const TexelGrid& grid);
  /// `area` is null for a light that casts no shadows.
  void add(const Lighting::Light& light, const LitArea* area);
  /// An opaque picture of `share` of the light, from 0 to 1, on top of a colour.
  Image picture(double share, Color base) const;

 private:
  Rect texels_under(Vec2 low, Vec2 high) const;
  void add_round(const Lighting::Light& light, const Rect& patch, Vec2 first);
  void add_picture(const Lighting::Light& light, const Rect& patch, Vec2 first);
  /// Returns the red row. Green and blue follow, each the grid's width further on.
  std::int16_t* row_at(int x, int y);

  TexelGrid grid_;
  std::vector<std::int16_t> sums_;  // in eighths of a colour's steps
  Coverage coverage_;
  std::vector<std::uint16_t> column_falloff_;
  std::vector<std::uint16_t> levels_;  // of one row of one light, where 65535 is its brightest
};

}  // namespace calque::detail::lighting

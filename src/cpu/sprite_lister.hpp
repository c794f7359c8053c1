#pragma once

#include <array>

#include "cpu/piece_list.hpp"

namespace calque::detail {

/// Lists the sprites of a layer. Most are upright tiles of its sheet, and many look alike: it looks
/// each such kind up once, and only places the others of that kind.
class SpriteLister {
 public:
  /// Whether a draw is a sprite layer that this can list.
  static bool suits(const Draw& draw);

  /// Adds the sprites that meet `view`, which is that of `pieces`.
  void add(const Draw& draw, Micros time, const Rect& view, PieceList& pieces);

 private:
  /// What two upright sprites of one sheet must share to have one style.
  struct Kind {
    std::uint64_t draw = 0;  ///< Which call of `add` met it.
    std::uint64_t tiles = 0;
    Size size;
    Flip flip = Flip::none;

    std::uint64_t hash() const;

    friend bool operator==(const Kind&, const Kind&) = default;
  };
  struct KnownKind {
    Kind kind;
    std::uint32_t style = 0;
  };
  static constexpr int known_bits = 10;

  /// Adds a sprite the long way. Returns its style, if others may share that.
  std::optional<std::uint32_t> look_up(const Draw& draw, const SpritePage& page, std::size_t slot,
                                       PieceList& pieces) const;

  Micros time_ = 0;
  Rect area_;  // the view, within the draw's clip
  std::uint64_t draw_count_ = 0;
  std::array<KnownKind, 1 << known_bits> known_{};
};

}  // namespace calque::detail

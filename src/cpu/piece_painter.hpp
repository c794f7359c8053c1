#pragma once

#include <span>
#include <vector>

#include "cpu/cover.hpp"
#include "cpu/piece_list.hpp"
#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Paints pieces on one thread: from stamps where that pays, and otherwise from their images. It
/// goes through a crowd from the front to the back before it paints, to leave out the hidden rows.
class PiecePainter {
 public:
  PiecePainter(const Kernels& kernels, DirectPainter& direct, StampCache& stamps)
      : kernels_(kernels), direct_(direct), stamps_(stamps) {}

  /// Paints what some of a list's pieces show in `part`, which lies within one band and is at most
  /// `max_run` wide. `frame` starts at the frame's corner.
  void paint(const PieceList& list, std::span<const Piece> pieces, Rect part, TargetRows frame);

 private:
  /// A shortcut from a style to its stamp, if it has one.
  struct Shortcut {
    std::uint64_t epoch = 0;
    std::uint32_t style = 0;
    bool has_stamp = false;
    bool traced = false;  ///< Whether the stamp has its silhouette.
    bool plain = false;   ///< Whether the brush changes nothing.
    bool takes_flash = false;
    Size size = {};
    Stamp stamp = {};
    Rows pixels = {};
    Brush brush = {};  ///< What is still to be done to the stamp.

    Brush brush_for(const Piece& piece) const {
      if (takes_flash) return {brush.tint, piece.color, brush.blend};
      // One of the two tints is white, so this picks the other.
      return {piece.color & brush.tint, brush.flash, brush.blend};
    }
  };
  /// A piece of a crowd that is not wholly hidden.
  struct Shown {
    const Piece* piece;
    std::uint32_t rows;  ///< A bit for each row of the part in which it shows.
  };
  static constexpr std::uint32_t all_rows = ~0U;
  static constexpr std::size_t shortcut_count = 2048;
  static constexpr std::size_t max_shown = 8192;

  /// Changes with the list, and when the stamps move.
  std::uint64_t epoch(const PieceList& list) const { return list.serial() + stamps_.generation(); }
  const Shortcut& shortcut_to(const PieceList& list, std::uint32_t style, bool with_silhouette);
  Shortcut find_shortcut(const PieceList& list, std::uint32_t style, bool with_silhouette);
  std::span<const Shown> find_shown(const PieceList& list, std::span<const Piece> pieces,
                                    Rect part);
  void paint_piece(const PieceList& list, const Piece& piece, const Rect& area);
  void paint_directly(const PieceList& list, const Piece& piece, const Rect& area);

  const Kernels& kernels_;
  DirectPainter& direct_;
  StampCache& stamps_;
  std::vector<Shortcut> shortcuts_{shortcut_count};
  Cover cover_{kernels_};
  std::vector<Shown> shown_{max_shown};  // the front one first
  TargetRows frame_;
};

}  // namespace calque::detail

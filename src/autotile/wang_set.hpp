#pragma once

#include <array>
#include <calque/tile_layer.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

// One of Tiled's terrain (Wang) sets, compiled to answer: which tile best fits these marks?
namespace calque::detail {

/// Which of a tile's eight terrain marks shows in this direction once it is flipped.
std::size_t mark_under(std::size_t direction, Flip flip);

/// A colour in each of eight bytes, from the top side clockwise: sides are even and corners odd.
/// Colours count the set's terrains from 1, and 0 is no terrain.
using WangMarks = std::uint64_t;

inline constexpr WangMarks side_marks = 0x00FF00FF00FF00FF;
inline constexpr WangMarks corner_marks = ~side_marks;

constexpr WangMarks mark_mask(std::size_t direction) { return WangMarks{255} << direction % 8 * 8; }
constexpr std::size_t color_at(WangMarks marks, std::size_t direction) {
  return static_cast<std::size_t>(marks >> direction % 8 * 8 & 255);
}
constexpr WangMarks all_marks(std::size_t color) { return color * WangMarks{0x0101010101010101}; }

/// The marks that a cell should have. Those in `required` must match; others should come close.
struct WangWish {
  WangMarks marks = 0;
  WangMarks required = 0;
};

class WangSet {
 public:
  static constexpr std::size_t max_colors = 255;

  /// Tiles with the same marks, and their weights added up one by one.
  struct Shape {
    WangMarks marks = 0;
    std::vector<std::pair<double, Cell>> tiles;
  };
  struct Choice {
    WangMarks marks = 0;
    std::optional<Cell> cell;  ///< Nothing if the cell is best left empty.
  };

  /// Its cells have the tileset index `tileset`. Hexagons cannot take quarter turns.
  WangSet(const Tileset& tiles, int tileset, int set, bool quarter_turns);

  /// 0 for a tile that is not in the set.
  WangMarks marks_of(const Cell& cell) const;
  /// Which marks a brush of this colour sets: corners, sides or both.
  WangMarks brush_marks(std::size_t color) const;
  /// The most steps that it takes to blend one colour into another.
  int longest_blend() const { return longest_blend_; }

  /// The tile that has the required marks and is fewest blending steps from the others. Among
  /// equals `luck`, from 0 up to 1, picks by weight. With `may_erase`, an empty cell competes too.
  std::optional<Choice> best_fit(const WangWish& wish, double luck, bool may_erase) const;
  /// For when that finds nothing: the tile that breaks the fewest requirements.
  std::optional<Choice> nearest(const WangWish& wish, double luck) const;

 private:
  /// The steps between colours that no tiles lead between.
  static constexpr int unreachable = 1 << 12;

  void add_tile(const Cell& cell, double weight);
  void measure_blends();
  int steps(std::size_t from, std::size_t to) const { return steps_[from * colors_ + to]; }
  int steps_between(WangMarks a, WangMarks b) const;
  template <class Cost>
  std::optional<Choice> cheapest(Cost cost, int below, double luck) const;

  int tileset_;
  std::size_t colors_;  // with "no terrain"
  WangMarks counted_;   // the marks that its kind has
  std::map<int, WangMarks> marks_by_id_;
  std::vector<Shape> shapes_;
  std::unordered_map<WangMarks, std::size_t> shape_with_;
  std::vector<WangMarks> used_at_;  // by colour: the marks where any tile has it
  std::vector<int> steps_;
  int longest_blend_ = 1;
};

}  // namespace calque::detail

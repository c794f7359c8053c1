#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// OpenType's COLR table. In version 0 a glyph is a stack of outlines with a colour apiece. In
// version 1 it is a tree of paints: fills, gradients, outlines, transforms and blends. FreeType has
// calls for that tree, but Debian 12 builds it with them switched off.
namespace calque::detail {

/// Takes big-endian fields one after another. Past the end of the table they are all 0, which is
/// no kind of paint, so a broken font's glyph is merely left unfinished.
class ColrReader {
 public:
  ColrReader(std::span<const std::uint8_t> table, std::uint64_t start)
      : table_(table), start_(start), next_(start) {}

  std::uint32_t number(int bytes);
  /// Signed font units.
  double units() { return static_cast<std::int16_t>(number(2)); }
  /// Signed, with 14 bits after the point.
  double fraction() { return units() / 0x4000; }
  /// Signed, with 16 bits on each side of the point.
  double fixed() { return static_cast<std::int32_t>(number(4)) / double{0x10000}; }
  /// Takes an offset, which counts from where this reader started, and goes there.
  ColrReader follow(int bytes);
  ColrReader& skip(std::uint64_t bytes);

 private:
  std::span<const std::uint8_t> table_;
  std::uint64_t start_;
  std::uint64_t next_;
};

class ColrTable {
 public:
  /// A layer of version 0.
  struct Layer {
    unsigned outline = 0;
    unsigned palette_entry = 0;
  };

  ColrTable() = default;
  explicit ColrTable(std::vector<std::uint8_t> bytes) : bytes_(std::move(bytes)) {}

  bool empty() const { return bytes_.empty(); }
  bool has(unsigned glyph) const { return root_paint(glyph) || !layers(glyph).empty(); }

  /// From the bottom up.
  std::vector<Layer> layers(unsigned glyph) const;
  std::optional<ColrReader> root_paint(unsigned glyph) const;
  /// An entry of the list that all layered paints share.
  ColrReader listed_paint(std::uint64_t index) const;

 private:
  ColrReader header(std::uint64_t field) const { return ColrReader(bytes_, 0).skip(field); }

  std::vector<std::uint8_t> bytes_;
};

}  // namespace calque::detail

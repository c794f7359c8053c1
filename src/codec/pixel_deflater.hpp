#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "codec/files.hpp"

namespace calque::detail {

/// Deflate (RFC 1951) for rows of tiles. A general compressor looks for repeats by four bytes,
/// which is one pixel, and so at its fast levels finds the last use of a colour and not the last
/// use of a tile. This one looks by four pixels, and never between pixels.
class PixelDeflater {
 public:
  /// How many zero bytes must follow the rows in memory.
  static constexpr std::size_t padding = 16;

  /// Each row is one filter byte and then pixels of four. The result ends on a byte and is not
  /// marked as the last block, so pieces can simply be joined. It is valid until the next call.
  Bytes compress(Bytes rows, std::size_t row_bytes);

 private:
  /// `length` bytes that are a copy of those `distance` back, or with no distance are literal.
  struct Token {
    std::uint16_t length;
    std::uint16_t distance;
  };

  std::span<const Token> tokenize(Bytes rows, std::size_t row_bytes);
  Bytes encode(Bytes rows, std::span<const Token> tokens);

  std::vector<Token> tokens_;
  std::array<std::uint32_t, 286> symbol_counts_{};
  std::array<std::uint32_t, 30> distance_counts_{};
  std::vector<std::uint8_t> output_;
};

}  // namespace calque::detail

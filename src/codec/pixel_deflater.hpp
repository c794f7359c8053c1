#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "platform/files.hpp"

namespace calque::detail {

/// Deflate (RFC 1951) for rows of tiles. A general compressor hashes four bytes, which is one
/// pixel, so at its fast levels it finds the last use of a colour and misses the last use of a
/// tile. This one hashes four pixels, and starts a match only at a whole pixel.
class PixelDeflater {
 public:
  /// How many zero bytes must follow the rows in memory.
  static constexpr std::size_t padding = 16;

  /// Each row is one filter byte and then pixels of four. The result ends on a byte and is not
  /// marked as the last block, so pieces can simply be joined. It is valid until the next call.
  Bytes compress(Bytes rows, std::size_t row_bytes);

 private:
  /// `length` bytes. They are a copy of those `distance` back or, if that is 0, are stored as they
  /// are.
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

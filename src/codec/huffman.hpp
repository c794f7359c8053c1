#pragma once

#include <cstdint>
#include <span>

namespace calque::detail {

/// Bits in the order that deflate writes them: the first is the lowest.
struct Bits {
  std::uint64_t value = 0;
  std::uint32_t count = 0;

  constexpr Bits then(Bits next) const { return {value | next.value << count, count + next.count}; }
};

/// The low `count` bits of a code, highest first, which is how deflate wants Huffman codes.
Bits reversed(std::uint32_t code, std::uint32_t count);

/// Fills `codes` with a canonical Huffman code of at most `max_length` bits. A symbol that never
/// occurs gets no code. At least two must occur.
void make_huffman_code(std::span<const std::uint32_t> counts, std::uint32_t max_length,
                       std::span<Bits> codes);

}  // namespace calque::detail

#include "codec/pixel_deflater.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "codec/huffman.hpp"

namespace calque::detail {

namespace {

constexpr std::uint32_t window_bytes = 32768;
constexpr std::uint32_t longest_copy = 258;
constexpr std::uint32_t end_of_block = 256;
/// One less than deflate allows, so that a literal pixel fits one write.
constexpr std::uint32_t longest_code = 14;

template <class Word>
Word load_word(const std::uint8_t* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Deflate splits a length or a distance into a symbol and some plain bits.
struct Split {
  std::uint32_t symbol;
  Bits rest;
};

/// Each doubling of the value has 2^`shift` symbols.
constexpr Split split_value(std::uint32_t value, std::uint32_t shift) {
  const std::uint32_t plain =
      static_cast<std::uint32_t>(std::bit_width(value | 1U << shift)) - 1 - shift;
  return {(plain << shift) + (value >> plain), {value & ((1U << plain) - 1), plain}};
}

constexpr Split split_distance(std::uint32_t distance) { return split_value(distance - 1, 1); }

constexpr Split split_length(std::uint32_t length) {
  if (length == longest_copy) return {285, {}};
  const Split split = split_value(length - 3, 2);
  return {257 + split.symbol, split.rest};
}

struct Repeat {
  std::uint32_t length = 0;
  std::uint32_t distance = 0;
};

/// Remembers where each pixel, and each four pixels, were last seen.
class RepeatFinder {
 public:
  explicit RepeatFinder(const std::uint8_t* bytes) : bytes_(bytes) {}

  /// Finds an earlier copy of the pixels from `at` up to `end`. Its length is 0 if there is none.
  Repeat find(std::uint32_t at, std::uint32_t end) {
    const std::uint32_t by_four = exchange_position(slot_of_four(at), at);
    const std::uint32_t by_one = exchange_position(slot_of_one(at), at);
    Repeat repeat{common_length(at, by_four, end), by_four};
    if (repeat.length < four_pixels) {
      const Repeat other{common_length(at, by_one, end), by_one};
      if (other.length >= repeat.length) repeat = other;
    }
    // Only the end of a long repeat is noted: its start can be found where it came from.
    const std::uint32_t stop = at + repeat.length;
    for (at = repeat.length > noted_bytes ? stop - noted_bytes : at + 4; at < stop; at += 4) {
      exchange_position(slot_of_four(at), at);
    }
    return repeat;
  }

 private:
  static constexpr std::uint32_t four_pixels = 16;
  static constexpr std::uint32_t noted_bytes = 128;
  /// Each table has 2 to the power of this many slots.
  static constexpr int one_pixel_hash_bits = 12;
  static constexpr int four_pixel_hash_bits = 14;

  /// Stores `at` in the slot, and returns the distance back to the position that was there.
  /// Positions are kept modulo 2^16. A stale one only gives a distance that does not match.
  static std::uint32_t exchange_position(std::uint16_t& slot, std::uint32_t at) {
    const auto distance = static_cast<std::uint16_t>(at - slot);
    slot = static_cast<std::uint16_t>(at);
    return distance;
  }

  std::uint16_t& slot_of_one(std::uint32_t at) {
    return ones_[load_word<std::uint32_t>(bytes_ + at) * 0x9E3779B1U >> (32 - one_pixel_hash_bits)];
  }
  std::uint16_t& slot_of_four(std::uint32_t at) {
    const std::uint64_t hash = load_word<std::uint64_t>(bytes_ + at) * 0x9E3779B97F4A7C15U +
                               load_word<std::uint64_t>(bytes_ + at + 8) * 0xC2B2AE3D27D4EB4FU;
    return fours_[static_cast<std::size_t>(hash >> (64 - four_pixel_hash_bits))];
  }

  std::uint32_t common_length(std::uint32_t at, std::uint32_t distance, std::uint32_t end) const {
    if (distance - 1 >= window_bytes) return 0;
    const std::uint8_t* here = bytes_ + at;
    const std::uint8_t* there = here - distance;
    const std::uint32_t most = end - at;
    std::uint32_t length = 0;
    while (length < most &&
           load_word<std::uint64_t>(here + length) == load_word<std::uint64_t>(there + length))
      length += 8;
    if (load_word<std::uint32_t>(here + length) == load_word<std::uint32_t>(there + length))
      length += 4;
    return std::min(length, most);
  }

  const std::uint8_t* bytes_;
  std::array<std::uint16_t, 1 << one_pixel_hash_bits> ones_{};
  std::array<std::uint16_t, 1 << four_pixel_hash_bits> fours_{};
};

class BitWriter {
 public:
  /// It stores eight bytes at a time, so it needs that many to spare.
  explicit BitWriter(std::uint8_t* bytes) : next_(bytes) {}

  /// Writes at most 56 bits.
  void put(Bits bits) {
    held_ = held_.then(bits);
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(next_, &held_.value, 8);
    } else {
      for (int i = 0; i < 8; ++i) next_[i] = static_cast<std::uint8_t>(held_.value >> 8 * i);
    }
    next_ += held_.count / 8;
    held_ = {held_.value >> (held_.count & ~7U), held_.count & 7};
  }

  /// An empty stored block brings the stream to a whole byte. Returns its end.
  std::uint8_t* finish() {
    put({0, 3});
    put({0, (8 - held_.count) % 8});
    put({0xFFFF0000, 32});
    return next_;
  }

 private:
  std::uint8_t* next_;
  Bits held_;
};

/// Writes every code's length in four plain bits. Compressing this table would save only a few
/// bytes of a strip.
void put_block_header(BitWriter& out, std::span<const Bits> symbols,
                      std::span<const Bits> distances) {
  constexpr Bits dynamic_and_not_last{0b100, 3};
  out.put(dynamic_and_not_last.then({symbols.size() - 257, 5})
              .then({distances.size() - 1, 5})
              .then({19 - 4, 4}));
  for (int i = 0; i < 19; ++i) out.put({i < 3 ? 0U : 4U, 3});  // The first three are for runs.
  for (const std::span<const Bits> codes : {symbols, distances}) {
    for (const Bits& code : codes) out.put(reversed(code.count, 4));
  }
}

}  // namespace

Bytes PixelDeflater::compress(Bytes rows, std::size_t row_bytes) {
  return encode(rows, tokenize(rows, row_bytes));
}

std::span<const PixelDeflater::Token> PixelDeflater::tokenize(Bytes rows, std::size_t row_bytes) {
  tokens_.resize(rows.size() / 4 + rows.size() / row_bytes);
  Token* next = tokens_.data();
  symbol_counts_ = {};
  symbol_counts_[end_of_block] = 1;
  distance_counts_ = {1, 1};

  const auto add_literal = [&](std::uint32_t at, std::uint16_t length) {
    for (const std::uint8_t byte : rows.subspan(at, length)) ++symbol_counts_[byte];
    *next++ = {length, 0};
    return length;
  };
  const auto add_copies = [&](Repeat repeat) {
    for (std::uint32_t left = repeat.length, length = 0; left > 0; left -= length) {
      // No copy may be shorter than three bytes.
      length = left <= longest_copy ? left : std::min(longest_copy, left - 3);
      ++symbol_counts_[split_length(length).symbol];
      ++distance_counts_[split_distance(repeat.distance).symbol];
      *next++ = {static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(repeat.distance)};
    }
    return repeat.length;
  };

  RepeatFinder finder(rows.data());
  for (std::uint32_t at = 0; at < rows.size();) {
    const auto end = static_cast<std::uint32_t>(at + row_bytes);
    for (at += add_literal(at, 1); at < end;) {
      const Repeat repeat = finder.find(at, end);
      at += repeat.length == 0 ? add_literal(at, 4) : add_copies(repeat);
    }
  }
  return {tokens_.data(), next};
}

Bytes PixelDeflater::encode(Bytes rows, std::span<const Token> tokens) {
  std::array<Bits, 286> symbols;
  std::array<Bits, 30> distances;
  make_huffman_code(symbol_counts_, longest_code, symbols);
  make_huffman_code(distance_counts_, longest_code, distances);
  std::array<Bits, longest_copy + 1> lengths;
  for (std::uint32_t length = 3; length <= longest_copy; ++length) {
    const Split split = split_length(length);
    lengths[length] = symbols[split.symbol].then(split.rest);
  }

  constexpr std::size_t max_token_bytes = 7;
  constexpr std::size_t max_header_and_end_bytes = 256;
  output_.resize(
      std::max(output_.size(), tokens.size() * max_token_bytes + max_header_and_end_bytes));
  BitWriter out(output_.data());
  put_block_header(out, symbols, distances);
  const std::uint8_t* byte = rows.data();
  for (const Token token : tokens) {
    Bits bits;
    if (token.distance == 0) {
      for (int i = 0; i < token.length; ++i) bits = bits.then(symbols[byte[i]]);
    } else {
      const Split split = split_distance(token.distance);
      bits = lengths[token.length].then(distances[split.symbol]).then(split.rest);
    }
    out.put(bits);
    byte += token.length;
  }
  out.put(symbols[end_of_block]);
  return {output_.data(), out.finish()};
}

}  // namespace calque::detail

#include "codec/huffman.hpp"

#include <algorithm>
#include <vector>

namespace calque::detail {

namespace {

/// The depth of each leaf in a Huffman tree, given their weights in rising order.
std::vector<std::uint32_t> leaf_depths(std::vector<std::uint32_t> weights) {
  // Joined nodes are made in rising order too, so the lightest node heads one of two queues.
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents(2 * leaves - 1);
  std::size_t leaf = 0;
  std::size_t joined = leaves;
  const auto take_lightest = [&] {
    const bool is_leaf =
        leaf < leaves && (joined == weights.size() || weights[leaf] <= weights[joined]);
    const std::size_t node = is_leaf ? leaf++ : joined++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) weights.push_back(take_lightest() + take_lightest());

  std::vector<std::uint32_t> depths(parents.size());
  for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

}  // namespace

Bits reversed(std::uint32_t code, std::uint32_t count) {
  Bits bits;
  while (count-- > 0) bits = bits.then({code >> count & 1, 1});
  return bits;
}

void make_huffman_code(std::span<const std::uint32_t> counts, std::uint32_t max_length,
                       std::span<Bits> codes) {
  std::vector<std::size_t> symbols;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    codes[symbol] = {};
    if (counts[symbol] > 0) symbols.push_back(symbol);
  }
  std::sort(symbols.begin(), symbols.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(counts[a], a) < std::pair(counts[b], b);
  });

  // Making the rarest symbols less rare flattens the tree, and costs little.
  std::vector<std::uint32_t> weights(symbols.size());
  std::vector<std::uint32_t> depths;
  for (std::uint32_t least = 1;
       depths.empty() || *std::max_element(depths.begin(), depths.end()) > max_length; least *= 2) {
    for (std::size_t i = 0; i < symbols.size(); ++i)
      weights[i] = std::max(counts[symbols[i]], least);
    depths = leaf_depths(weights);
  }
  for (std::size_t i = 0; i < symbols.size(); ++i) codes[symbols[i]].count = depths[i];

  std::uint32_t next = 0;
  for (std::uint32_t length = 1; length <= max_length; ++length, next *= 2) {
    for (Bits& code : codes) {
      if (code.count == length) code = reversed(next++, length);
    }
  }
}

}  // namespace calque::detail

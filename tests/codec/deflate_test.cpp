#include <gtest/gtest.h>
#include <zlib.h>

#include <random>

#include "codec/huffman.hpp"
#include "codec/pixel_deflater.hpp"

namespace calque::detail {
namespace {

using Buffer = std::vector<std::uint8_t>;

Buffer inflated_by_zlib(Bytes piece, std::size_t size) {
  Buffer input(piece.begin(), piece.end());
  input.push_back(0x03);  // An empty last block.
  input.push_back(0x00);
  Buffer output(size + 1);
  z_stream stream{};
  inflateInit2(&stream, -MAX_WBITS);
  stream.next_in = input.data();
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = output.data();
  stream.avail_out = static_cast<uInt>(output.size());
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  output.resize(stream.total_out);
  inflateEnd(&stream);
  return output;
}

/// New pixels, and copies of every length from near and from beyond deflate's window.
Buffer repetitive_rows(std::mt19937& random, std::size_t width, std::size_t height) {
  const std::size_t longest = 1 + random() % 300;
  const std::size_t reach = std::size_t{1} << random() % 16;
  auto mask = static_cast<std::uint32_t>(random());
  mask &= static_cast<std::uint32_t>(random());
  std::vector<std::uint32_t> pixels;
  while (pixels.size() < width * height) {
    pixels.push_back(static_cast<std::uint32_t>(random()) & mask);
    const std::size_t back = 1 + random() % std::min(reach, pixels.size());
    for (std::size_t left = random() % longest; left > 0; --left)
      pixels.push_back(pixels[pixels.size() - back]);
  }
  Buffer rows;
  for (std::size_t y = 0; y < height; ++y) {
    const auto* row = reinterpret_cast<const std::uint8_t*>(&pixels[y * width]);
    rows.push_back(0);
    rows.insert(rows.end(), row, row + width * 4);
  }
  return rows;
}

TEST(PixelDeflater, GivesWhatZlibInflatesToTheSameRows) {
  std::mt19937 random(7);
  PixelDeflater deflater;
  for (int round = 0; round < 200; ++round) {
    const std::size_t width = 1 + random() % (std::size_t{2} << round % 15);
    const Buffer rows = repetitive_rows(random, width, 1 + random() % (1 + 40000 / width));
    Buffer padded = rows;
    padded.resize(rows.size() + PixelDeflater::padding);
    const Bytes piece = deflater.compress({padded.data(), rows.size()}, 1 + width * 4);
    ASSERT_TRUE(inflated_by_zlib(piece, rows.size()) == rows) << "round " << round;
  }
}

TEST(Huffman, KeepsALopsidedCodeShortAndComplete) {
  std::vector<std::uint32_t> counts{0, 1, 1};
  while (counts.size() < 30) counts.push_back(counts.back() + counts[counts.size() - 2]);
  std::vector<Bits> codes(counts.size());
  make_huffman_code(counts, 9, codes);
  EXPECT_EQ(codes[0].count, 0);
  std::uint32_t covered = 0;
  for (const Bits& code : std::span(codes).subspan(1)) {
    ASSERT_LE(code.count, 9);
    covered += 512U >> code.count;
  }
  EXPECT_EQ(covered, 512);
}

}  // namespace
}  // namespace calque::detail

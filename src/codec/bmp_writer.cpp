#include <limits>

#include "codec/encoders.hpp"
#include "core/fail.hpp"

namespace calque::detail {

void encode_bmp(const Strips& picture, OutputFile& file) {
  const auto [width, height] = picture.size;
  constexpr int header_bytes = 54;
  const std::int64_t row_bytes = (width * 3 + 3) / 4 * 4;
  const std::int64_t pixel_bytes = row_bytes * height;
  if (header_bytes + pixel_bytes > std::numeric_limits<std::uint32_t>::max()) {
    fail(ErrorCode::limit, "{}: {} x {} pixels is over BMP's limit of 4 GiB", file.name(), width,
         height);
  }

  std::vector<std::uint8_t> bytes{'B', 'M'};
  const auto put = [&](std::initializer_list<std::int64_t> fields) {
    for (const std::int64_t field : fields) {
      for (int shift = 0; shift < 32; shift += 8) {
        bytes.push_back(static_cast<std::uint8_t>(field >> shift));
      }
    }
  };
  constexpr int one_plane_of_24_bits = 1 | 24 << 16;
  constexpr int pixels_per_metre = 3780;
  put({header_bytes + pixel_bytes, 0, header_bytes});
  // A negative height puts the top row first, which is the order that strips come in.
  put({40, width, -height, one_plane_of_24_bits, 0, pixel_bytes});
  put({pixels_per_metre, pixels_per_metre, 0, 0});
  file.write(bytes);

  bytes.assign(static_cast<std::size_t>(row_bytes), 0);
  std::vector<Pixel> words;
  for (int y = 0; y < height; y += picture.rows_per_strip()) {
    picture.fetch(y, words);
    for (auto word = words.begin(); word != words.end();) {
      std::uint8_t* bgr = bytes.data();
      for (int x = 0; x < width; ++x, ++word) {
        for (int shift = 0; shift < 24; shift += 8)
          *bgr++ = static_cast<std::uint8_t>(*word >> shift);
      }
      file.write(bytes);
    }
  }
}

}  // namespace calque::detail

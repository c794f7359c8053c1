// stb_image is compiled into this file alone, with only its TGA reader. So a game links none of its
// other formats, and may use and configure a copy of its own.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#include <stb_image.h>

#include <algorithm>
#include <utility>

#include "codec/decoders.hpp"

namespace calque::detail {

namespace {

/// stb_image reads zeros past the end of a file and says nothing. This notices.
struct StbInput {
  Bytes rest;
  bool overran = false;
  const char* buffer = nullptr;

  static int read(void* self, char* into, int wanted) {
    auto& input = *static_cast<StbInput*>(self);
    const std::size_t count = std::min(input.rest.size(), static_cast<std::size_t>(wanted));
    // It fills its own buffer with whatever is left, but reads a row of pixels in one call.
    const bool into_its_buffer = input.buffer == nullptr || into == input.buffer;
    if (input.buffer == nullptr) input.buffer = into;
    input.overran |= std::cmp_less(count, into_its_buffer ? 1 : wanted);
    std::copy_n(input.rest.begin(), count, into);
    input.rest = input.rest.subspan(count);
    return static_cast<int>(count);
  }

  static void skip(void* self, int count) {
    Bytes& rest = static_cast<StbInput*>(self)->rest;
    rest = rest.subspan(std::min(rest.size(), static_cast<std::size_t>(count)));
  }

  static int at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

Size read_tga_size(const ImageFile& file) {
  constexpr int header_bytes = 18;
  if (file.bytes.size() < header_bytes) file.reject("TGA", ends_early);
  int width = 0;
  int height = 0;
  int channels = 0;
  if (!stbi_info_from_memory(file.bytes.data(), header_bytes, &width, &height, &channels)) {
    file.reject("TGA", "its header is broken");
  }
  return file.checked_size(width, height);
}

/// Applies the two fields of the header's descriptor byte that stb_image ignores.
void apply_tga_descriptor(const Bitmap& bitmap, int descriptor) {
  constexpr int alpha_bits = 0x0F;
  constexpr int right_to_left = 0x10;
  // Many programs store real alpha and still declare no alpha bits.
  if ((descriptor & alpha_bits) == 0) bitmap.make_opaque_if_invisible();
  if ((descriptor & right_to_left) == 0) return;
  for (int y = 0; y < bitmap.size.height; ++y) {
    for (int left = 0, right = bitmap.size.width - 1; left < right; ++left, --right) {
      std::swap_ranges(bitmap.row(y) + left * 4, bitmap.row(y) + left * 4 + 4,
                       bitmap.row(y) + right * 4);
    }
  }
}

Bitmap decode_tga(const ImageFile& file) {
  Bitmap bitmap{read_tga_size(file), nullptr};
  StbInput input{file.bytes};
  const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
  int channels = 0;
  bitmap.bytes.reset(stbi_load_from_callbacks(&callbacks, &input, &bitmap.size.width,
                                              &bitmap.size.height, &channels, 4));
  if (input.overran) file.reject("TGA", ends_early);
  if (!bitmap.bytes) {
    const std::string_view cause = stbi_failure_reason() ? stbi_failure_reason() : "it is broken";
    if (cause == "outofmem") file.out_of_memory(bitmap.size);
    file.reject("TGA", cause);
  }
  constexpr std::size_t descriptor_offset = 17;
  apply_tga_descriptor(bitmap, file.bytes[descriptor_offset]);
  return bitmap;
}

}  // namespace

constinit const Decoder tga_decoder{read_tga_size, decode_tga};

}  // namespace calque::detail

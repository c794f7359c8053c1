#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>

#include "codec/decoders.hpp"

namespace calque::detail {

namespace {

Size read_webp_size(const ImageFile& file) {
  int width = 0;
  int height = 0;
  if (!WebPGetInfo(file.bytes.data(), file.bytes.size(), &width, &height)) {
    file.reject("WebP", "its header is broken");
  }
  return file.checked_size(width, height);
}

Bitmap decode_webp(const ImageFile& file) {
  Bitmap bitmap = file.allocate(read_webp_size(file));

  // The animation decoder reads still pictures too.
  const WebPData data{file.bytes.data(), file.bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  std::uint8_t* rgba = nullptr;
  int timestamp = 0;
  if (!decoder || !WebPAnimDecoderGetInfo(decoder.get(), &info) ||
      Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} !=
          bitmap.size ||
      !WebPAnimDecoderGetNext(decoder.get(), &rgba, &timestamp)) {
    file.reject("WebP", "it is broken or ends too early");
  }
  std::copy_n(rgba, bitmap.all().size(), bitmap.row(0));
  return bitmap;
}

}  // namespace

constinit const Decoder webp_decoder{read_webp_size, decode_webp};

}  // namespace calque::detail

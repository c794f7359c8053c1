#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>

#include <exception>

#include "codec/decoders.hpp"
#include "codec/encoders.hpp"
#include "core/fail.hpp"

namespace calque::detail {

namespace {

/// Keeps exceptions out of libwebp's frames.
struct WebpHooks {
  const Strips& picture;
  OutputFile& file;
  std::exception_ptr failure = {};

  template <class Action>
  static int guard(const WebPPicture* canvas, Action action) {
    auto& hooks = *static_cast<WebpHooks*>(canvas->custom_ptr);
    try {
      action(hooks);
    } catch (...) {
      hooks.failure = std::current_exception();
    }
    return hooks.failure ? 0 : 1;
  }

  static int on_write(const std::uint8_t* bytes, std::size_t count, const WebPPicture* canvas) {
    return guard(canvas, [&](WebpHooks& hooks) { hooks.file.write({bytes, count}); });
  }

  static int on_progress(int percent, const WebPPicture* canvas) {
    return guard(canvas, [&](WebpHooks& hooks) { hooks.picture.report(percent / 100.0); });
  }
};

}  // namespace

Bitmap decode_webp(const Encoded& file) {
  int width = 0;
  int height = 0;
  if (!WebPGetInfo(file.bytes.data(), file.bytes.size(), &width, &height)) {
    file.reject("WebP", "its header is broken");
  }
  Bitmap bitmap = file.allocate(width, height);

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

void encode_webp(const Strips& picture, OutputFile& file) {
  WebPConfig config;
  WebPPicture canvas;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&canvas)) {
    fail(ErrorCode::unavailable, "{}: this libwebp is not the one built against", file.name());
  }
  WebPConfigLosslessPreset(&config, picture.options.compression);
  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&canvas, WebPPictureFree);

  // Drawing takes no time beside this encoder, so only the encoder reports progress.
  const auto width = static_cast<std::size_t>(picture.size.width);
  std::vector<Pixel> words(width * static_cast<std::size_t>(picture.size.height));
  for (int y = 0; y < picture.size.height; y += picture.rows_per_strip()) {
    const Rect strip = picture.strip_at(y);
    picture.draw(strip, std::span(words).subspan(width * static_cast<std::size_t>(y),
                                                 width * static_cast<std::size_t>(strip.height)));
  }
  if (picture.premultiplied) straighten(words);

  WebpHooks hooks{picture, file};
  canvas.use_argb = 1;
  canvas.width = canvas.argb_stride = picture.size.width;
  canvas.height = picture.size.height;
  canvas.argb = words.data();
  canvas.custom_ptr = &hooks;
  canvas.writer = WebpHooks::on_write;
  canvas.progress_hook = WebpHooks::on_progress;
  const bool done = WebPEncode(&config, &canvas) != 0;
  if (hooks.failure) std::rethrow_exception(hooks.failure);
  if (!done) {
    fail(ErrorCode::io, "{}: cannot be written: libwebp failed with code {}", file.name(),
         static_cast<int>(canvas.error_code));
  }
}

}  // namespace calque::detail

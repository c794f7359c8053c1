#include <webp/encode.h>

#include <exception>
#include <memory>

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

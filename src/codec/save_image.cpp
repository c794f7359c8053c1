#include "codec/encoders.hpp"
#include "codec/switches.hpp"
#include "platform/paths.hpp"

namespace calque {

using namespace detail;

namespace {

OutputFormat format_for(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png" || extension.empty()) return png_format;
  if (extension == ".bmp") return {"BMP", encode_bmp, 1'000'000, false};
  if (extension == ".jpg" || extension == ".jpeg") {
#if CALQUE_WITH_JPEG
    return {"JPEG", encode_jpeg, 65500, false};
#else
    fail_switched_off(as_utf8(path), "JPEG", "CALQUE_JPEG");
#endif
  }
  if (extension == ".webp") {
#if CALQUE_WITH_WEBP
    return {"WebP", encode_webp, 16383, true};
#else
    fail_switched_off(as_utf8(path), "WebP", "CALQUE_WEBP");
#endif
  }
  fail(ErrorCode::invalid_argument, "{}: an image's name must end in .png, .jpg, .bmp or .webp",
       as_utf8(path));
}

}  // namespace

void save_image(const Image& image, const std::filesystem::path& path,
                const SaveImageOptions& options) {
  save_whole(image, path, format_for(path), options);
}

void save_image(Size size, const DrawStrip& draw, const std::filesystem::path& path,
                const SaveImageOptions& options) {
  save_strips({size, draw, true, options}, path, format_for(path));
}

}  // namespace calque

#include <new>

#include "codec/aseprite/document.hpp"
#include "codec/decoders.hpp"
#include "codec/image_size.hpp"
#include "codec/switches.hpp"
#include "platform/paths.hpp"

namespace calque {

using namespace detail;

namespace {

/// Goes by the content, as a file's extension is often wrong. Only TGA has no signature.
const Decoder& decoder_for(const ImageFile& file) {
  if (file.has(0, "\x89PNG")) return png_decoder;
  if (file.has(0, "RIFF") && file.has(8, "WEBP")) {
#if CALQUE_WITH_WEBP
    return webp_decoder;
#else
    fail_switched_off(file.name, "WebP", "CALQUE_WEBP");
#endif
  }
  if (aseprite::has_signature(file)) return aseprite_decoder;
  if (file.has(0, "\xFF\xD8\xFF")) {
#if CALQUE_WITH_JPEG
    return jpeg_decoder;
#else
    fail_switched_off(file.name, "JPEG", "CALQUE_JPEG");
#endif
  }
  if (file.has(0, "GIF8")) return gif_decoder;
  if (file.has(0, "BM")) return bmp_decoder;

  if (file.bytes.empty()) fail(ErrorCode::bad_file, "{}: the file is empty", file.name);
  file.reject_lfs_pointer();
  const std::string extension = extension_of(as_path(file.name));
  if (extension == ".tga") return tga_decoder;
  if (extension == ".svg" || extension == ".svgz") {
    fail(ErrorCode::bad_file, "{}: SVG is not supported: export it as a PNG", file.name);
  }
  fail(ErrorCode::bad_file, "{}: not a PNG, JPEG, BMP, GIF, TGA, WebP or Aseprite image",
       file.name);
}

}  // namespace

Bitmap detail::decode_any(const ImageFile& file) { return decoder_for(file).decode(file); }

Size detail::read_image_size(Bytes bytes, std::string_view name, const LoadImageOptions& options) {
  const ImageFile file{bytes, name, options};
  return decoder_for(file).read_size(file);
}

Image load_image(std::span<const std::uint8_t> bytes, std::string_view name,
                 const LoadImageOptions& options) {
  const ImageFile file{bytes, name, options};
  const Decoder& decoder = decoder_for(file);
  if (!options.layers.empty() && &decoder != &aseprite_decoder) {
    fail(ErrorCode::invalid_argument, "{}: only an Aseprite file has layers to choose from", name);
  }
  try {
    return file.to_image(decoder.decode(file));
  } catch (const std::bad_alloc&) {
    file.out_of_memory(decoder.read_size(file));
  }
}

Image load_image(const std::filesystem::path& path, const LoadImageOptions& options) {
  return load_image(read_file(path), as_utf8(path), options);
}

}  // namespace calque

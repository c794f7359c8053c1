// This is apart from `save_image`, so that a program that saves only PNGs, as every game does for
// its screenshots, links no other encoder.
#include "codec/encoders.hpp"

namespace calque {

void save_png(const Image& image, const std::filesystem::path& path,
              const SaveImageOptions& options) {
  detail::save_whole(image, path, detail::png_format, options);
}

}  // namespace calque

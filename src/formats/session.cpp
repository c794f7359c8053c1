#include "formats/session.hpp"

#include <utility>

#include "codec/decoders.hpp"
#include "core/cell_store.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/pixel.hpp"
#include "core/rects.hpp"

namespace calque::detail {

namespace {

/// A chunk of an infinite Tiled map is this many cells, and may have a page to itself.
constexpr std::uint64_t cells_for_page = 256;

/// Only limits stop a load: any other trouble with a file that it names is a warning.
Warning warning_for(const Error& error, const std::string& file, const Node& where) {
  if (error.code() == ErrorCode::limit) where.reject(error.what(), ErrorCode::limit);
  return {is_built_into_tiled(file) ? WarningKind::unsupported : WarningKind::missing_file,
          where.describe(error.what()), file};
}

LoadImageOptions up_to(std::uint64_t pixels, std::optional<Color> key) {
  return {static_cast<std::int64_t>(std::min(pixels, std::uint64_t{1} << 62)), key};
}

}  // namespace

void Quota::require(std::uint64_t amount, const Node& where) const {
  if (amount > left()) {
    where.reject(fmt::format("this is over the limit of {} {}", limit_, what_), ErrorCode::limit);
  }
}

void Quota::take(std::uint64_t amount, const Node& where) {
  require(amount, where);
  used_ += amount;
}

Session::Session(const LoadMapOptions& options)
    : image_pixels(options.limits.image_pixels, "image pixels"),
      decompressed(options.limits.bytes, "decompressed bytes"),
      items(options.limits.items, "items (layers, objects, tiles, properties and points)"),
      options_(options),
      bytes_left_(options.limits.bytes),
      cells_(options.limits.cells, "cells"),
      spread_(std::max(options.limits.cells, options.limits.cells + (1 << 20)),
              "cells, counting the room that thin or scattered chunks take") {
  std::error_code ignored;
  if (!options.files.folder.empty()) {
    folder_ = std::filesystem::absolute(options.files.folder, ignored);
  }
}

std::vector<std::uint8_t> Session::read(const std::string& path) {
  if (is_built_into_tiled(path)) {
    fail(ErrorCode::io, "{} is built into Tiled, and is not in any file", path);
  }
  if (options_.on_file) options_.on_file(path);
  std::vector<std::uint8_t> bytes = options_.files.read(path, bytes_left_);
  if (bytes.size() > bytes_left_) {
    fail(ErrorCode::limit, "{}: the files are over the limit of {} bytes", path,
         options_.limits.bytes);
  }
  bytes_left_ -= bytes.size();
  return bytes;
}

std::unique_ptr<Document> Session::open(const std::string& path) {
  // A group or a property is up to two levels of a file, and the innermost holds a few more.
  const int nesting = std::clamp(options_.limits.nesting, 0, 1000);
  // A value takes far more memory than its text, so the limit on bytes is not enough.
  const std::uint64_t values = 8 * std::min(options_.limits.items, std::uint64_t{1} << 60) + 4096;
  return std::make_unique<Document>(
      read(path), path, Document::Limits{2 * nesting + 16, values, options_.limits.items});
}

Fetched<std::unique_ptr<Document>> Session::follow(const std::string& path, const Node& where) {
  items.take(1, where);
  try {
    return {open(path)};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::io) throw;
    return {.warning = warning_for(error, path, where)};
  }
}

std::vector<std::string> Session::list(const std::string& folder, const Node& where) const {
  if (!options_.files.list) {
    where.reject("this needs a FileResolver that can list a folder", ErrorCode::io);
  }
  if (options_.on_file) options_.on_file(folder);
  return options_.files.list(folder);
}

Session::LoadedImage& Session::measured(const ImageSource& source) {
  const std::string& file = source.embedded ? source.where.file() : source.path;
  const Pixel key = source.key ? premultiply({source.key->r, source.key->g, source.key->b}) : 0;
  const auto [found, is_new] =
      images_.try_emplace({file, source.embedded ? source.where.offset() : 0, key});
  LoadedImage& image = found->second;
  if (!is_new) return image;
  if (source.embedded) image.undecoded = source.embedded();
  try {
    if (!source.embedded) image.undecoded = read(file);
    const Size size =
        stated_size(image.undecoded, source.path, up_to(options_.limits.image_pixels, {}));
    image.pixels = static_cast<std::uint64_t>(area(whole(size)));
  } catch (const Error& error) {
    image = {{.warning = warning_for(error, file, source.where)}, {}};
  }
  image_pixels.take(image.pixels, source.where);
  return image;
}

Fetched<Image> Session::image(const ImageSource& source) {
  LoadedImage& image = measured(source);
  if (image.undecoded.empty()) return image.result;
  std::optional<Color> key = source.key;
  if (key) key->a = 255;
  try {
    // An Aseprite file's cels may use what is left of the limit, besides the image's own share.
    image.result.value = load_image(std::exchange(image.undecoded, {}), source.path,
                                    up_to(image.pixels + image_pixels.left(), key));
    if (!source.embedded)
      (*image_origins)[data_of(image.result.value)->serial] = {source.path, key};
  } catch (const Error& error) {
    image.result.warning =
        warning_for(error, source.embedded ? source.where.file() : source.path, source.where);
  }
  return image.result;
}

void Session::take_cells(const Rect& area, const Node& where) {
  if (area.empty()) return;
  cells_.take(static_cast<std::uint64_t>(detail::area(area)), where);
  const auto pages = [](int side) {
    return static_cast<std::uint64_t>(side - 1) / CellPage::side + 1;
  };
  spread_.take(pages(area.width) * pages(area.height) * cells_for_page, where);
}

void Session::require_nesting(std::size_t depth, const Node& where) const {
  if (static_cast<std::int64_t>(depth) <= options_.limits.nesting) return;
  where.reject(fmt::format("this is over the limit of {} on nesting", options_.limits.nesting),
               ErrorCode::limit);
}

}  // namespace calque::detail

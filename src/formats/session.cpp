#include "formats/session.hpp"

#include <utility>

#include "codec/decoders.hpp"
#include "core/cell_store.hpp"
#include "core/fail.hpp"
#include "core/pixel.hpp"
#include "core/rects.hpp"

namespace calque::detail {

namespace {

/// A chunk of an infinite Tiled map is this many cells, and may have a page to itself.
constexpr std::uint64_t cells_for_page = 256;
/// Decoding this many takes a fraction of a second.
constexpr std::uint64_t unrehearsed_pixels = 1 << 24;

/// Only limits stop a load: any other trouble with a file that it names is a warning.
Warning warning_for(const Error& error, const std::string& file, const Node& where) {
  if (error.code() == ErrorCode::limit) where.reject(error.what(), ErrorCode::limit);
  return {WarningKind::missing_file, where.describe(error.what()), file};
}

}  // namespace

void Quota::take(std::uint64_t amount, const Node& where) {
  if (amount > left()) {
    where.reject(fmt::format("this is over the limit of {} {}", limit_, what_), ErrorCode::limit);
  }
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
              "cells, counting the room that thin or scattered chunks take") {}

std::vector<std::uint8_t> Session::read(const std::string& path) {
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
  return std::make_unique<Document>(read(path), path, Document::Limits{2 * nesting + 16, values});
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

Fetched<Image> Session::image(const std::string& path, std::optional<Color> key,
                              const Node& where) {
  if (key) key->a = 255;
  const auto [found, is_new] = images_.try_emplace({path, key ? premultiply(*key) : 0});
  if (!is_new) return found->second;
  std::vector<std::uint8_t> bytes;
  try {
    bytes = read(path);
  } catch (const Error& error) {
    return found->second = {.warning = warning_for(error, path, where)};
  }
  return found->second = decode(bytes, path, key, where);
}

Fetched<Image> Session::decode(std::span<const std::uint8_t> bytes, const std::string& name,
                               std::optional<Color> key, const Node& where) {
  const auto up_to = [&](std::uint64_t pixels) {
    return LoadImageOptions{static_cast<std::int64_t>(std::min(pixels, std::uint64_t{1} << 62)),
                            key};
  };
  // Taken before this image is counted: an Aseprite file's cels must fit in what is left too.
  const LoadImageOptions options = up_to(image_pixels.left());
  Size size;
  std::optional<Warning> warning;
  measuring_ = true;
  try {
    size = stated_size(bytes, name, up_to(options_.limits.image_pixels));
  } catch (const Error& error) {
    warning = warning_for(error, name, where);
  }
  image_pixels.take(static_cast<std::uint64_t>(area(whole(size))), where);
  measuring_ = false;
  if (warning) return {.warning = warning};
  if (rehearsing_) return {.warning = Warning{WarningKind::missing_file, {}, name}};

  if (rehearsal_ && image_pixels.used() > unrehearsed_pixels) rehearse();
  try {
    return {load_image(bytes, name, options)};
  } catch (const Error& error) {
    return {.warning = warning_for(error, name, where)};
  }
}

void Session::rehearse() {
  Session other(options_);
  other.rehearsing_ = true;
  try {
    std::exchange(rehearsal_, {})(other);
  } catch (const Error&) {
    // Any other fault may come from the lack of images. If it does not, the load will meet it.
    if (other.measuring_) throw;
  }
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

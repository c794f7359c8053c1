#pragma once

#include "formats/session.hpp"

// How Tiled writes cells and images into its files.
namespace calque::detail::tiled {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A byte that is not base64 is an Error at `where`, or is skipped if that is null.
std::vector<std::uint8_t> decode_base64(std::string_view text, const Node* where = nullptr);
std::string encode_base64(std::string_view bytes);

/// Returns `name` if Tiled has such a compression, and else nothing.
inline std::string_view known_compression(std::string_view name) {
  return name == "zlib" || name == "gzip" || name == "zstd" ? name : "";
}

/// Returns the ids in base64, compressed first unless `compression` is empty.
std::string encode_binary(std::span<const std::uint32_t> gids, std::string_view compression);

/// What all the chunks of a layer share.
struct CellFormat {
  explicit CellFormat(const Node& owner)
      : encoding(owner["encoding"]), compression(owner["compression"]) {}

  Node encoding;
  Node compression;
};

/// The `count` global tile ids that `data` holds, or none if it is empty.
std::vector<std::uint32_t> read_gids(const Node& data, const CellFormat& format, std::size_t count,
                                     Session& session);

/// The picture of a tileset, a tile or an image layer.
struct OwnImage {
  Fetched<Image> image;
  std::string file;
  Size declared_size;

  bool exists() const { return !image.value.empty() || image.warning; }
};

/// Where the picture of a tileset, a tile or an image layer comes from, if it has one.
std::optional<ImageSource> image_source(const Node& owner);
OwnImage read_image(const Node& owner, Session& session);

}  // namespace calque::detail::tiled

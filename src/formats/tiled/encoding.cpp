#include "formats/tiled/encoding.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#if CALQUE_WITH_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include <array>

#include "core/parse.hpp"
#include "formats/builder.hpp"
#include "formats/tiled/color.hpp"
#include "platform/files.hpp"

namespace calque::detail::tiled {

namespace {

/// How many bytes came out, and more than `room` if they did not fit. Empty if it is corrupt.
std::optional<std::size_t> inflate(Bytes packed, void* out, std::size_t room) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // Tiled takes either wrapper under either name.
  const auto run = packed[0] == 0x1F ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
  std::size_t size = 0;
  const auto result = run(inflater.get(), packed.data(), packed.size(), out, room, &size);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return room + 1;
  return result == LIBDEFLATE_SUCCESS ? std::optional(size) : std::nullopt;
}

#if CALQUE_WITH_ZSTD
std::optional<std::size_t> unzstd(Bytes packed, void* out, std::size_t room,
                                  const Node& /*where*/) {
  const std::size_t size = ZSTD_decompress(out, room, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return room + 1;
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}
#else
std::optional<std::size_t> unzstd(Bytes /*packed*/, void* /*out*/, std::size_t /*room*/,
                                  const Node& where) {
  where.reject("zstd needs a Calque built with -DCALQUE_ZSTD=ON; or choose zlib in Tiled",
               ErrorCode::unavailable);
}
#endif

void require_size(std::size_t size, std::size_t count, const Node& data) {
  if (size > count * 4) data.reject(fmt::format("there are more than {} cells", count));
  if (size < count * 4) {
    data.reject(fmt::format("there are {} cells where there should be {}", size / 4, count));
  }
}

std::vector<std::uint32_t> little_endian(const std::uint8_t* bytes, std::size_t count) {
  std::vector<std::uint32_t> words(count);
  for (std::uint32_t& word : words) {
    word = bytes[0] | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 |
           std::uint32_t{bytes[3]} << 24;
    bytes += 4;
  }
  return words;
}

std::vector<std::uint32_t> read_binary(const Node& data, const Node& compression, std::size_t count,
                                       Session& session) {
  const std::vector<std::uint8_t> packed = decode_base64(data.text(), &data);
  const std::string_view method = compression.text();
  if (method.empty() || packed.empty()) {
    require_size(packed.size(), count, data);
    return little_endian(packed.data(), count);
  }
  if (known_compression(method).empty()) {
    compression.reject_value("zlib, gzip or zstd");
  }
  session.decompressed.take(count * 4, data);
  // Not cleared, so that a size which the data does not bear out costs no memory.
  const std::unique_ptr<std::uint8_t[]> bytes(new std::uint8_t[count * 4]);
  const auto size = method == "zstd" ? unzstd(packed, bytes.get(), count * 4, compression)
                                     : inflate(packed, bytes.get(), count * 4);
  if (!size) data.reject(fmt::format("the {} data is corrupt or cut short", method));
  require_size(*size, count, data);
  return little_endian(bytes.get(), count);
}

/// XML's oldest form, an element for each cell. Tiled lets it stop early.
std::vector<std::uint32_t> read_elements(const Node& data, std::size_t count) {
  std::vector<std::uint32_t> gids;
  for (const Node& tile : data.each({}, "tile")) {
    if (gids.size() == count) tile.reject(fmt::format("there are more than {} cells", count));
    gids.push_back(static_cast<std::uint32_t>(tile["gid"].whole(0, 0xFFFFFFFF, 0)));
  }
  return gids;
}

}  // namespace

std::vector<std::uint8_t> decode_base64(std::string_view text, const Node* where) {
  static constexpr std::int8_t bad = -1;
  static constexpr std::int8_t skipped = -2;
  static constexpr auto values = [] {
    std::array<std::int8_t, 256> table{};
    table.fill(bad);
    for (const char c : std::string_view(" \t\r\n=")) table[static_cast<std::uint8_t>(c)] = skipped;
    for (std::size_t i = 0; i < base64_digits.size(); ++i) {
      table[static_cast<std::uint8_t>(base64_digits[i])] = static_cast<std::int8_t>(i);
    }
    return table;
  }();

  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char c : text) {
    const std::int8_t value = values[static_cast<std::uint8_t>(c)];
    if (value == bad && where != nullptr) {
      where->reject(fmt::format("the byte 0x{:02X} is not base64", static_cast<std::uint8_t>(c)));
    }
    if (value < 0) continue;
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    bit_count += 6;
    if (bit_count >= 8) bytes.push_back(static_cast<std::uint8_t>(bits >> (bit_count -= 8)));
  }
  return bytes;
}

std::vector<std::uint32_t> read_gids(const Node& data, const CellFormat& format, std::size_t count,
                                     Session& session) {
  if (data.kind() == NodeKind::array) {
    if (!data.items().empty()) data.items()[0].reject_value("a tile's id");
    return {};
  }
  const Node& encoding = format.encoding;
  if (data.kind() == NodeKind::csv) return read_csv(data, count);
  if (trim(data.text()).empty()) {
    return data.is_xml() ? read_elements(data, count) : std::vector<std::uint32_t>();
  }
  if (encoding.text() == "csv") return read_csv(data, count);
  if (encoding.required().text() != "base64") encoding.reject_value("csv or base64");
  return read_binary(data, format.compression, count, session);
}

std::optional<ImageSource> image_source(const Node& owner) {
  const Node image = owner["image"];
  const bool xml = owner.is_xml();
  const Node source = xml ? image["source"] : image;
  // Tiled ignores the colour key of a tile in a collection.
  const bool tile = xml ? owner.name() == "tile"
                        : !owner["type"].text().ends_with("layer") && !owner["tilewidth"];
  const std::optional<Color> key =
      tile ? std::nullopt : read_color_key(xml ? image["trans"] : owner["transparentcolor"]);

  std::string_view embedded = xml ? image["data"].text() : std::string_view();
  if (const std::string_view url = source.text(); url.starts_with("data:")) {
    embedded = url.substr(url.find(',') + 1);
  } else if (!url.empty()) {
    return ImageSource{source, source.path(), key};
  }
  if (embedded.empty()) return {};
  return ImageSource{image, "the embedded image." + (xml ? image["format"].string("png") : "png"),
                     key, [embedded, image] { return decode_base64(embedded, &image); }};
}

OwnImage read_image(const Node& owner, Session& session) {
  // Sizes are only a note of how the image once was, so nothing is wrong with a wrong one.
  const auto side = [&](std::string_view attribute, std::string_view member) {
    const Node size = owner.is_xml() ? owner["image"][attribute] : owner[member];
    return static_cast<int>(std::clamp(parse_number(size.text()).value_or(0), 0.0, 65535.0));
  };
  OwnImage own{{}, {}, {side("width", "imagewidth"), side("height", "imageheight")}};
  if (const auto source = image_source(owner)) {
    own.image = session.image(*source);
    if (!source->embedded) own.file = source->path;
  }
  return own;
}

}  // namespace calque::detail::tiled

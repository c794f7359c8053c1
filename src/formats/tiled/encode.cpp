#include <libdeflate.h>
#if CALQUE_WITH_ZSTD
#include <zstd.h>
#endif

#include "core/fail.hpp"
#include "formats/tiled/encoding.hpp"

namespace calque::detail::tiled {

namespace {

std::string deflated(std::string_view bytes, bool gzip) {
  constexpr int usual_level = 6;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(usual_level), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()), '\0');
  const auto run = gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
  packed.resize(run(deflater.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

std::string packed_by_zstd([[maybe_unused]] std::string_view bytes) {
#if CALQUE_WITH_ZSTD
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // with room for any result, nothing else
  packed.resize(size);
  return packed;
#else
  fail(ErrorCode::unavailable, "a layer in zstd needs a Calque built with -DCALQUE_ZSTD=ON");
#endif
}

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= group.size() ? base64_digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

std::string encode_binary(std::span<const std::uint32_t> gids, std::string_view compression) {
  std::string bytes;
  bytes.reserve(gids.size() * 4);
  for (const std::uint32_t gid : gids) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(gid >> shift);
  }
  if (compression.empty()) return encode_base64(bytes);
  return encode_base64(compression == "zstd" ? packed_by_zstd(bytes)
                                             : deflated(bytes, compression == "gzip"));
}

}  // namespace calque::detail::tiled

#include "codec/deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>

#include "core/fail.hpp"

namespace calque::detail {

Bytes Deflater::compress(Bytes piece, int level) {
  // Either library stores what it cannot shrink, at a few bytes a block.
  output_.resize(std::max(output_.size(), piece.size() + piece.size() / 64 + 1024));
  return {output_.data(), level == 1 ? run_isal(piece) : run_zlib(piece, level)};
}

std::size_t Deflater::run_isal(Bytes piece) {
  workspace_.resize(ISAL_DEF_LVL2_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;
  stream->level_buf = workspace_.data();
  stream->level_buf_size = static_cast<std::uint32_t>(workspace_.size());
  stream->flush = FULL_FLUSH;
  stream->next_in = const_cast<std::uint8_t*>(piece.data());
  stream->avail_in = static_cast<std::uint32_t>(piece.size());
  stream->next_out = output_.data();
  stream->avail_out = static_cast<std::uint32_t>(output_.size());
  const int status = isal_deflate_stateless(stream.get());
  if (status != COMP_OK) fail(ErrorCode::io, "ISA-L failed to compress, with status {}", status);
  return stream->total_out;
}

std::size_t Deflater::run_zlib(Bytes piece, int level) {
  z_stream stream{};
  constexpr int memory_level = 8;
  if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  stream.next_in = const_cast<std::uint8_t*>(piece.data());
  stream.avail_in = static_cast<uInt>(piece.size());
  stream.next_out = output_.data();
  stream.avail_out = static_cast<uInt>(output_.size());
  const int status = deflate(&stream, Z_SYNC_FLUSH);
  deflateEnd(&stream);
  if (status != Z_OK || stream.avail_out == 0) {
    fail(ErrorCode::io, "zlib failed to compress, with status {}", status);
  }
  return stream.total_out;
}

}  // namespace calque::detail

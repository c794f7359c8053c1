#pragma once

#include <cstdint>
#include <vector>

#include "codec/files.hpp"

namespace calque::detail {

/// Compresses pieces of one deflate stream apart from each other. Each ends on a byte and is not
/// marked as the last, so pieces made on different threads can simply be joined.
class Deflater {
 public:
  /// `level` is from 1 to 9. The result is valid until the next call.
  Bytes compress(Bytes piece, int level);

 private:
  std::size_t run_isal(Bytes piece);
  std::size_t run_zlib(Bytes piece, int level);

  std::vector<std::uint8_t> output_;
  std::vector<std::uint8_t> workspace_;
};

}  // namespace calque::detail

#pragma once

#include <fmt/core.h>

#include "codec/decoders.hpp"

namespace calque::detail {

/// Reads little-endian fields from a part of a file. Reading past the part's end throws an error
/// that names the file and the offset.
class ByteReader {
 public:
  ByteReader(const ImageFile& file, std::string_view format, Bytes part)
      : file_(&file), format_(format), rest_(part) {}

  std::size_t offset() const {
    return static_cast<std::size_t>(rest_.data() - file_->bytes.data());
  }
  std::size_t bytes_left() const { return rest_.size(); }

  Bytes take(std::uint64_t count) {
    if (count > rest_.size()) {
      const bool at_file_end = offset() + rest_.size() == file_->bytes.size();
      reject(at_file_end ? ends_early : "a chunk is shorter than its content");
    }
    const Bytes taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  void skip(std::uint64_t count) { take(count); }
  /// Takes `count` bytes, and returns a reader of those alone.
  ByteReader part(std::uint64_t count) { return {*file_, format_, take(count)}; }

  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16() { return static_cast<std::uint16_t>(unsigned_of(2)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(unsigned_of(4)); }
  std::uint64_t u64() { return unsigned_of(8); }
  int i16() { return static_cast<std::int16_t>(u16()); }
  int i32() { return static_cast<std::int32_t>(u32()); }
  /// An unsigned number of `size` bytes, at most 8.
  std::uint64_t unsigned_of(std::size_t size) {
    const Bytes bytes = take(size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{bytes[i]} << 8 * i;
    return value;
  }

  [[noreturn]] void reject(std::string_view cause) const {
    file_->reject(format_, fmt::format("at byte {}, {}", offset(), cause));
  }

 private:
  const ImageFile* file_;
  std::string_view format_;
  Bytes rest_;
};

}  // namespace calque::detail

// libpng compresses on one thread, which is nine tenths of an export's time. Here each strip
// becomes its own IDAT chunk on its own thread. The bytes do not depend on the thread count.
#include <libdeflate.h>
#include <zlib.h>

#include <array>
#include <bit>
#include <cstring>
#include <future>
#include <thread>

#include "codec/encoders.hpp"
#include "codec/pixel_deflater.hpp"
#include "platform/process.hpp"

namespace calque::detail {

namespace {

enum RowFilter : std::uint8_t { filter_none = 0, filter_sub = 1, filter_paeth = 4 };

void append_big_endian(std::vector<std::uint8_t>& bytes, std::uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    bytes.push_back(static_cast<std::uint8_t>(value >> shift));
  }
}

void write_chunk(OutputFile& file, std::string_view type, Bytes data) {
  std::vector<std::uint8_t> frame;
  append_big_endian(frame, static_cast<std::uint32_t>(data.size()));
  for (const char letter : type) frame.push_back(static_cast<std::uint8_t>(letter));
  std::uint32_t crc = libdeflate_crc32(0, &frame[4], 4);
  if (!data.empty()) crc = libdeflate_crc32(crc, data.data(), data.size());
  append_big_endian(frame, crc);
  file.write(Bytes(frame).first(8));
  file.write(data);
  file.write(Bytes(frame).last(4));
}

/// The word whose bytes in memory are R, G, B, A.
constexpr std::uint32_t in_rgba_order(std::uint32_t argb) {
  if constexpr (std::endian::native == std::endian::big) return std::rotl(argb, 8);
  return (argb & 0xFF00FF00) | std::rotl(argb & 0x00FF00FF, 16);
}

void store_rgba(std::span<const Pixel> words, std::uint8_t* bytes) {
  std::array<std::uint32_t, 16> run;  // A fixed count compiles to SIMD.
  for (; words.size() >= run.size(); words = words.subspan(run.size()), bytes += sizeof run) {
    for (std::size_t i = 0; i < run.size(); ++i) run[i] = in_rgba_order(words[i]);
    std::memcpy(bytes, run.data(), sizeof run);
  }
  std::transform(words.begin(), words.end(), run.begin(), in_rgba_order);
  std::memcpy(bytes, run.data(), words.size_bytes());
}

int paeth_guess(int left, int above, int corner) {
  const int from_left = std::abs(above - corner);
  const int from_above = std::abs(left - corner);
  const int from_corner = std::abs(left + above - 2 * corner);
  if (from_left <= from_above && from_left <= from_corner) return left;
  return from_above <= from_corner ? above : corner;
}

/// Applies the Paeth filter in place, from the last byte back. The first row gets the Sub filter,
/// since the row above it is in another strip.
void filter_rows(std::span<std::uint8_t> rows, std::size_t row_bytes) {
  for (std::size_t start = rows.size(); start > 0;) {
    start -= row_bytes;
    std::uint8_t* row = &rows[start];
    const std::uint8_t* above = start > 0 ? row - row_bytes : nullptr;
    row[0] = above ? filter_paeth : filter_sub;
    for (std::size_t i = row_bytes - 1; i > 0; --i) {
      const int left = i > 4 ? row[i - 4] : 0;
      const int guess = above ? paeth_guess(left, above[i], i > 4 ? above[i - 4] : 0) : left;
      row[i] = static_cast<std::uint8_t>(row[i] - guess);
    }
  }
}

/// Returns a piece that can be joined to others, like PixelDeflater's. Returns nothing if it would
/// take `most` bytes or more.
std::vector<std::uint8_t> deflate_with_zlib(Bytes rows, int level, std::size_t most) {
  std::vector<std::uint8_t> output(most);
  z_stream stream{};
  constexpr int memory_level = 9;
  if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  stream.next_in = const_cast<std::uint8_t*>(rows.data());
  stream.avail_in = static_cast<uInt>(rows.size());
  stream.next_out = output.data();
  stream.avail_out = static_cast<uInt>(most);
  const bool fits = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
  output.resize(fits ? stream.total_out : 0);
  deflateEnd(&stream);
  return output;
}

/// The buffers that take one strip from pixels to compressed bytes. Later strips reuse them.
class StripJob {
 public:
  void start(const Strips& picture, int y, std::launch where) {
    picture.fetch(y, words_);
    result_ = std::async(where, [this, &picture] { return compress(picture); });
  }

  /// Waits for the strip, if there is one, writes it, and adds it to the stream's checksum.
  void finish(OutputFile& file, uLong& adler) {
    if (!result_.valid()) return;
    const Compressed strip = result_.get();
    write_chunk(file, "IDAT", strip.bytes);
    adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(rows().size()));
  }

 private:
  struct Compressed {
    Bytes bytes;
    std::uint32_t adler;
  };

  Compressed compress(const Strips& picture) {
    const auto width = static_cast<std::size_t>(picture.size.width);
    const std::size_t row_bytes = 1 + width * 4;
    const std::size_t height = words_.size() / width;
    rows_.resize(height * row_bytes + PixelDeflater::padding);
    std::fill(rows_.end() - PixelDeflater::padding, rows_.end(), 0);
    for (std::size_t y = 0; y < height; ++y) {
      const std::span<Pixel> row(&words_[y * width], width);
      if (picture.premultiplied) straighten(row);
      rows_[y * row_bytes] = filter_none;
      store_rgba(row, &rows_[y * row_bytes + 1]);
    }
    Compressed best{deflater_.compress(rows(), row_bytes), checksum()};
    if (picture.options.compression > 1) {
      // Tiles repeat, and so compress best as they are. Painted backgrounds do better filtered.
      try_zlib(picture.options.compression, best);
      filter_rows(rows(), row_bytes);
      try_zlib(picture.options.compression, best);
    }
    return best;
  }

  void try_zlib(int level, Compressed& best) {
    std::vector<std::uint8_t> smaller = deflate_with_zlib(rows(), level, best.bytes.size());
    if (smaller.empty()) return;
    zlib_output_ = std::move(smaller);
    best = {zlib_output_, checksum()};
  }

  std::span<std::uint8_t> rows() { return {rows_.data(), rows_.size() - PixelDeflater::padding}; }
  std::uint32_t checksum() { return libdeflate_adler32(1, rows().data(), rows().size()); }

  std::vector<Pixel> words_;
  std::vector<std::uint8_t> rows_;
  PixelDeflater deflater_;
  std::vector<std::uint8_t> zlib_output_;
  std::future<Compressed> result_;  // Last, as its destructor waits for the thread.
};

void write_png_head(OutputFile& file, Size size) {
  file.write(std::array<std::uint8_t, 8>{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'});
  std::vector<std::uint8_t> header;
  append_big_endian(header, static_cast<std::uint32_t>(size.width));
  append_big_endian(header, static_cast<std::uint32_t>(size.height));
  constexpr std::array<std::uint8_t, 5> plain_rgba{8, 6, 0, 0, 0};
  for (const std::uint8_t field : plain_rgba) header.push_back(field);
  write_chunk(file, "IHDR", header);
  constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x01};
  write_chunk(file, "IDAT", zlib_header);
}

void write_png_tail(OutputFile& file, uLong adler) {
  std::vector<std::uint8_t> stream_end{0x03, 0x00};  // An empty block, marked as the last.
  append_big_endian(stream_end, static_cast<std::uint32_t>(adler));
  write_chunk(file, "IDAT", stream_end);
  write_chunk(file, "IEND", {});
}

std::size_t jobs_in_flight(int threads) {
  if (!has_threads) return 1;
  // One thread draws for all of them, so more than these would only wait and take memory.
  const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
  const int count = threads > 0 ? std::min(threads, 256) : cores;
  // One more is drawn while the others compress.
  return static_cast<std::size_t>(count == 1 ? 1 : count + 1);
}

}  // namespace

void encode_png(const Strips& picture, OutputFile& file) {
  write_png_head(file, picture.size);
  std::vector<StripJob> jobs(jobs_in_flight(picture.options.threads));
  // With both flags, a strip is compressed here when no thread can be started.
  const std::launch where =
      jobs.size() == 1 ? std::launch::deferred : std::launch::async | std::launch::deferred;
  uLong adler = 1;
  std::size_t turn = 0;
  for (int y = 0; y < picture.size.height; y += picture.rows_per_strip()) {
    StripJob& job = jobs[turn++ % jobs.size()];
    job.finish(file, adler);
    job.start(picture, y, where);
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) jobs[(turn + i) % jobs.size()].finish(file, adler);
  write_png_tail(file, adler);
}

}  // namespace calque::detail

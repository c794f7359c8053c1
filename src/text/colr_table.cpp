#include "text/colr_table.hpp"

namespace calque::detail {

namespace {

// Where the header's fields are.
constexpr int colr_version = 0;
constexpr int colr_glyph_count = 2;
constexpr int colr_glyph_records = 4;
constexpr int colr_layer_records = 8;
constexpr int colr_root_paints = 14;
constexpr int colr_paint_list = 18;

/// In both versions, glyphs have sorted records of six bytes that start with their index. The
/// result stands after that index.
std::optional<ColrReader> find_record(const ColrReader& first, std::uint64_t count,
                                      unsigned glyph) {
  constexpr std::uint64_t record_size = 6;
  for (std::uint64_t low = 0, high = count; low < high;) {
    const std::uint64_t middle = (low + high) / 2;
    ColrReader record = first;
    const unsigned found = record.skip(middle * record_size).number(2);
    if (found == glyph) return record;
    if (found < glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return {};
}

}  // namespace

std::uint32_t ColrReader::number(int bytes) {
  std::uint32_t value = 0;
  for (int i = 0; i < bytes; ++i, ++next_) {
    value = value << 8 | (next_ < table_.size() ? table_[static_cast<std::size_t>(next_)] : 0U);
  }
  return value;
}

ColrReader ColrReader::follow(int bytes) {
  const std::uint32_t offset = number(bytes);
  return {table_, offset != 0 ? start_ + offset : table_.size()};  // 0 means that there is none
}

ColrReader& ColrReader::skip(std::uint64_t bytes) {
  next_ += bytes;
  return *this;
}

std::vector<ColrTable::Layer> ColrTable::layers(unsigned glyph) const {
  std::optional<ColrReader> record =
      find_record(header(colr_glyph_records).follow(4), header(colr_glyph_count).number(2), glyph);
  if (!record) return {};
  constexpr std::uint64_t layer_size = 4;
  ColrReader from = header(colr_layer_records).follow(4).skip(record->number(2) * layer_size);
  std::vector<Layer> result(record->number(2));
  for (Layer& layer : result) layer = {from.number(2), from.number(2)};
  return result;
}

std::optional<ColrReader> ColrTable::root_paint(unsigned glyph) const {
  if (header(colr_version).number(2) == 0) return {};
  ColrReader list = header(colr_root_paints).follow(4);
  const std::uint32_t count = list.number(4);
  std::optional<ColrReader> record = find_record(list, count, glyph);
  return record ? std::optional(record->follow(4)) : std::nullopt;
}

ColrReader ColrTable::listed_paint(std::uint64_t index) const {
  ColrReader list = header(colr_paint_list).follow(4);
  if (index >= list.number(4)) return {{}, 0};
  return list.skip(4 * index).follow(4);
}

}  // namespace calque::detail

#include "text/bmfont_file.hpp"

#include <algorithm>
#include <calque/bitmap_font.hpp>
#include <cmath>
#include <pugixml.hpp>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "text/face.hpp"
#include "text/unicode.hpp"

namespace calque::detail {

namespace {

constexpr int max_bmfont_page = 255;
constexpr std::string_view binary_signature = "BMF";

/// Without a byte order mark.
std::string_view as_characters(Bytes bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// One line, element or binary entry. All three forms are read into the text form's names.
class BmFontRecord {
 public:
  BmFontRecord(std::string_view file, std::string place, std::string_view tag)
      : file_(file), place_(std::move(place)), tag_(tag) {}

  std::string_view tag() const { return tag_; }
  void set(std::string_view key, std::string_view value) { fields_[key] = value; }

  [[noreturn]] void reject(std::string_view cause) const {
    fail(ErrorCode::bad_file, "{}: {}: {}", file_, place_, cause);
  }

  const std::string& text(std::string_view key) const {
    const auto field = fields_.find(key);
    if (field == fields_.end()) reject(fmt::format("{} has no {}", tag_, key));
    return field->second;
  }

  /// Some tools write fractions, which are rounded.
  int number(std::string_view key, int least, int most) const {
    const std::optional<double> value = parse_number(text(key));
    if (!value || *value < least || *value > most) {
      reject(fmt::format("the {} {} is not a number from {} to {}", key, quote(text(key)), least,
                         most));
    }
    return static_cast<int>(std::lround(*value));
  }
  int number_or_zero(std::string_view key, int least, int most) const {
    return fields_.contains(key) ? number(key, least, most) : 0;
  }
  int distance(std::string_view key) const {
    return number_or_zero(key, -max_glyph_side, max_glyph_side);
  }

  /// The id -1 is the glyph for missing characters.
  char32_t character(std::string_view key) const {
    const int id = text(key) == "4294967295" ? -1 : number(key, -1, 0x10FFFF);
    return id < 0 ? replacement_character : static_cast<char32_t>(id);
  }

 private:
  std::string_view file_;
  std::string place_;
  std::string_view tag_;
  std::map<std::string_view, std::string> fields_;
};

void add_record(BmFontFile& font, const BmFontRecord& record) {
  if (record.tag() == "info") {
    // A negative size counts the em, and a positive one the cell.
    font.size = std::abs(record.distance("size"));
  } else if (record.tag() == "common") {
    font.line_height = record.number("lineHeight", 1, max_glyph_side);
    font.ascent = record.distance("base");
    font.outlined = record.number_or_zero("alphaChnl", 0, 255) == 2;
  } else if (record.tag() == "page") {
    font.pages[record.number_or_zero("id", 0, max_bmfont_page)] = record.text("file");
  } else if (record.tag() == "char") {
    font.characters.push_back(
        {record.character("id"),
         {record.number("x", 0, max_image_side), record.number("y", 0, max_image_side),
          record.number("width", 0, max_glyph_side), record.number("height", 0, max_glyph_side)},
         record.distance("xoffset"),
         record.distance("yoffset"),
         record.number("xadvance", -max_glyph_side, max_glyph_side),
         record.number_or_zero("page", 0, max_bmfont_page),
         record.number_or_zero("chnl", 0, 255)});
  } else if (record.tag() == "kerning") {
    font.kerning[{record.character("first"), record.character("second")}] =
        record.distance("amount");
  } else if (record.tag() == "distanceField") {
    record.reject("distance fields are not supported: export the font as a plain bitmap");
  }
}

/// Takes the text up to the first of these characters off `rest`, and that character too.
std::string_view take_until(std::string_view& rest, std::string_view ends) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(ends));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

/// Nothing is escaped between quotes, so `letter="""` occurs: only a quote before a blank closes.
std::string_view take_value(std::string_view& rest) {
  if (!rest.starts_with('"')) return take_until(rest, " \t");
  std::size_t end = 1;
  const auto blank = [&](std::size_t at) {
    return at == rest.size() || rest[at] == ' ' || rest[at] == '\t';
  };
  while (end < rest.size() && !(rest[end] == '"' && blank(end + 1))) ++end;
  const std::string_view value = rest.substr(1, end - 1);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return value;
}

void read_text_form(BmFontFile& font, std::string_view text, std::string_view name) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_until(text, "\r\n");
    if (!text.empty() && text.front() == '\n' && line.data()[line.size()] == '\r') {
      text.remove_prefix(1);
    }
    line = trim(line);
    BmFontRecord record(name, fmt::format("line {}", number), take_until(line, " \t"));
    while (!line.empty()) {
      const std::string_view key = trim(take_until(line, "="));
      record.set(key, take_value(line));
    }
    add_record(font, record);
  }
}

void read_xml_form(BmFontFile& font, Bytes bytes, std::string_view name) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  std::size_t line = 1;
  Bytes uncounted = bytes;
  // Offsets are asked for in rising order.
  const auto place_of = [&](std::ptrdiff_t offset) {
    const std::ptrdiff_t ahead = std::clamp<std::ptrdiff_t>(
        offset - (uncounted.data() - bytes.data()), 0, std::ssize(uncounted));
    line +=
        static_cast<std::size_t>(std::count(uncounted.begin(), uncounted.begin() + ahead, '\n'));
    uncounted = uncounted.subspan(static_cast<std::size_t>(ahead));
    return fmt::format("line {}", line);
  };
  if (!result) {
    fail(ErrorCode::bad_file, "{}: {}: broken XML: {}", name, place_of(result.offset),
         result.description());
  }
  const auto add = [&](const pugi::xml_node& element) {
    BmFontRecord record(name, place_of(element.offset_debug()), element.name());
    for (const pugi::xml_attribute& field : element.attributes()) {
      record.set(field.name(), field.value());
    }
    add_record(font, record);
  };
  for (const pugi::xml_node& element : document.document_element()) {
    add(element);
    for (const pugi::xml_node& child : element) add(child);
  }
}

/// A little-endian number in an entry of the binary form.
struct BinaryField {
  std::string_view key;
  std::size_t offset;
  std::size_t size;
  bool is_signed = false;

  std::int64_t read(Bytes entry) const {
    std::int64_t value = 0;
    for (std::size_t i = size; i-- > 0;) value = value << 8 | entry[offset + i];
    const std::int64_t range = std::int64_t{1} << 8 * size;
    return is_signed && value >= range / 2 ? value - range : value;
  }
};

constexpr BinaryField binary_info[] = {{"size", 0, 2, true}};
constexpr BinaryField binary_common[] = {
    {"lineHeight", 0, 2}, {"base", 2, 2, true}, {"alphaChnl", 11, 1}};
constexpr BinaryField binary_char[] = {{"id", 0, 4, true},
                                       {"x", 4, 2},
                                       {"y", 6, 2},
                                       {"width", 8, 2},
                                       {"height", 10, 2},
                                       {"xoffset", 12, 2, true},
                                       {"yoffset", 14, 2, true},
                                       {"xadvance", 16, 2, true},
                                       {"page", 18, 1},
                                       {"chnl", 19, 1}};
constexpr BinaryField binary_kerning[] = {
    {"first", 0, 4, true}, {"second", 4, 4, true}, {"amount", 8, 2, true}};

void read_binary_block(BmFontFile& font, int type, Bytes block, std::size_t offset,
                       std::string_view name) {
  const auto read_entry = [&](std::string_view tag, std::span<const BinaryField> fields) {
    BmFontRecord record(name, fmt::format("byte {}", offset), tag);
    const std::size_t size = fields.back().offset + fields.back().size;
    if (block.size() < size) record.reject(fmt::format("its {} is cut short", tag));
    for (const BinaryField& field : fields)
      record.set(field.key, std::to_string(field.read(block)));
    add_record(font, record);
    block = block.subspan(size);
    offset += size;
  };
  if (type == 1) read_entry("info", binary_info);
  if (type == 2) read_entry("common", binary_common);
  if (type == 3) {
    std::string_view names = as_characters(block);
    for (int page = 0; !names.empty() && page <= max_bmfont_page; ++page) {
      font.pages[page] = take_until(names, {"\0", 1});
    }
  }
  while (type == 4 && !block.empty()) read_entry("char", binary_char);
  while (type == 5 && !block.empty()) read_entry("kerning", binary_kerning);
}

void read_binary_form(BmFontFile& font, Bytes bytes, std::string_view name) {
  constexpr std::size_t version_at = binary_signature.size();
  if (bytes.size() <= version_at || bytes[version_at] != 3) {
    fail(ErrorCode::bad_file, "{}: only version 3 of the binary BMFont format is supported", name);
  }
  // Each block is a type, a size and that many bytes.
  constexpr BinaryField block_size{"", 1, 4};
  constexpr std::size_t header_size = 5;
  for (std::size_t at = version_at + 1; at < bytes.size();) {
    const Bytes rest = bytes.subspan(at);
    if (rest.size() < header_size ||
        block_size.read(rest) > std::ssize(rest.subspan(header_size))) {
      fail(ErrorCode::bad_file, "{}: byte {}: the file ends too early", name, at);
    }
    const auto size = static_cast<std::size_t>(block_size.read(rest));
    read_binary_block(font, rest[0], rest.subspan(header_size, size), at + header_size, name);
    at += header_size + size;
  }
}

bool is_text_form(std::string_view text) {
  text = trim(text);
  return text.starts_with("info") || text.starts_with("common");
}

bool is_xml_form(std::string_view text) {
  const bool utf16 = text.starts_with("\xFF\xFE<") || text.starts_with({"\xFE\xFF\0<", 4});
  return utf16 || (trim(text).starts_with('<') && text.find("<font") != text.npos);
}

}  // namespace

bool is_bmfont(Bytes bytes) {
  const std::string_view text = as_characters(bytes);
  return text.starts_with(binary_signature) || is_text_form(text) || is_xml_form(text);
}

BmFontFile parse_bmfont(Bytes bytes, std::string_view name) {
  BmFontFile font;
  const std::string_view text = as_characters(bytes);
  if (text.starts_with(binary_signature)) {
    read_binary_form(font, bytes, name);
  } else if (is_text_form(text)) {
    read_text_form(font, text, name);
  } else if (is_xml_form(text)) {
    read_xml_form(font, bytes, name);
  } else {
    fail(ErrorCode::bad_file, "{}: not a BMFont file in text, XML or binary", name);
  }
  if (font.line_height == 0 || font.characters.empty()) {
    fail(ErrorCode::bad_file, "{}: this BMFont has no {}", name,
         font.line_height == 0 ? "`common` entry" : "characters");
  }
  return font;
}

ReadFontPage pages_beside(const std::filesystem::path& path) {
  return [folder = path.parent_path()](const std::string& file) {
    return read_file(folder / as_path(file));
  };
}

}  // namespace calque::detail

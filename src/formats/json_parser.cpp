#include <fmt/core.h>
#include <simdjson.h>

#include "core/parse.hpp"
#include "formats/document.hpp"

namespace calque::detail {

namespace json = simdjson::ondemand;

class JsonParser {
 public:
  explicit JsonParser(Document& document) : document_(document) {}

  void parse(std::vector<std::uint8_t>& bytes) {
    bytes.reserve(bytes.size() + simdjson::SIMDJSON_PADDING);
    text_ = document_.source_->text();
    bytes.resize(bytes.size() + simdjson::SIMDJSON_PADDING, ' ');
    if (text_.substr(0, 4).find('\0') != std::string_view::npos) {
      document_.reject(0, "JSON must be saved as UTF-8, and this is UTF-16 or UTF-32");
    }
    for (auto at = text_.find('\n'); at != std::string_view::npos; at = text_.find('\n', at + 1)) {
      document_.line_ends_.push_back(at);
    }

    if (const auto error = start(text_).get(source_)) {
      if (error == simdjson::MEMALLOC) throw std::bad_alloc();
      reject(first_bad_line(), error);
    }
    try {
      TreeItem* root = nullptr;
      TreeItem** link = &root;
      add_value(source_.get_value(), {}, link, 0);
    } catch (const simdjson::simdjson_error& error) {
      reject(error.error() == simdjson::INCOMPLETE_ARRAY_OR_OBJECT ? end() : position(),
             error.error());
    }
    if (position() != end()) document_.reject(position(), "there is more after the JSON's end");
    bytes.resize(bytes.size() - simdjson::SIMDJSON_PADDING);
  }

 private:
  simdjson::simdjson_result<json::document> start(std::string_view part) {
    return parser_.iterate(part.data(), part.size(), part.size() + simdjson::SIMDJSON_PADDING);
  }

  [[noreturn]] void reject(std::size_t offset, simdjson::error_code error) const {
    document_.reject(
        offset, fmt::format("the JSON is broken or cut short: {}", simdjson::error_message(error)));
  }

  std::size_t end() const { return text_.size(); }

  std::size_t position() {
    const char* at = nullptr;
    if (source_.current_location().get(at) != simdjson::SUCCESS) return end();
    return std::min(static_cast<std::size_t>(at - text_.data()), end());
  }

  /// The first pass reports bad strings without a position. No string spans lines, so the line at
  /// fault is the first that fails by itself.
  std::size_t first_bad_line() {
    std::size_t first = 0;
    for (const std::size_t last : document_.line_ends_) {
      const auto error = start(text_.substr(first, last - first)).error();
      if (error != simdjson::SUCCESS && error != simdjson::EMPTY) break;
      first = last + 1;
    }
    return first;
  }

  /// Text with no escapes is used where it lies.
  std::string_view keep(std::string_view text, std::size_t quote_offset) {
    const std::string_view raw = text_.substr(std::min(quote_offset + 1, end()), text.size());
    return raw == text ? raw : document_.strings_.emplace_back(text);
  }

  /// Cells are too many to be an item each.
  bool holds_cells(const TreeItem& array) const {
    if (array.name != "data" && array.name != "intGridCsv") return false;
    const std::size_t first = text_.find_first_not_of(" \t\r\n", array.offset + 1);
    return first != std::string_view::npos && text_[first] >= '0' && text_[first] <= '9' &&
           (array.parent->parent == nullptr || array.parent->parent->kind == NodeKind::array);
  }

  /// Moves the end of a list or an object from its last value to its closing bracket.
  void close(TreeItem& item) const {
    item.end = static_cast<std::uint32_t>(text_.find_first_of("]}", item.end) + 1);
  }

  /// `place` has the parent, the index and the name. Returns where the value ends.
  std::uint32_t add_value(json::value value, TreeItem place, TreeItem**& link, int depth) {
    const std::string_view token = value.raw_json_token();
    place.offset = static_cast<std::uint32_t>(token.data() - text_.data());
    place.end = place.offset + static_cast<std::uint32_t>(trim(token).size());
    document_.require_depth(depth, place.offset);
    TreeItem& item = document_.add(place, link);
    const json::json_type type = value.type();
    if (type == json::json_type::object) {
      add_members(value.get_object(), item, depth + 1);
    } else if (type == json::json_type::array) {
      add_elements(value.get_array(), item, depth + 1);
    } else if (type == json::json_type::string) {
      item.kind = NodeKind::string;
      item.text = keep(value.get_string(), place.offset);
    } else if (type == json::json_type::number) {
      item.kind = NodeKind::number;
      item.text = trim(token);
      if (!parse_number(item.text)) reject(place.offset, simdjson::NUMBER_ERROR);
    } else if (type == json::json_type::boolean) {
      item.kind = NodeKind::boolean;
      item.text = bool(value.get_bool()) ? "true" : "false";
    } else if (trim(token) != "null") {
      reject(place.offset, simdjson::N_ATOM_ERROR);
    }
    return item.end;
  }

  void add_members(json::object object, TreeItem& item, int depth) {
    item.kind = NodeKind::object;
    TreeItem** last = &item.first;
    std::uint32_t index = 0;
    for (json::field field : object) {
      const auto quote_offset = static_cast<std::size_t>(field.key().raw() - text_.data()) - 1;
      const std::string_view name = keep(field.unescaped_key(), quote_offset);
      item.end =
          add_value(field.value(), {.index = index++, .name = name, .parent = &item}, last, depth);
    }
    close(item);
  }

  void add_elements(json::array array, TreeItem& item, int depth) {
    if (holds_cells(item)) {
      const std::string_view raw = array.raw_json();
      item.kind = NodeKind::csv;
      item.text = raw.substr(1, raw.rfind(']') - 1);
      item.end = item.offset + static_cast<std::uint32_t>(item.text.size() + 2);
      return;
    }
    if (item.name == "objects" || item.name == "entityInstances") {
      document_.require_objects(array.count_elements(), item.offset);
    }
    item.kind = NodeKind::array;
    TreeItem** last = &item.first;
    std::uint32_t index = 0;
    for (json::value element : array) {
      item.end = add_value(element, {.index = index++, .parent = &item}, last, depth);
    }
    close(item);
  }

  Document& document_;
  std::string_view text_;
  json::parser parser_;
  json::document source_;
};

void Document::parse_json(std::vector<std::uint8_t>& bytes) { JsonParser(*this).parse(bytes); }

}  // namespace calque::detail

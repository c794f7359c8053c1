#include "codec/sheets/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "codec/sheets/sheet_data.hpp"
#include "core/parse.hpp"

namespace calque::detail::sheets {

namespace {

/// A frame takes about twenty.
constexpr std::size_t max_json_values = 1 << 22;

}  // namespace

/// Copies simdjson's values into a tree, and on an error says on which line it stopped.
class JsonBuilder {
 public:
  explicit JsonBuilder(const ImageFile& file) : file_(file) {}

  void build(Json& root) {
    std::string_view text(reinterpret_cast<const char*>(file_.bytes.data()), file_.bytes.size());
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.substr(0, 4).find('\0') != std::string_view::npos) {
      file_.reject(json_format, "JSON must be saved as UTF-8, and this is UTF-16 or UTF-32");
    }
    text_ = simdjson::padded_string(text);
    if (const auto error = parser_.iterate(text_).get(document_)) {
      file_.reject(json_format, describe(error));
    }
    try {
      copy(document_.get_value(), root, 0);
    } catch (const simdjson::simdjson_error& error) {
      const bool cut_short = error.error() == simdjson::INCOMPLETE_ARRAY_OR_OBJECT;
      reject_at(cut_short ? text_.size() : position(), describe(error.error()));
    }
    if (position() != text_.size()) reject_at(position(), "there is more after the JSON's end");
    link(root, nullptr);
  }

 private:
  static std::string describe(simdjson::error_code error) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return fmt::format("the JSON is broken or cut short: {}", simdjson::error_message(error));
  }

  std::size_t position() {
    const char* at = nullptr;
    if (document_.current_location().get(at) != simdjson::SUCCESS) return text_.size();
    return std::min(static_cast<std::size_t>(at - text_.data()), text_.size());
  }

  [[noreturn]] void reject_at(std::size_t offset, std::string_view cause) const {
    const auto line = 1 + std::count(text_.data(), text_.data() + offset, '\n');
    file_.reject(json_format, fmt::format("on line {}, {}", line, cause));
  }

  void copy(simdjson::ondemand::value from, Json& to, int depth) {
    using Source = simdjson::ondemand::json_type;
    if (depth > max_property_depth) reject_at(position(), "its values are nested too deep");
    if (++values_ > max_json_values) {
      fail(ErrorCode::limit, "{}: its JSON has over {} values", file_.name, max_json_values);
    }
    const Source type = from.type();
    if (type == Source::object) {
      to.type_ = Json::Type::object;
      for (simdjson::ondemand::field field : from.get_object()) {
        Json& member = to.items_.emplace_back();
        member.key_ = std::string_view(field.unescaped_key());
        copy(field.value(), member, depth + 1);
      }
    } else if (type == Source::array) {
      to.type_ = Json::Type::array;
      for (simdjson::ondemand::value element : from.get_array()) {
        copy(element, to.items_.emplace_back(), depth + 1);
      }
    } else if (type == Source::string) {
      to.type_ = Json::Type::string;
      to.string_ = std::string_view(from.get_string());
    } else if (type == Source::number) {
      to.type_ = Json::Type::number;
      to.number_ = from.get_double();
    } else if (type == Source::boolean) {
      to.type_ = Json::Type::boolean;
      to.number_ = bool(from.get_bool()) ? 1 : 0;
    } else if (trim(from.raw_json_token()) != "null") {
      reject_at(position(), describe(simdjson::N_ATOM_ERROR));
    }
  }

  /// Done last, as values move while their arrays grow.
  void link(Json& value, const Json* parent) const {
    value.file_ = &file_;
    value.parent_ = parent;
    for (Json& item : value.items_) link(item, &value);
  }

  const ImageFile& file_;
  simdjson::padded_string text_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::document document_;
  std::size_t values_ = 0;
};

std::unique_ptr<const Json> Json::parse(const ImageFile& file) {
  auto root = std::make_unique<Json>();
  JsonBuilder(file).build(*root);
  return root;
}

const Json* Json::find(std::string_view key) const {
  if (type_ != Type::object) reject("must be an object");
  const auto found = std::ranges::find(items_, key, &Json::key_);
  return found != items_.end() && found->type_ != Type::absent ? &*found : nullptr;
}

const Json& Json::operator[](std::string_view key) const {
  const Json* member = find(key);
  if (member == nullptr) reject(fmt::format("has no {}", quote(key)));
  return *member;
}

std::span<const Json> Json::items() const {
  if (type_ != Type::array && type_ != Type::object) reject("must be an array or an object");
  return items_;
}

std::span<const Json> Json::items_of(std::string_view key) const {
  const Json* member = find(key);
  return member != nullptr ? member->items() : std::span<const Json>();
}

bool Json::as_bool() const {
  if (type_ != Type::boolean) reject("must be true or false");
  return number_ != 0;
}

double Json::as_number() const {
  const std::optional<double> number = type_ == Type::number ? number_ : parse_number(string_);
  if (!number) reject("must be a number");
  return *number;
}

int Json::as_int() const {
  constexpr int largest = 1 << 24;
  const double number = as_number();
  if (number != std::floor(number) || std::abs(number) > largest) {
    reject(fmt::format("must be a whole number of at most {}, not {}", largest, number));
  }
  return static_cast<int>(number);
}

const std::string& Json::as_string() const {
  if (type_ != Type::string) reject("must be a string");
  return string_;
}

void Json::reject(std::string_view cause) const {
  file_->reject(json_format, fmt::format("{} {}", parent_ != nullptr ? path() : "the JSON", cause));
}

std::string Json::path() const {
  if (parent_->parent_ == nullptr && parent_->type_ == Type::object) return printable(key_);
  const std::string above = parent_->parent_ != nullptr ? parent_->path() : "";
  if (parent_->type_ == Type::array)
    return fmt::format("{}[{}]", above, this - parent_->items_.data());
  return fmt::format("{}[{}]", above, quote(key_));
}

}  // namespace calque::detail::sheets

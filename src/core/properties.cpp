#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <calque/properties.hpp>
#include <cmath>
#include <limits>
#include <variant>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/parse.hpp"

namespace calque {

namespace detail {

struct PropertyData : Counted {
  /// In the order of PropertyType.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, FileRef, ObjectRef,
               GridPoint, TileRef, std::vector<Property>, Properties>
      value;
  std::string class_name;
};

struct PropertiesData : Counted {
  std::vector<Properties::Entry> entries;
};

}  // namespace detail

using namespace detail;

namespace {

constinit const Property no_property;
constinit const Properties no_properties;

template <class Value>
Shared<PropertyData> holding(Value value) {
  Shared<PropertyData> data;
  data.edit().value.template emplace<Value>(std::move(value));
  return data;
}

template <class Value>
const Value* held(const Property& property) {
  const auto& data = Access::data(property);
  return data ? std::get_if<Value>(&data->value) : nullptr;
}

/// For a property that does not hold what was asked for.
template <class Value>
Value absent(const Property& property, Value fallback, const char* wanted) {
  if (property.has_value()) {
    fail(ErrorCode::invalid_argument, "the property's value {} is not {}",
         quote(property.to_string()), wanted);
  }
  return fallback;
}

template <class Value>
Value held_or(const Property& property, Value fallback, const char* wanted) {
  const Value* value = held<Value>(property);
  return value != nullptr ? *value : absent(property, std::move(fallback), wanted);
}

std::optional<double> number_in(const Property& property) {
  if (const auto* value = held<double>(property)) return *value;
  if (const auto* value = held<std::int64_t>(property)) return static_cast<double>(*value);
  const auto* text = held<std::string>(property);
  return text != nullptr ? parse_number(*text) : std::nullopt;
}

struct Describe {
  std::string operator()(const auto& plain) const { return fmt::to_string(plain); }
  std::string operator()(std::monostate /*none*/) const { return {}; }
  std::string operator()(const FileRef& file) const { return file.path; }
  std::string operator()(const ObjectRef& object) const { return "object " + object.id; }
  std::string operator()(GridPoint cell) const { return fmt::format("({}, {})", cell.x, cell.y); }
  std::string operator()(Color c) const {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.a, c.r, c.g, c.b);
  }
  std::string operator()(const TileRef& tile) const {
    const auto [x, y, width, height] = tile.source;
    return fmt::format("({}, {}, {}, {}) of tileset {}", x, y, width, height, tile.tileset);
  }
  std::string operator()(const std::vector<Property>& list) const {
    std::vector<std::string> items(list.size());
    std::ranges::transform(list, items.begin(), &Property::to_string);
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  std::string operator()(const Properties& members) const {
    std::vector<std::string> items;
    for (const auto& [name, value] : members) items.push_back(name + ": " + value.to_string());
    return fmt::format("{{{}}}", fmt::join(items, ", "));
  }
};

const Properties::Entry* place_of(const Properties& properties, std::string_view name) {
  return std::partition_point(properties.begin(), properties.end(),
                              [&](const Properties::Entry& entry) { return entry.first < name; });
}

}  // namespace

Property::Property(std::int64_t value) : data_(holding(value)) {}
Property::Property(double value) : data_(holding(value)) {}
Property::Property(std::string value) : data_(holding(std::move(value))) {}
Property::Property(Color value) : data_(holding(value)) {}
Property::Property(FileRef value) : data_(holding(std::move(value))) {}
Property::Property(ObjectRef value) : data_(holding(std::move(value))) {}
Property::Property(GridPoint value) : data_(holding(value)) {}
Property::Property(TileRef value) : data_(holding(value)) {}
Property::Property(std::vector<Property> list) : data_(holding(std::move(list))) {}
Property::Property(const Properties& members) : data_(holding(members)) {}

Property Property::from_bool(bool value) {
  Property property;
  property.data_ = holding(value);
  return property;
}

PropertyType Property::type() const {
  return data_ ? static_cast<PropertyType>(data_->value.index()) : PropertyType::none;
}

const std::string& Property::class_name() const {
  static const std::string none;
  return data_ ? data_->class_name : none;
}

Property Property::with_class_name(std::string name) const {
  Property named = *this;
  if (data_ && name != class_name()) named.data_.edit().class_name = std::move(name);
  return named;
}

bool Property::as_bool(bool fallback) const {
  const auto* text = held<std::string>(*this);
  if (const auto parsed = text != nullptr ? parse_bool(*text) : std::nullopt) return *parsed;
  return held_or(*this, fallback, "true or false");
}

int Property::as_int(int fallback) const {
  const auto number = number_in(*this);
  const bool fits = number && *number >= std::numeric_limits<int>::min() &&
                    *number <= std::numeric_limits<int>::max() && *number == std::floor(*number);
  return fits ? static_cast<int>(*number) : absent(*this, fallback, "a whole number of 32 bits");
}

std::int64_t Property::as_int64(std::int64_t fallback) const {
  if (const auto* value = held<std::int64_t>(*this)) return *value;
  const auto* text = held<std::string>(*this);
  if (const auto exact = text != nullptr ? parse_integer(*text) : std::nullopt) return *exact;
  // Text beyond 2^53 that is not plain digits would be rounded on the way.
  const auto number = number_in(*this);
  const bool fits = number && std::abs(*number) < (text != nullptr ? 0x1p53 : 0x1p63) &&
                    *number == std::floor(*number);
  return fits ? static_cast<std::int64_t>(*number)
              : absent(*this, fallback, "a whole number of 64 bits");
}

double Property::as_number(double fallback) const {
  const auto number = number_in(*this);
  return number ? *number : absent(*this, fallback, "a number");
}

std::string Property::as_string(std::string_view fallback) const {
  if (const auto* file = held<FileRef>(*this)) return file->path;
  return held_or(*this, std::string(fallback), "a string");
}

Color Property::as_color(Color fallback) const {
  const auto* text = held<std::string>(*this);
  if (const auto parsed = text != nullptr ? parse_color(*text) : std::nullopt) return *parsed;
  return held_or(*this, fallback, "a colour");
}

ObjectRef Property::as_object() const { return held_or(*this, ObjectRef{}, "an object"); }
GridPoint Property::as_cell(GridPoint fallback) const { return held_or(*this, fallback, "a cell"); }
TileRef Property::as_tile() const { return held_or(*this, TileRef{}, "a tile"); }

std::span<const Property> Property::as_list() const {
  const auto* list = held<std::vector<Property>>(*this);
  return list != nullptr ? *list : absent(*this, std::span<const Property>(), "a list");
}

const Properties& Property::as_members() const {
  const auto* members = held<Properties>(*this);
  return *(members != nullptr ? members : absent(*this, &no_properties, "of a class"));
}

const Property& Property::operator[](std::string_view member) const { return as_members()[member]; }

std::string Property::to_string() const {
  return data_ ? std::visit(Describe{}, data_->value) : std::string();
}

bool operator==(const Property& a, const Property& b) {
  if (!a.data_ || !b.data_) return a.data_ == b.data_;
  return a.data_->value == b.data_->value && a.class_name() == b.class_name();
}

Properties::Properties(std::vector<Entry> entries) {
  if (entries.empty()) return;
  std::ranges::reverse(entries);
  std::ranges::stable_sort(entries, {}, &Entry::first);
  entries.erase(std::ranges::unique(entries, {}, &Entry::first).begin(), entries.end());
  data_.edit().entries = std::move(entries);
}

const Property& Properties::operator[](std::string_view name) const {
  const Entry* found = place_of(*this, name);
  return found != end() && found->first == name ? found->second : no_property;
}

void Properties::set(std::string_view name, Property value) {
  const auto position = place_of(*this, name) - begin();
  std::vector<Entry>& entries = data_.edit().entries;
  const auto found = entries.begin() + position;
  if (found != entries.end() && found->first == name) {
    found->second = std::move(value);
  } else {
    entries.emplace(found, name, std::move(value));
  }
}

const Properties::Entry* Properties::begin() const {
  return data_ ? data_->entries.data() : nullptr;
}

const Properties::Entry* Properties::end() const {
  return data_ ? begin() + data_->entries.size() : nullptr;
}

bool operator==(const Properties& a, const Properties& b) { return std::ranges::equal(a, b); }

}  // namespace calque

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/decoders.hpp"

namespace calque::detail::sheets {

/// What messages call the format.
inline constexpr std::string_view json_format = "a sprite sheet";

/// A value in a sheet's JSON. Members keep the file's order, which is the order of the frames.
/// Asking for the wrong type throws an error that names the file and the path to the value.
class Json {
 public:
  enum class Type { absent, boolean, number, string, array, object };

  /// The root must stay where it is, since every value points at its parent.
  static std::unique_ptr<const Json> parse(const ImageFile& file);

  Type type() const { return type_; }
  /// Its name in its object.
  const std::string& key() const { return key_; }

  /// Returns null if this object has no such member, or the member is null.
  const Json* find(std::string_view key) const;
  /// Throws if this object has no such member.
  const Json& operator[](std::string_view key) const;
  /// The elements of an array, or the members of an object.
  std::span<const Json> items() const;
  /// The items of a member, or none if it is absent.
  std::span<const Json> items_of(std::string_view key) const;

  bool as_bool() const;
  /// Also reads a number in quotes, as Aseprite writes some.
  double as_number() const;
  /// A whole number, small enough that sums of a few cannot overflow.
  int as_int() const;
  const std::string& as_string() const;

  [[noreturn]] void reject(std::string_view cause) const;

 private:
  friend class JsonBuilder;
  std::string path() const;

  const ImageFile* file_ = nullptr;
  const Json* parent_ = nullptr;
  Type type_ = Type::absent;
  std::string key_;
  double number_ = 0;  ///< Also a boolean.
  std::string string_;
  std::vector<Json> items_;
};

}  // namespace calque::detail::sheets

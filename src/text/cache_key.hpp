#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace calque::detail {

/// Appends the bytes of plain values to a string that serves as a cache's key.
template <class... Values>
void add_to_key(std::string& key, const Values&... values) {
  static_assert(
      ((std::has_unique_object_representations_v<Values> || std::is_floating_point_v<Values>) &&
       ...),
      "padding would make equal values differ");
  (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// With its length first, so that it cannot be mistaken for what follows it.
inline void add_text_to_key(std::string& key, std::string_view text) {
  add_to_key(key, text.size());
  key += text;
}

}  // namespace calque::detail

#pragma once

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <source_location>

inline void check(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: this no longer holds\n", where.file_name(), where.line());
  std::abort();
}

/// That these types exist, and can be made from `{}`.
template <class... Types>
constexpr bool have_defaults = (requires { Types{}; } && ...);

/// That these enumerators exist, and still count up from `first`.
template <class Enum>
void check_order(std::initializer_list<Enum> values, int first = 0,
                 std::source_location where = std::source_location::current()) {
  for (const Enum value : values) check(static_cast<int>(value) == first++, where);
}

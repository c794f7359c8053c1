#pragma once

#include <calque/detail/shared.hpp>

namespace calque::detail {

struct Access {
  /// The Shared pointer inside a public value.
  template <class Value>
  static auto& data(Value& value) {
    return value.data_;
  }
};

}  // namespace calque::detail

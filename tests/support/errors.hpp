#pragma once

#include <gtest/gtest.h>

#include <calque/error.hpp>
#include <string_view>

namespace calque::test {

/// Whether `action` throws an Error with this code and these words in its message.
template <class Action>
testing::AssertionResult fails_with(ErrorCode code, std::string_view words, Action&& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).find(words) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "threw code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace calque::test

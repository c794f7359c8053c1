#pragma once

#include <string>
#include <vector>

namespace calque::test {

/// Whether this build lacks the format of a file with this name.
inline bool is_switched_off(const std::string& name) {
  if (name.ends_with(".jpg") || name.ends_with(".jpeg")) return CALQUE_WITH_JPEG == 0;
  return (name.ends_with(".webp") || name.ends_with(".WEBP")) && CALQUE_WITH_WEBP == 0;
}

/// Returns the names whose format this build has.
inline std::vector<std::string> switched_on(std::vector<std::string> names) {
  std::erase_if(names, is_switched_off);
  return names;
}

}  // namespace calque::test

#include <algorithm>
#include <array>

#include "platform/headless_context.hpp"

namespace calque::detail {

bool is_software_renderer(std::string_view name) {
  constexpr std::array<std::string_view, 6> marks = {"llvmpipe",    "softpipe", "Software",
                                                     "SwiftShader", "SWR",      "Basic Render"};
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return name.find(mark) != std::string_view::npos; });
}

}  // namespace calque::detail

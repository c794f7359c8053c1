#include "text/face.hpp"

#include <algorithm>
#include <atomic>

namespace calque::detail {

Face::Face() {
  static std::atomic<std::uint64_t> last_serial = 0;
  serial_ = ++last_serial;
}

int wanted_weight(const FontOptions& options) {
  constexpr int bold_weight = 700;
  return std::max(options.weight, options.bold ? bold_weight : 0);
}

}  // namespace calque::detail

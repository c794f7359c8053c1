#include <calque/error.hpp>

#include "commands.hpp"

namespace calque::command {

int view(const ViewArguments& /*arguments*/) {
  throw Error(ErrorCode::unavailable,
              "`view` needs a window, and this build has CALQUE_WINDOW off");
}

}  // namespace calque::command

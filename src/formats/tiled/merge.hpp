#pragma once

#include "formats/tree.hpp"

namespace calque::detail::tiled {

/// Changes `target` as `before` was changed into `after`, and leaves alone whatever those two
/// share. All three are in one syntax. Returns false if a property was removed that `target` does
/// not hold, and so only inherits.
bool merge(Tree& target, const Tree& before, const Tree& after);

}  // namespace calque::detail::tiled

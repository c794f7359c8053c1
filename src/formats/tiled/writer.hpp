#pragma once

#include "formats/saving.hpp"

// Saving a Tiled map edits the text that it was loaded from:
//
//   1. The source file becomes a Tree, in the syntax that is wanted (syntax.hpp).
//   2. Each part of the map that changed is described twice, as loaded and as it is now
//      (describer.hpp).
//   3. The differences between the two descriptions are merged into the Tree (merge.hpp).
//
// So what the two descriptions share is never written, whether the file spells it out, leaves it to
// a template or says more than Calque reads. A map with no Tiled source starts from an empty file.
namespace calque::detail::tiled {

enum class Syntax { xml, json };

void write_map(Saving& saving, Syntax syntax);

}  // namespace calque::detail::tiled

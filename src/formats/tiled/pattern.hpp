#pragma once

#include <calque/grid.hpp>
#include <functional>

#include "formats/document.hpp"

namespace calque::detail::tiled {

/// Finds a map's column and row in the name of its file, if the name matches.
using NameMatcher = std::function<std::optional<GridPoint>(std::string_view name)>;

/// From the regular expression of a world's pattern. Empty unless that is valid and has two groups.
NameMatcher compile_pattern(const Node& regexp);

}  // namespace calque::detail::tiled

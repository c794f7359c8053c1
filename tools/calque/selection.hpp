#pragma once

#include <calque/world.hpp>

#include "commands.hpp"

namespace calque::command {

/// Hides and shows layers and objects, and warns of names that match nothing.
void apply_selection(const Selection& selection, std::vector<Level>& levels);

}  // namespace calque::command

#pragma once

#include <calque/world.hpp>

#include "formats/session.hpp"

namespace calque::detail::ldtk {

/// With `one_level`, reads only the level that the session's options ask for.
World read_project(const Node& root, Session& session, bool one_level);

}  // namespace calque::detail::ldtk

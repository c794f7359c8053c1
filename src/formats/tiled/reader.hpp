#pragma once

#include <calque/world.hpp>

#include "formats/session.hpp"

namespace calque::detail::tiled {

/// Reads a world, or a map as a world of one level. With `one_level`, reads only the level that
/// the session's options ask for.
World read_world(const Node& root, Session& session, bool one_level);

}  // namespace calque::detail::tiled

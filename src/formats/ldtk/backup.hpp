#pragma once

#include "formats/session.hpp"

namespace calque::detail::ldtk {

/// A backup keeps the paths of the project that it copies. Gives a path in that project's folder,
/// or the file's own path if it is no backup.
std::string original_of(const Node& project, const Session& session);

}  // namespace calque::detail::ldtk

#pragma once

#include <calque/map.hpp>
#include <cstdint>
#include <filesystem>

// These use only the API of release 0.1, so that they can be built against it too.
namespace calque::test {

/// A map of about 200 px with every kind of solid, on a grid that depends on the seed. Its files go
/// into `folder`. The names "walls", "rock", "water" and "things" make more of it solid.
Map random_map(int seed, const std::filesystem::path& folder);

/// A hash of all that `move_and_slide` and `colliders` return for many random boxes on that map.
std::uint32_t digest_of_moves(int seed, const std::filesystem::path& folder);

}  // namespace calque::test

#pragma once

#include <cstdint>
#include <vector>

#include "measure.hpp"
#include "plain_map.hpp"

// Each draws what is in view and nothing else, clears only where the ground does not cover the
// screen, and copies opaque tiles without blending. All draw into `pixels`, the size of the screen.
namespace bench {

using Pixels = std::vector<std::uint32_t>;

/// One scaled blit per tile or sprite, a pixel at a time.
Contender plain_loop(const Scene& scene, const PlainMap& map, Pixels& pixels);
/// An image per tile, scaled ahead of time to each size that it is shown at.
Contender pixman(const Scene& scene, const PlainMap& map, Pixels& pixels);
/// For a whole-number zoom: draws at the tiles' own size, then enlarges once.
Contender pixman_enlarging(const Scene& scene, const PlainMap& map, Pixels& pixels);
/// The same for a zoom that sweeps upwards. Near the edges of texels it may pick the neighbour.
Contender pixman_zooming(const Scene& scene, const PlainMap& map, Pixels& pixels);
/// A run-length encoded surface per tile, scaled ahead of time too.
Contender sdl2(const Scene& scene, const PlainMap& map, Pixels& pixels);

}  // namespace bench

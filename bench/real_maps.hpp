#pragma once

#include <array>

#include "scenes.hpp"

namespace bench {

/// A map that other people made, at a zoom at which it more than fills the screen.
struct RealMap {
  const char* name;
  const char* path;  ///< In the folder of real maps.
  double zoom;
};

inline constexpr std::array real_maps{
    RealMap{"mana-world", "themanaworld_tmwa-client-data/maps/009-1.tmx", 1},
    RealMap{"island", "mapeditor_tiled/examples/rpg/island.tmx", 3},
    RealMap{"outside", "mapeditor_tiled/examples/orthogonal-outside.tmx", 4}};

/// Its visible tile layers.
Scene load_scene(const RealMap& real, const std::string& folder);

}  // namespace bench

#include "real_maps.hpp"

#include <algorithm>
#include <calque/map_file.hpp>

namespace bench {

using namespace calque;

Scene load_scene(const RealMap& real, const std::string& folder) {
  const Map map = load_map(folder + "/" + real.path);
  const Rect cells = map.cell_bounds();
  Scene scene{.name = real.name, .zoom = real.zoom};
  for (std::size_t index = 0; index < map.layers().size(); ++index) {
    if (map.layer(index).kind != LayerKind::tiles || !map.layer(index).visible) continue;
    TileLayer layer(map.grid());
    for (const MapTileset& tileset : map.tilesets()) layer.add_tileset(tileset.tiles);
    for (int y = cells.y; y < cells.bottom(); ++y) {
      for (int x = cells.x; x < cells.right(); ++x) layer.set_cell({x, y}, map.cell({x, y}, index));
    }
    scene.layers.push_back({layer});
  }
  const Box bounds = map.bounds();
  scene.travel = std::min(((bounds.width * real.zoom - screen.width) / 3).floor(),
                          ((bounds.height * real.zoom - screen.height) / 2).floor());
  return scene;
}

}  // namespace bench

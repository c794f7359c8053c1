#pragma once

#include <calque/tileset.hpp>
#include <map>

#include "core/tileset_data.hpp"

namespace calque::detail {

/// Tiled tints a translucent pixel as if it lay on white, and then gives it its alpha back. This
/// makes the art that looks like that under a plain tint. Art with no such pixel stays as it is,
/// and nothing is made twice.
class TintArt {
 public:
  Image of(const Image& image);
  Tileset of(const Tileset& tiles);

 private:
  struct Made {
    Tileset from;  // keeps its address in use
    Tileset tiles;
  };

  std::map<std::uint64_t, Image> images_;  // by serial
  std::map<const TilesetData*, Made> tilesets_;
};

}  // namespace calque::detail

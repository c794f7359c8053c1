#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "scenes.hpp"

// A scene as an author without Calque would keep it: arrays of indices into a table of pictures.
namespace bench {

enum class Alpha { opaque, cut_out, translucent };

/// One tile in one orientation, or one sprite.
struct PlainTile {
  calque::Image image;
  Alpha alpha;
};

class PlainMap {
 public:
  explicit PlainMap(const Scene& scene);

  const std::vector<PlainTile>& tiles() const { return tiles_; }
  /// The index of the crowd's first tile.
  std::size_t first_sprite() const { return first_sprite_; }

  /// Calls `blit(index into tiles, Rect on the screen)` for all that is in view, bottom first.
  template <class Blit>
  void for_each_visible(const calque::Camera& camera, calque::Size view,
                        const std::vector<SpriteSpot>& spots, Blit blit) const {
    for (const Layer& layer : layers_) walk(layer, camera, view, blit);
    for (const SpriteSpot& spot : spots) {
      blit(first_sprite_ + static_cast<std::size_t>(spot.tile),
           calque::Rect{spot.x, spot.y, Crowd::side, Crowd::side});
    }
  }

 private:
  struct Layer {
    calque::Grid grid;
    calque::Size cells;
    double parallax;
    int overhang = 0;                    // in pixels, on any side
    std::vector<std::uint16_t> indices;  // 0 for an empty cell
  };

  template <class Blit>
  void walk(const Layer& layer, const calque::Camera& camera, calque::Size view, Blit& blit) const {
    const std::int64_t zoom = std::llround(camera.zoom * 65536);
    const auto edge = [zoom](std::int64_t steps) {
      return static_cast<int>((steps * zoom + (1 << 23)) >> 24);
    };
    const calque::Point target = camera.target * layer.parallax;
    const int scroll_x = edge(target.x.steps());
    const int scroll_y = edge(target.y.steps());
    const auto visit = [&](int column, int row, int x, int y) {
      const std::size_t index =
          layer.indices[static_cast<std::size_t>(row * layer.cells.width + column)];
      if (index == 0) return;
      const calque::Rect& tile = extents_[index];
      const int left = edge((x + tile.x) * 256);
      const int top = edge((y + tile.y) * 256);
      const calque::Rect to{left - scroll_x, top - scroll_y,
                            edge((x + tile.x + tile.width) * 256) - left,
                            edge((y + tile.y + tile.height) * 256) - top};
      if (to.x < view.width && to.right() > 0 && to.y < view.height && to.bottom() > 0)
        blit(index, to);
    };

    const auto [width, height] = layer.grid.cell_size;
    const int left = target.x.floor() - layer.overhang - 8;
    const int top = target.y.floor() - layer.overhang - 8;
    const int right = (target.x + view.width / camera.zoom).ceil() + layer.overhang + 8;
    const int bottom = (target.y + view.height / camera.zoom).ceil() + layer.overhang + 8;
    if (layer.grid.orientation == calque::Orientation::isometric) {  // for a view inside the map
      for (int sum = top * 2 / height - 2; sum <= bottom * 2 / height; ++sum) {
        for (int x = (sum + left * 2 / width) / 2 - 2; x <= (sum + right * 2 / width) / 2; ++x) {
          visit(x, sum - x, (2 * x - sum) * width / 2, sum * height / 2);
        }
      }
      return;
    }
    const int last_x = std::min(right / width, layer.cells.width - 1);
    const int last_y = std::min(bottom / height, layer.cells.height - 1);
    for (int y = std::max(top / height, 0); y <= last_y; ++y) {
      for (int x = std::max(left / width, 0); x <= last_x; ++x) visit(x, y, x * width, y * height);
    }
  }

  Layer flatten(const SceneLayer& source);
  void add_tile(const calque::Image& image, int x, int y);

  std::vector<PlainTile> tiles_;
  std::vector<calque::Rect> extents_;  // of each tile, from its cell's corner
  std::vector<Layer> layers_;
  std::size_t first_sprite_ = 0;
};

/// `image` stretched to `size`, with the texels that Calque would pick.
calque::Image stretched(const calque::Image& image, calque::Size size);

}  // namespace bench

#pragma once

#include <SFML/Graphics.hpp>
#include <deque>
#include <vector>

#include "scenes.hpp"

namespace bench {

/// A scene as a competent user of SFML draws it. Each square chunk of a layer is a static vertex
/// buffer, and only those in view are drawn. The ground is copied without blending, nothing is
/// cleared, and the sprites are one streamed buffer.
class SfmlScene {
 public:
  /// In the current context. `chunk_side` is in cells.
  SfmlScene(const Scene& scene, int chunk_side);

  /// Leaves its framebuffer bound.
  void draw(int frame, const std::vector<SpriteSpot>& spots);

 private:
  struct Layer {
    sf::Texture sheet;
    calque::Size chunk_size;  ///< In pixels.
    calque::Size chunk_count;
    std::deque<sf::VertexBuffer> chunks;  ///< Row by row.
  };

  void add_layer(const calque::TileLayer& tiles, int chunk_side);
  void draw_layer(const Layer& layer, const sf::FloatRect& view, const sf::BlendMode& blend);
  void draw_sprites(const std::vector<SpriteSpot>& spots, const sf::BlendMode& blend);

  const Scene& scene_;
  sf::RenderTexture target_;
  std::deque<Layer> layers_;
  sf::Texture sprite_sheet_;
  std::vector<sf::Vertex> sprite_vertices_;
  sf::VertexBuffer sprites_{sf::Quads, sf::VertexBuffer::Stream};
};

}  // namespace bench

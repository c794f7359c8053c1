#include "opengl_peer.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {

using namespace calque;

namespace {

void require_of_sfml(bool done) {
  if (!done) throw std::runtime_error("SFML cannot make a texture or a vertex buffer");
}

/// Premultiplied, so that SFML blends as Calque does.
void load_texture(sf::Texture& texture, const Image& image) {
  std::vector<sf::Uint8> bytes;
  for (const std::uint32_t word : image.premultiplied()) {
    for (const int shift : {16, 8, 0, 24}) bytes.push_back(static_cast<sf::Uint8>(word >> shift));
  }
  require_of_sfml(
      texture.create(static_cast<unsigned>(image.width()), static_cast<unsigned>(image.height())));
  texture.update(bytes.data());
}

/// Sets the positions, or the texture coordinates, of a quad's four vertices.
void set_corners(sf::Vertex* quad, sf::Vector2f sf::Vertex::* member, const Rect& rect) {
  const sf::FloatRect box(sf::IntRect(rect.x, rect.y, rect.width, rect.height));
  quad[0].*member = {box.left, box.top};
  quad[1].*member = {box.left + box.width, box.top};
  quad[2].*member = {box.left + box.width, box.top + box.height};
  quad[3].*member = {box.left, box.top + box.height};
}

void add_quad(std::vector<sf::Vertex>& vertices, const Rect& place, const Rect& source) {
  vertices.resize(vertices.size() + 4);
  set_corners(&vertices[vertices.size() - 4], &sf::Vertex::position, place);
  set_corners(&vertices[vertices.size() - 4], &sf::Vertex::texCoords, source);
}

std::vector<sf::Vertex> vertices_of(const TileLayer& tiles, const Rect& cells) {
  const auto [width, height] = tiles.grid().cell_size;
  std::vector<sf::Vertex> vertices;
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) {
      if (const std::optional<Cell> cell = tiles.cell({x, y})) {
        add_quad(vertices, {x * width, y * height, width, height},
                 tiles.tileset().tile(cell->id).source);
      }
    }
  }
  return vertices;
}

}  // namespace

SfmlScene::SfmlScene(const Scene& scene, int chunk_side) : scene_(scene) {
  require_of_sfml(target_.create(screen.width, screen.height));
  for (const SceneLayer& layer : scene.layers) add_layer(layer.tiles, chunk_side);
  if (scene.crowd.count == 0) return;

  load_texture(sprite_sheet_, scene.crowd.sheet);
  for (const SpriteSpot& spot : scene.crowd.at(0)) {
    add_quad(sprite_vertices_, {}, {spot.tile * Crowd::side, 0, Crowd::side, Crowd::side});
  }
  require_of_sfml(sprites_.create(sprite_vertices_.size()));
}

void SfmlScene::draw(int frame, const std::vector<SpriteSpot>& spots) {
  const sf::BlendMode over(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha);
  const Camera camera = scene_.camera(frame);
  // In whole screen pixels, or tiles would shimmer.
  const auto snapped = [&](Coord at) { return (at * camera.zoom).round() / camera.zoom; };
  const sf::FloatRect view(sf::Rect<double>(snapped(camera.target.x), snapped(camera.target.y),
                                            screen.width / camera.zoom,
                                            screen.height / camera.zoom));
  target_.setView(sf::View(view));
  for (const Layer& layer : layers_) {
    draw_layer(layer, view, &layer == &layers_.front() ? sf::BlendNone : over);
  }
  if (!spots.empty()) draw_sprites(spots, over);
}

void SfmlScene::add_layer(const TileLayer& tiles, int chunk_side) {
  Layer& layer = layers_.emplace_back();
  load_texture(layer.sheet, tiles.tileset().tile(0).image);
  const auto [width, height] = tiles.grid().cell_size;
  layer.chunk_size = {chunk_side * width, chunk_side * height};
  layer.chunk_count = {(tiles.cell_bounds().right() + chunk_side - 1) / chunk_side,
                       (tiles.cell_bounds().bottom() + chunk_side - 1) / chunk_side};
  for (int y = 0; y < layer.chunk_count.height; ++y) {
    for (int x = 0; x < layer.chunk_count.width; ++x) {
      const std::vector<sf::Vertex> vertices =
          vertices_of(tiles, {x * chunk_side, y * chunk_side, chunk_side, chunk_side});
      sf::VertexBuffer& chunk = layer.chunks.emplace_back(sf::Quads, sf::VertexBuffer::Static);
      require_of_sfml(vertices.empty() ||
                      (chunk.create(vertices.size()) && chunk.update(vertices.data())));
    }
  }
}

void SfmlScene::draw_layer(const Layer& layer, const sf::FloatRect& view,
                           const sf::BlendMode& blend) {
  const sf::RenderStates states(blend, sf::Transform::Identity, &layer.sheet, nullptr);
  const auto chunk_at = [](float pixel, int size, int count) {
    return std::clamp(static_cast<int>(pixel) / size, 0, count - 1);
  };
  const auto [width, height] = layer.chunk_size;
  const auto [columns, rows] = layer.chunk_count;
  const int last_x = chunk_at(view.left + view.width, width, columns);
  const int last_y = chunk_at(view.top + view.height, height, rows);
  for (int y = chunk_at(view.top, height, rows); y <= last_y; ++y) {
    for (int x = chunk_at(view.left, width, columns); x <= last_x; ++x) {
      target_.draw(layer.chunks[static_cast<std::size_t>(y * columns + x)], states);
    }
  }
}

void SfmlScene::draw_sprites(const std::vector<SpriteSpot>& spots, const sf::BlendMode& blend) {
  for (std::size_t i = 0; i < spots.size(); ++i) {
    set_corners(&sprite_vertices_[4 * i], &sf::Vertex::position,
                {spots[i].x, spots[i].y, Crowd::side, Crowd::side});
  }
  require_of_sfml(sprites_.update(sprite_vertices_.data()));
  target_.setView(target_.getDefaultView());
  target_.draw(sprites_, {blend, sf::Transform::Identity, &sprite_sheet_, nullptr});
}

}  // namespace bench

#pragma once

#include <calque/lighting.hpp>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "lighting/edges.hpp"

namespace calque::detail::lighting {

/// Everything that stops light, as merged edges in square chunks of the world. A chunk is made when
/// it is first needed. After an edit it asks for its shapes again, and only if those differ does it
/// merge them anew and take a new version.
class Walls {
 public:
  /// Grows whenever any chunk changes.
  using Version = std::uint64_t;

  void set_maps(const std::vector<Lighting::PlacedMap>& maps);
  /// Takes what they say about which solids count.
  void set_options(const Lighting::Options& options);
  void set_shapes(const std::vector<Shape>& shapes);

  /// It stays the same for as long as the walls within `radius` do.
  Version version_around(Point center, double radius);
  /// The edges that come within `radius` of an eye, with the eye as their origin. They are valid
  /// until the next call.
  std::span<const Edge> gather(Point eye, double radius);
  bool lie_between(Point from, Point to);

 private:
  struct Chunk {
    GridPoint at;
    std::vector<Shape> shapes;
    std::vector<Edge> edges;
    Version version = 0;
    std::uint64_t checked_at = 0;  ///< As `Layer::edits`.
  };

  /// The maps' walls are kept apart from the game's, which tend to move in every frame.
  struct Layer {
    std::vector<Chunk> chunks;
    /// One more than the index of the chunk at each place. The table wraps around, so a chunk takes
    /// over from one that is very far away, which bounds the memory.
    std::vector<std::uint32_t> slots;
    std::uint64_t edits = 0;  ///< With 0 it has never had any walls.
  };

  std::vector<Shape> map_shapes_in(GridPoint at) const;
  std::vector<Shape> own_shapes_in(GridPoint at) const;
  const Chunk& chunk(Layer& layer, GridPoint at);
  /// Calls `visit(std::span<const Edge>)` with the edges of some chunks, without the game's shapes
  /// that hold one of the `eyes`.
  template <class Visit>
  void visit_edges(const Rect& chunks, std::span<const Point> eyes, Visit visit);

  std::vector<Lighting::PlacedMap> maps_;
  CollisionOptions collision_;
  std::function<bool(const Map&, const Collider&)> casts_shadow_;

  std::vector<Shape> shapes_;
  std::unordered_map<GridPoint, std::vector<std::size_t>> shapes_by_chunk_;
  std::vector<std::size_t> large_shapes_;  // too large to list in each of their chunks

  Layer of_maps_;
  Layer own_;
  Version newest_ = 1;
  std::vector<Edge> gathered_;
};

}  // namespace calque::detail::lighting

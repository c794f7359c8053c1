#include "lighting/walls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace calque::detail::lighting {

namespace {

constexpr int chunk_side = 128;            // in world pixels
constexpr std::size_t slots_a_side = 256;  // twice what the largest light needs
constexpr std::int64_t max_chunks_of_small_shape = 16;

Box box_of(GridPoint chunk) {
  return {std::int64_t{chunk.x} * chunk_side, std::int64_t{chunk.y} * chunk_side, chunk_side,
          chunk_side};
}

Rect chunks_under(const Box& box) {
  const auto index = [](Coord position) {
    constexpr double limit = 1 << 24;  // twice as far as a light can be
    return static_cast<int>(std::clamp(std::floor(position.pixels() / chunk_side), -limit, limit));
  };
  const GridPoint first{index(box.x), index(box.y)};
  return {first.x, first.y, index(box.right()) - first.x + 1, index(box.bottom()) - first.y + 1};
}

Rect chunks_around(Point center, double radius) {
  return chunks_under(Box{center.x, center.y, 0, 0}.grown(radius));
}

template <class Visit>
void for_each_chunk(const Rect& chunks, Visit visit) {
  for (int y = chunks.y; y < chunks.bottom(); ++y) {
    for (int x = chunks.x; x < chunks.right(); ++x) visit(GridPoint{x, y});
  }
}

/// Whether an edge cuts the line from the origin to `end`. The line may start or end on the edge,
/// but may not touch its corner, or sight would pass between tiles that meet diagonally.
bool cuts(const Edge& edge, Vec2 end) {
  const Vec2 along = edge.to - edge.from;
  return cross(end, edge.from) * cross(end, edge.to) <= 0 &&
         cross(along, -edge.from) * cross(along, end - edge.from) < 0;
}

}  // namespace

void Walls::set_maps(const std::vector<Lighting::PlacedMap>& maps) {
  const auto same = [](const Lighting::PlacedMap& a, const Lighting::PlacedMap& b) {
    // Copies of a map share their data until one is edited.
    return &a.map.properties() == &b.map.properties() && a.offset == b.offset;
  };
  if (std::ranges::equal(maps, maps_, same)) return;
  maps_ = maps;
  ++of_maps_.edits;
}

void Walls::set_options(const Lighting::Options& options) {
  collision_.solid = options.solid;
  casts_shadow_ = options.casts_shadow;
  if (!maps_.empty()) ++of_maps_.edits;
}

void Walls::set_shapes(const std::vector<Shape>& shapes) {
  if (shapes == shapes_) return;
  std::vector<Rect> spans;  // first, as a bad shape throws
  spans.reserve(shapes.size());
  for (const Shape& shape : shapes) spans.push_back(chunks_under(shape.bounds().grown(1)));

  shapes_ = shapes;
  shapes_by_chunk_.clear();
  large_shapes_.clear();
  for (std::size_t i = 0; i < spans.size(); ++i) {
    if (std::int64_t{spans[i].width} * spans[i].height > max_chunks_of_small_shape) {
      large_shapes_.push_back(i);
    } else {
      for_each_chunk(spans[i], [&](GridPoint at) { shapes_by_chunk_[at].push_back(i); });
    }
  }
  ++own_.edits;
}

// These two look a pixel beyond the chunk, for the shapes that share a side on its border.

std::vector<Shape> Walls::map_shapes_in(GridPoint at) const {
  std::vector<Shape> shapes;
  for (const auto& [map, offset] : maps_) {
    if (map.layers().empty()) continue;  // it would warn that `solid` names nothing
    for (Collider& collider : map.colliders(box_of(at).grown(1).moved(-offset), collision_)) {
      if (casts_shadow_ && !casts_shadow_(map, collider)) continue;
      collider.shape.box = collider.shape.box.moved(offset);
      shapes.push_back(std::move(collider.shape));
    }
  }
  return shapes;
}

std::vector<Shape> Walls::own_shapes_in(GridPoint at) const {
  std::vector<Shape> shapes;
  if (const auto listed = shapes_by_chunk_.find(at); listed != shapes_by_chunk_.end()) {
    for (const std::size_t i : listed->second) shapes.push_back(shapes_[i]);
  }
  for (const std::size_t i : large_shapes_) {
    if (shapes_[i].overlaps(box_of(at).grown(1))) shapes.push_back(shapes_[i]);
  }
  return shapes;
}

const Walls::Chunk& Walls::chunk(Layer& layer, GridPoint at) {
  static const Chunk no_walls{.at = {}, .shapes = {}, .edges = {}, .version = 1};
  if (layer.edits == 0) return no_walls;
  layer.slots.resize(slots_a_side * slots_a_side);
  const auto wrapped = [](int index) { return static_cast<std::size_t>(index) % slots_a_side; };
  std::uint32_t& slot = layer.slots[wrapped(at.y) * slots_a_side + wrapped(at.x)];
  if (slot == 0) {
    layer.chunks.emplace_back();
    slot = static_cast<std::uint32_t>(layer.chunks.size());
  }
  Chunk& chunk = layer.chunks[slot - 1];
  if (chunk.at == at && chunk.checked_at == layer.edits) return chunk;

  std::vector<Shape> shapes = &layer == &own_ ? own_shapes_in(at) : map_shapes_in(at);
  if (chunk.at != at || shapes != chunk.shapes || chunk.version == 0) {
    // A layer's first walls must not outdate the lights that are far from them.
    const bool was_always_empty = chunk.version == 0 && shapes.empty();
    chunk.version = was_always_empty ? no_walls.version : ++newest_;
    chunk.at = at;
    chunk.edges = merged_edges(shapes, box_of(at));
    chunk.shapes = std::move(shapes);
  }
  chunk.checked_at = layer.edits;
  return chunk;
}

template <class Visit>
void Walls::visit_edges(const Rect& chunks, std::span<const Point> eyes, Visit visit) {
  const auto holds_an_eye = [&](const Shape& shape) {
    return std::ranges::any_of(eyes, [&](Point eye) {
      const bool may_hold = shape.rotation != 0 || !shape.points.empty() || shape.box.contains(eye);
      return may_hold && shape.overlaps({eye.x, eye.y, 0, 0});
    });
  };
  // Only the eyes' own chunks need searching for those shapes.
  std::vector<Shape> around_eyes;
  for (const Point eye : eyes) {
    const Rect at = chunks_around(eye, 0);
    std::ranges::copy_if(chunk(own_, {at.x, at.y}).shapes, std::back_inserter(around_eyes),
                         holds_an_eye);
  }
  const auto is_left_out = [&](const Shape& shape) {
    return std::ranges::find(around_eyes, shape) != around_eyes.end();
  };

  for_each_chunk(chunks, [&](GridPoint at) {
    visit(chunk(of_maps_, at).edges);
    const Chunk& own = chunk(own_, at);
    if (around_eyes.empty() || std::ranges::none_of(own.shapes, is_left_out)) {
      visit(own.edges);
      return;
    }
    std::vector<Shape> others = own.shapes;
    std::erase_if(others, is_left_out);
    visit(merged_edges(others, box_of(at)));
  });
}

Walls::Version Walls::version_around(Point center, double radius) {
  Version newest = 0;
  for_each_chunk(chunks_around(center, radius), [&](GridPoint at) {
    newest = std::max({newest, chunk(of_maps_, at).version, chunk(own_, at).version});
  });
  return newest;
}

std::span<const Edge> Walls::gather(Point eye, double radius) {
  const Vec2 origin(eye);
  std::size_t count = 0;
  visit_edges(chunks_around(eye, radius), {&eye, 1}, [&](std::span<const Edge> edges) {
    gathered_.resize(std::max(gathered_.size(), count + edges.size()));
    Edge* next = gathered_.data() + count;
    for (const Edge& edge : edges) {  // with no branch, which would be mispredicted
      const Edge moved{edge.from - origin, edge.to - origin};
      const Vec2 gap = moved.gap();
      *next = moved;
      next += gap.dot(gap) < radius * radius ? 1 : 0;
    }
    count = static_cast<std::size_t>(next - gathered_.data());
  });
  return {gathered_.data(), count};
}

bool Walls::lie_between(Point from, Point to) {
  const Vec2 origin(from);
  const Vec2 end(to - from);
  const int steps = static_cast<int>(end.length() / chunk_side) + 1;
  const double half_step = end.length() / steps / 2 + 1;
  bool is_cut = false;
  for (int step = 0; step < steps && !is_cut; ++step) {
    const Point middle = origin + end * ((step + 0.5) / steps);
    visit_edges(chunks_around(middle, half_step), std::array{from, to},
                [&](std::span<const Edge> edges) {
                  for (const Edge& edge : edges)
                    is_cut |= cuts({edge.from - origin, edge.to - origin}, end);
                });
  }
  return is_cut;
}

}  // namespace calque::detail::lighting

#include "collision/tile_shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "core/outline.hpp"
#include "core/parse.hpp"
#include "platform/log.hpp"

namespace calque::detail::collision {

namespace {

/// Three or more pairs of numbers, with spaces or commas between them.
std::optional<Shape> parse_polygon(std::string_view text) {
  constexpr double largest = 1 << 20;
  std::vector<Coord> numbers;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" ,"));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (word.empty()) continue;
    const std::optional<double> number = parse_number(word);
    if (!number || std::abs(*number) > largest) return {};
    numbers.emplace_back(*number);
  }
  if (numbers.size() < 6 || numbers.size() % 2 != 0) return {};
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    points.push_back({numbers[i], numbers[i + 1]});
  }
  return shape_through(std::move(points), ShapeKind::polygon);
}

}  // namespace

std::vector<Shape> shapes_of(const MapData& map, const TileInfo& info) {
  const Property& property = info.properties["collision_polygon"];
  if (!info.shapes.empty() || !property.has_value()) return info.shapes;
  const std::string text = property.to_string();
  if (const std::optional<Shape> polygon = parse_polygon(text)) return {*polygon};
  std::unique_lock lock(map.warned->mutex);
  if (map.warned->names.emplace("collision_polygon", text).second) {
    lock.unlock();  // the log hook may use the map
    warn(
        "a tile's collision_polygon {} is ignored: it needs three or more points, as in \"0,16 "
        "16,0 16,16\"",
        quote(text));
  }
  return {};
}

Shape place_shape(Shape shape, const Tile& tile, const TilePlacement& placement) {
  const Box& box = placement.box;
  const Point source = tile.source.empty() ? tile.size.value_or(Point{})
                                           : Point{tile.source.width, tile.source.height};
  const auto place = [&](Point point) {
    double x = source.x > 0 ? point.x.pixels() / source.x.pixels() : 0;
    double y = source.y > 0 ? point.y.pixels() / source.y.pixels() : 0;
    if (has_flip(placement.flip, Flip::diagonal)) std::swap(x, y);
    if (has_flip(placement.flip, Flip::horizontal)) x = 1 - x;
    if (has_flip(placement.flip, Flip::vertical)) y = 1 - y;
    const auto along = [](Coord side, double part) {
      return std::clamp(side.pixels() * part, -0x1p30, 0x1p30);
    };
    return box.position() + Point{along(box.width, x), along(box.height, y)};
  };
  if (shape.rotation != 0 || !shape.points.empty()) {
    std::vector<Point> points = shape.outline();
    std::ranges::transform(points, points.begin(), place);
    shape = shape_through(std::move(points), std::max(shape.kind, ShapeKind::polygon));
  } else {
    shape.box = box_around(
        std::array{place(shape.box.position()), place({shape.box.right(), shape.box.bottom()})});
  }
  const Point center = shape.box.center();
  shape.box = shape.box.moved(rotated(center, box.center(), placement.degrees) - center);
  shape.rotation = placement.degrees;
  return shape;
}

}  // namespace calque::detail::collision

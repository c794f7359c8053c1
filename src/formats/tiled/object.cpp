#include "core/outline.hpp"
#include "core/parse.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/library.hpp"

namespace calque::detail::tiled {

namespace {

std::vector<Point> read_points(const Node& polygon) {
  std::vector<Point> points;
  if (!polygon.is_xml()) {
    for (const Node& point : polygon.items()) {
      points.push_back({point["x"].pixels(), point["y"].pixels()});
    }
    return points;
  }
  const Node list = polygon["points"];
  for (std::string_view rest = trim(list.text()); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\r\n"));
    rest = trim(rest.substr(pair.size()));
    const std::size_t comma = pair.find(',');
    const auto x = parse_number(pair.substr(0, comma));
    const auto y =
        comma != std::string_view::npos ? parse_number(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || std::abs(*x) > 0x1p30 || std::abs(*y) > 0x1p30) {
      list.reject(quote(pair) + " is not a point such as 3,-4.5");
    }
    points.push_back({*x, *y});
  }
  return points;
}

ObjectText read_text(const Node& node) {
  const ObjectText usual;
  return {.text = (node.is_xml() ? node : node["text"]).string(),
          .font_family = node["fontfamily"].string(usual.font_family),
          .size = node["pixelsize"].integer(usual.size),
          .color = read_color(node["color"]).value_or(usual.color),
          .wrap = node["wrap"].flag(),
          .bold = node["bold"].flag(),
          .italic = node["italic"].flag(),
          .underline = node["underline"].flag(),
          .strikeout = node["strikeout"].flag(),
          .kerning = node["kerning"].flag(true),
          .align = node["halign"]
                       .choice<TextAlign>({"left", "center", "right", "justify"})
                       .value_or(usual.align),
          .vertical_align = node["valign"]
                                .choice<VerticalAlign>({"top", "center", "bottom"})
                                .value_or(usual.vertical_align)};
}

void read_shape(const Node& node, ObjectSpec& spec) {
  using Name = std::pair<std::string_view, ShapeKind>;
  for (const auto& [name, kind] :
       {Name{"ellipse", ShapeKind::ellipse}, Name{"capsule", ShapeKind::capsule},
        Name{"point", ShapeKind::point}, Name{"polygon", ShapeKind::polygon},
        Name{"polyline", ShapeKind::polyline}}) {
    const Node shape = node[name];
    const bool has_points = kind >= ShapeKind::polygon;
    if (has_points ? !shape : !shape.flag()) continue;
    spec.kind = kind;
    spec.points = has_points ? read_points(shape) : std::vector<Point>();
  }
}

}  // namespace

void read_object(const Node& node, const GidTable& gids, Library& library, ObjectSpec& spec) {
  spec.name = node["name"].string(spec.name);
  if (std::string name = class_of(node); !name.empty()) spec.class_name = std::move(name);
  spec.position = {node["x"].pixels(), node["y"].pixels()};
  // A side of 0 does not replace the template's.
  if (const Coord width = node["width"].pixels(); width != 0) spec.size.x = width;
  if (const Coord height = node["height"].pixels(); height != 0) spec.size.y = height;
  spec.rotation = node["rotation"].number(spec.rotation);
  spec.opacity = node["opacity"].number(spec.opacity);
  spec.visible = node["visible"].flag(spec.visible);
  if (const auto gid =
          static_cast<std::uint32_t>(node["gid"].whole(-0x80000000LL, 0xFFFFFFFF, 0))) {
    spec.tile = gids.find(gid);
  }
  read_shape(node, spec);
  if (const Node text = node["text"]) spec.text = read_text(text);
  spec.properties = library.properties.overlay(spec.properties, library.properties.own(node), node);
}

Slant::Slant(const Grid& grid) {
  const double width = grid.cell_size.width;
  const double height = grid.cell_size.height;
  if (grid.orientation == Orientation::isometric) {
    // Both axes count a cell as its height.
    slants = true;
    xx = width / height / 2;
    xy = -xx;
    yx = yy = 0.5;
    origin = grid.origin + Point{grid.cell_size.width / 2, 0};
  } else if (grid.orientation == Orientation::oblique) {
    slants = grid.skew != Point{};
    xy = grid.skew.x.pixels() / height;
    yx = grid.skew.y.pixels() / width;
  }
}

Point Slant::operator()(Point point) const {
  const double x = point.x.pixels();
  const double y = point.y.pixels();
  return origin + Point{x * xx + y * xy, x * yx + y * yy};
}

Point scaled_offset(Point offset, const Tile& tile, Point size) {
  const Point own = tile.source.empty() ? size : Point{tile.source.width, tile.source.height};
  if (own.x == 0 || own.y == 0) return offset;
  double x = size.x.pixels() / own.x.pixels();
  double y = size.y.pixels() / own.y.pixels();
  if (tile.keep_aspect) x = y = std::min(x, y);
  return {offset.x * x, offset.y * y};
}

Shape turned_about(Shape shape, Point pivot, double degrees) {
  const Point center = shape.box.center();
  shape.box = shape.box.moved(rotated(center, pivot, degrees) - center);
  shape.rotation = degrees;
  return shape;
}

Shape shape_of(const ObjectSpec& spec, const Slant& slant) {
  const Point pivot = slant(spec.position);
  if (spec.kind == ShapeKind::point) return {.kind = spec.kind, .box = {pivot.x, pivot.y, 0, 0}};

  Shape shape{.kind = spec.kind, .box = box_around(std::array{Point{}, spec.size})};
  if (spec.kind >= ShapeKind::polygon) shape = shape_through(spec.points, spec.kind);
  // Text stands upright on any grid.
  const bool slanted = slant.slants && !spec.text && (spec.size != Point{} || !spec.points.empty());
  shape.box = shape.box.moved(slanted ? spec.position : pivot);
  if (slanted) {
    std::vector<Point> points = shape.outline();
    std::ranges::transform(points, points.begin(), slant);
    shape = shape_through(std::move(points), std::max(spec.kind, ShapeKind::polygon));
  }
  return turned_about(std::move(shape), pivot, spec.rotation);
}

}  // namespace calque::detail::tiled

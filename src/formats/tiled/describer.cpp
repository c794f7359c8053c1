#include "formats/tiled/describer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "codec/png_bytes.hpp"
#include "core/image_data.hpp"
#include "core/outline.hpp"
#include "core/parse.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/merge.hpp"
#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

namespace {

const char* word_for(auto value, std::initializer_list<const char*> words) {
  return words.begin()[static_cast<std::size_t>(value)];
}

Point unslant(const Slant& slant, Point distance) {
  const double scale = slant.xx * slant.yy - slant.xy * slant.yx;
  if (!slant.slants || std::abs(scale) < 1e-9) return distance;
  const double x = distance.x.pixels();
  const double y = distance.y.pixels();
  return {(x * slant.yy - y * slant.xy) / scale, (y * slant.xx - x * slant.yx) / scale};
}

void set_place(Tree& element, const Slant& slant, Point pivot, Point size, double rotation) {
  const Point position = unslant(slant, pivot - slant.origin);
  element.set("x", position.x);
  element.set("y", position.y);
  element.set("width", size.x);
  element.set("height", size.y);
  element.set("rotation", rotation);
}

/// `anchor` is where the corners of a polygon are measured from.
void place_shape(const Shape& shape, Point anchor, bool text, const Slant& slant, Tree& element) {
  const Box& box = shape.box;
  const Point size{box.width, box.height};
  // On a slanting grid, only a polygon can keep an upright outline.
  const bool slanted = slant.slants && !text && size != Point{} && shape.kind != ShapeKind::point;
  if (shape.kind < ShapeKind::polygon && !slanted) {
    set_place(element, slant, rotated(box.position(), box.center(), shape.rotation), size,
              shape.rotation);
    if (shape.kind == ShapeKind::rectangle) return;
    element.add(Tree::element(word_for(shape.kind, {"", "ellipse", "capsule", "point"})));
    return;
  }
  const Point pivot = box.position() + anchor;
  set_place(element, slant, pivot, {}, shape.rotation);
  Shape upright = shape;
  upright.rotation = 0;
  upright.box = box.moved(rotated(box.center(), pivot, -shape.rotation) - box.center() - pivot);
  std::string points;
  for (const Point corner : upright.outline()) {
    const Point point = unslant(slant, corner);
    points += fmt::format("{}{},{}", points.empty() ? "" : " ", Tree(point.x).text(),
                          Tree(point.y).text());
  }
  element.add(Tree::element(shape.kind == ShapeKind::polyline ? "polyline" : "polygon",
                            {{"points", points}}));
}

Tree text_element(const ObjectText& text) {
  Tree element = Tree::element(
      "text", {{"fontfamily", text.font_family},
               {"pixelsize", text.size},
               {"wrap", text.wrap},
               {"color", color_text(text.color)},
               {"bold", text.bold},
               {"italic", text.italic},
               {"underline", text.underline},
               {"strikeout", text.strikeout},
               {"kerning", text.kerning},
               {"halign", word_for(text.align, {"left", "center", "right", "justify"})},
               {"valign", word_for(text.vertical_align, {"top", "center", "bottom"})}});
  element.set_text(text.text);
  return element;
}

void add_grid(const Grid& grid, Tree& map) {
  map.set("orientation", word_for(grid.orientation, {"orthogonal", "isometric", "staggered",
                                                     "hexagonal", "oblique"}));
  map.set("renderorder", word_for(grid.order, {"right-down", "right-up", "left-down", "left-up"}));
  map.set("tilewidth", grid.cell_size.width);
  map.set("tileheight", grid.cell_size.height);
  if (grid.orientation == Orientation::hexagonal) map.set("hexsidelength", grid.hex_side);
  if (grid.orientation == Orientation::hexagonal || grid.orientation == Orientation::staggered) {
    const Stagger stagger = grid.stagger;
    const bool rows = stagger == Stagger::odd_rows || stagger == Stagger::even_rows;
    const bool odd = stagger == Stagger::odd_rows || stagger == Stagger::odd_columns;
    map.set("staggeraxis", rows ? "y" : "x");
    map.set("staggerindex", odd ? "odd" : "even");
  }
  if (grid.orientation == Orientation::oblique) {
    map.set("skewx", grid.skew.x);
    map.set("skewy", grid.skew.y);
  }
}

}  // namespace

bool same_pixels(const Image& a, const Image& b) {
  return data_of(a) == data_of(b) ||
         (a.size() == b.size() && std::ranges::equal(a.premultiplied(), b.premultiplied()));
}

Describer::Describer(Saving& saving, Syntax syntax)
    : saving_(saving),
      syntax_(syntax),
      slant_(saving.map.grid),
      next_object_id_(saving.map.next_object_id) {
  if (saving.map.format != MapFormat::ldtk) return;
  for (const Shared<LayerContent>& content : saving.map.contents) {
    content->objects.for_each({}, [&](const StoredObject& stored) {
      if (parse_integer(stored.object.id).value_or(0) > 0) return;
      numbers_[stored.object.id] = next_object_id_++;
      saving_.lose("entities were given numbers for ids");
    });
  }
}

Tree Describer::create(Tree element) {
  drop_defaults(element);
  if (Tree* text = element.find("text")) drop_defaults(*text);
  return syntax_ == Syntax::xml ? std::move(element) : to_json(element, saving_);
}

void Describer::update(Tree& part, const Tree& before, const Tree& after) {
  if (before == after) return;
  const bool complete = syntax_ == Syntax::xml
                            ? merge(part, before, after)
                            : merge(part, to_json(before, saving_), to_json(after, saving_));
  if (complete) return;
  saving_.lose(fmt::format("the {} {} still inherits a property that was removed from it",
                           after.name(), quote(after["name"].text())));
}

Tree Describer::object_id(const std::string& id) const {
  if (const auto found = numbers_.find(id); found != numbers_.end()) return found->second;
  return parse_integer(id).value_or(0);
}

Point Describer::unslanted(Point distance) const { return unslant(slant_, distance); }

Tree Describer::map(const MapData& data) {
  Tree element = Tree::element("map", {{"class", data.class_name}});
  add_grid(data.grid, element);
  // The height of an isometric map says where its origin is, even if it is infinite.
  const std::int64_t side = data.grid.cell_size.width;
  const std::int64_t rows = (2 * (data.grid.origin.x.floor() + side / 2) + side - 1) / side;
  const bool by_origin = data.infinite && data.grid.orientation == Orientation::isometric;
  element.set("width", data.cell_bounds.width);
  element.set("height", by_origin ? rows : data.cell_bounds.height);
  element.set("infinite", data.infinite);
  if (data.background.a != 0) element.set("backgroundcolor", color_text(data.background));
  add_properties(data.properties, element);
  return element;
}

Tree Describer::layer(const MapLayer& settings) {
  Tree element =
      Tree::element(word_for(settings.kind, {"layer", "objectgroup", "imagelayer", "group"}),
                    {{"name", settings.name},
                     {"class", settings.class_name},
                     {"visible", settings.visible},
                     {"opacity", settings.opacity},
                     {"offsetx", settings.offset.x},
                     {"offsety", settings.offset.y},
                     {"parallaxx", settings.parallax.x},
                     {"parallaxy", settings.parallax.y}});
  if (settings.tint != MapLayer().tint) element.set("tintcolor", color_text(settings.tint));
  if (settings.blend > Blend::exclusion) {
    saving_.lose(fmt::format("Tiled lacks the blend mode of the layer {}", quote(settings.name)));
  } else if (settings.blend != Blend::normal) {
    element.set("mode",
                word_for(settings.blend, {"", "add", "multiply", "screen", "overlay", "darken",
                                          "lighten", "color-dodge", "color-burn", "hard-light",
                                          "soft-light", "difference", "exclusion"}));
  }
  if (settings.parallax_scale != 1) {
    saving_.lose(fmt::format("the layer {} is not scaled by its parallax", quote(settings.name)));
  }
  if (settings.kind == LayerKind::objects) {
    if (settings.color != MapLayer().color) element.set("color", color_text(settings.color));
    element.set("draworder", settings.top_down ? "topdown" : "index");
  }
  add_properties(settings.properties, element);
  if (settings.kind != LayerKind::image) return element;

  if (settings.repeat_x) element.set("repeatx", true);
  if (settings.repeat_y) element.set("repeaty", true);
  Image picture = settings.image;
  if (picture.empty()) return element;
  if (settings.size && *settings.size != Point{picture.width(), picture.height()}) {
    // Tiled does not scale an image layer, so it gets a scaled picture.
    const auto side = [](Coord length) { return std::clamp<Coord>(length, 1, 8192).round(); };
    picture = resampled(picture, {0, 0, 1.0 * picture.width(), 1.0 * picture.height()},
                        {side(settings.size->x), side(settings.size->y)});
    saving_.lose(fmt::format("the image of the layer {} became a copy of {} x {} pixels",
                             quote(settings.name), picture.width(), picture.height()));
  }
  element.add(image(picture));
  return element;
}

Tree Describer::object(const MapObject& thing, std::uint32_t gid, const TilesetSource& tileset) {
  Tree element = Tree::element(
      "object", {{"id", object_id(thing.id)}, {"name", thing.name}, {"type", thing.class_name}});
  add_properties(thing.properties, element);
  if (gid != 0) {
    element.set("gid", std::int64_t{gid});
    place_tile(thing, tileset, element);
  } else {
    place_shape(thing.shape, thing.anchor, thing.text.has_value(), slant_, element);
    if (thing.text) element.add(text_element(*thing.text));
    if (thing.shape.kind < ShapeKind::polygon && thing.shape.rotation == 0 && !slant_.slants &&
        thing.anchor != Point{}) {
      saving_.lose("objects keep their boxes, but their positions are now their top-left corners");
    }
  }
  element.set("opacity", thing.opacity);
  element.set("visible", thing.visible);
  if (thing.icon || !thing.tags.empty()) saving_.lose("Tiled's objects have no icons or tags");
  return element;
}

void Describer::place_tile(const MapObject& thing, const TilesetSource& tileset,
                           Tree& element) const {
  const Box& box = thing.shape.box;
  const Orientation orientation = saving_.map.grid.orientation;
  const bool swapped =
      orientation != Orientation::hexagonal && has_flip(thing.tile->flip, Flip::diagonal);
  const Point size = swapped ? Point{box.height, box.width} : Point{box.width, box.height};
  const Tile tile =
      thing.tile->id < tileset.tiles.tile_count() ? tileset.tiles.tile(thing.tile->id) : Tile();
  const GridPoint halves = tileset.alignment.value_or(usual_alignment(orientation));
  const Point pivot = Point{box.x, box.bottom() - size.y} +
                      Point{size.x * (halves.x / 2.0), size.y * (halves.y / 2.0)} -
                      scaled_offset(tile.offset, tile, size);
  set_place(element, slant_, rotated(pivot, box.center(), thing.shape.rotation), size,
            thing.shape.rotation);
}

Tree Describer::collision_shape(const Shape& shape, const TileInfo::ShapeInfo& info, int id) {
  Tree element =
      Tree::element("object", {{"id", id}, {"name", info.name}, {"type", info.class_name}});
  add_properties(info.properties, element);
  place_shape(shape, {}, false, {}, element);
  return element;
}

void Describer::add_properties(const Properties& properties, Tree& owner) {
  Tree list = Tree::element("properties");
  for (const auto& [name, value] : properties) {
    if (value.has_value()) set_value(value, list.add(Tree::element("property", {{"name", name}})));
  }
  if (!list.children().empty()) owner.add(std::move(list));
}

void Describer::set_value(const Property& value, Tree& element) {
  const char* type = word_for(value.type(), {"", "bool", "int", "float", "", "color", "file",
                                             "object", "", "", "list", "class"});
  if (*type != 0) element.set("type", type);
  if (!value.class_name().empty()) element.set("propertytype", value.class_name());
  switch (value.type()) {
    case PropertyType::members:
      add_properties(value.as_members(), element);
      return;
    case PropertyType::list:
      for (const Property& item : value.as_list())
        set_value(item, element.add(Tree::element("item")));
      return;
    case PropertyType::file:
      element.set("value", saving_.reference_to(value.as_string()));
      return;
    case PropertyType::object:
      element.set("value", object_id(value.as_object().id).text());
      if (element["value"].text() == "0" && !value.as_object().id.empty()) {
        saving_.lose("a property that points at an object outside this map now points at none");
      }
      return;
    case PropertyType::number:
      if (!std::isfinite(value.as_number())) {
        saving_.lose("a property that is infinite or not a number became text");
      }
      break;
    case PropertyType::none:
    case PropertyType::cell:
    case PropertyType::tile:
      saving_.lose("properties that are a cell, a tile or an empty item of a list became text");
      break;
    default:
      break;
  }
  element.set("value", value.to_string());
}

const ImageOrigin* Describer::file_of(const Image& picture) const {
  if (saving_.source == nullptr || picture.empty()) return nullptr;
  const ImageOrigins& files = *saving_.source->images;
  const auto found = files.find(data_of(picture)->serial);
  return found != files.end() ? &found->second : nullptr;
}

Tree Describer::image(const Image& picture, std::string_view path) {
  Tree element = Tree::element("image");
  const ImageOrigin* file = file_of(picture);
  if (file != nullptr || !path.empty()) {
    element.set("source", saving_.reference_to(file != nullptr ? file->path : path));
    if (file != nullptr && file->key) element.set("trans", color_text(*file->key).substr(1));
  } else {
    element.set("format", "png");
    element.add(Tree::element("data", {{"encoding", "base64"}}))
        .set_text(encode_base64(png_bytes(picture)));
  }
  if (picture.empty()) return element;
  element.set("width", picture.width());
  element.set("height", picture.height());
  return element;
}

}  // namespace calque::detail::tiled

#pragma once

#include <calque/color.hpp>
#include <calque/properties.hpp>
#include <calque/shape.hpp>
#include <calque/text.hpp>
#include <calque/tile_layer.hpp>
#include <optional>
#include <string>
#include <vector>

namespace calque {

/// What a text object says, and how.
struct ObjectText {
  std::string text = {};
  std::string font_family = "sans-serif";
  int size = 16;  ///< Pixels to the em.
  Color color = {0, 0, 0};
  bool wrap = false;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;
  TextAlign align = TextAlign::left;
  VerticalAlign vertical_align = VerticalAlign::top;

  friend bool operator==(const ObjectText&, const ObjectText&) = default;
};

/// A Tiled object or an LDtk entity: a spawn point, a door, a tree. Only those with a tile or a
/// text are drawn. A Map hands out copies, so to change one, edit the copy and put it back:
///
///     MapObject chest = map.object("chest");
///     gold += chest.properties["gold"].as_int();
///     chest.visible = false;
///     map.set_object(chest);
struct MapObject {
  std::string id = {};  ///< Unique in its map: Tiled's number, or LDtk's iid.
  std::string name = {};
  std::string class_name = {};
  int layer = 0;      ///< An index into `Map::layers()`.
  Shape shape = {};   ///< In map pixels, with its layer's offset. A tile or text fills `shape.box`.
  Point anchor = {};  ///< From the top-left corner of `shape.box` to `position()`.
  bool visible = true;
  double opacity = 1;
  std::optional<Cell> tile = {};  ///< `Cell::tileset` is an index into `Map::tilesets()`.
  std::optional<ObjectText> text = {};
  std::optional<TileRef> icon = {};    ///< What LDtk shows for an entity, for the game to draw.
  std::vector<std::string> tags = {};  ///< Of an LDtk entity.
  Properties properties = {};          ///< With those of its template and its tile.

  /// The point that the editor places it by, in map pixels.
  Point position() const { return shape.box.position() + anchor; }
};

/// Which objects to find. A member left empty matches every object.
struct ObjectQuery {
  std::string id = {};
  std::string name = {};
  std::string class_name = {};
  std::string layer = {};        ///< The name of their layer, or of a group around it.
  std::optional<Box> area = {};  ///< In map pixels; see `Shape::overlaps`.
};

}  // namespace calque

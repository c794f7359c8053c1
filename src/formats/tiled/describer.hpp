#pragma once

#include "formats/tiled/library.hpp"
#include "formats/tiled/writer.hpp"

namespace calque::detail::tiled {

/// Describes the parts of a map as TMX elements: the reader's work in reverse. Every attribute that
/// a template could set is spelt out, even where it has its default. It reports what TMX cannot
/// say.
class Describer {
 public:
  Describer(Saving& saving, Syntax syntax);

  /// Turns a description into a new part of the file, in the file's syntax.
  Tree create(Tree element);
  /// Merges the differences between two descriptions into a part of the file.
  void update(Tree& part, const Tree& before, const Tree& after);

  /// The <map> element, without its tilesets and layers.
  Tree map(const MapData& data);
  /// A layer's element, without its cells, objects or layers.
  Tree layer(const MapLayer& settings);
  /// An <object>. For a tile object, give the tile's `gid` and its `tileset`.
  Tree object(const MapObject& thing, std::uint32_t gid = 0, const TilesetSource& tileset = {});
  void add_properties(const Properties& properties, Tree& owner);
  /// An <image> that names the file `path`, or else the one that it was loaded from, or holds it.
  Tree image(const Image& picture, std::string_view path = {});
  /// Whether `image` would name a file without being told one.
  bool has_file(const Image& picture) const { return file_of(picture) != nullptr; }

  /// From a distance in pixels as drawn to one in Tiled's coordinates for objects.
  Point unslanted(Point distance) const;
  bool slants() const { return slant_.slants; }
  /// What an object's id is in the file, where it must be a number.
  Tree object_id(const std::string& id) const;
  /// Takes an unused id, for a tile that becomes an object.
  std::string new_object_id() { return std::to_string(next_object_id_++); }
  std::int64_t next_object_id() const { return next_object_id_; }

  /// One of a tile's collision shapes.
  Tree collision_shape(const Shape& shape, const TileInfo::ShapeInfo& info, int id);

  Saving& saving() const { return saving_; }

 private:
  const ImageOrigin* file_of(const Image& picture) const;
  void set_value(const Property& value, Tree& element);
  void place_tile(const MapObject& thing, const TilesetSource& tileset, Tree& element) const;

  Saving& saving_;
  Syntax syntax_;
  Slant slant_;
  std::int64_t next_object_id_;
  std::map<std::string, std::int64_t> numbers_;  // of LDtk's entities, by their iids
};

/// A <tileset> without its first global id.
struct DescribedTileset {
  Tree element;
  /// Each tile's id in the file, or -1 if it has none there. Empty if they are the map's own.
  std::vector<int> ids = {};
};
/// `used` tells by id which tiles the map shows.
DescribedTileset describe_tileset(const MapData& map, std::size_t index,
                                  const std::vector<bool>& used, Describer& describer);

bool same_pixels(const Image& a, const Image& b);

}  // namespace calque::detail::tiled

#include <fmt/format.h>

#include "core/parse.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

namespace {

constexpr std::string_view number_attributes =
    "x y width height id gid rotation opacity offsetx offsety parallaxx parallaxy tilewidth "
    "tileheight hexsidelength skewx skewy parallaxoriginx parallaxoriginy nextlayerid nextobjectid "
    "compressionlevel firstgid spacing margin tilecount columns probability tile tileid duration "
    "pixelsize";
constexpr std::string_view flag_attributes =
    "visible locked infinite repeatx repeaty wrap bold italic underline strikeout kerning hflip "
    "vflip dflip rotate preferuntransformed";
/// Members that tell what kind of file it is, or hold its parts. No attribute may become one.
constexpr std::string_view structural_members =
    "maps patterns defs jsonVersion layerInstances uniqueIdentifer layers tilesets objects tiles "
    "chunks data properties wangsets animation polygon polyline text";
/// Elements of which the reader takes only the first in each parent.
constexpr std::string_view unrepeated_elements = "data image properties text polygon polyline";

/// Text that is not a number is returned as a string.
Tree json_number(std::string_view text) {
  if (const auto whole = parse_integer(text)) return *whole;
  if (const auto number = parse_number(text)) return *number;
  return text;
}

Tree json_flag(std::string_view text) {
  const auto flag = parse_bool(text);
  return flag ? Tree(*flag) : Tree(text);
}

/// Calls `visit` for the pieces of text between any of these separators, empty ones included.
template <class Visit>
void for_each_piece(std::string_view text, std::string_view separators, Visit visit) {
  for (std::size_t at = 0; at <= text.size();) {
    const std::string_view piece = text.substr(at, text.find_first_of(separators, at) - at);
    visit(piece);
    at += piece.size() + 1;
  }
}

Tree json_indices(std::string_view text) {
  Tree list = Tree::array();
  if (text.starts_with("0x")) {  // before Tiled 1.5: a digit for each index, in reverse order
    auto bits = std::strtoul(std::string(text).c_str(), nullptr, 16);
    for (int i = 0; i < 8; ++i, bits >>= 4) list.add(static_cast<int>(bits & 15));
    return list;
  }
  for_each_piece(text, ",",
                 [&](std::string_view index) { list.add(parse_integer(index).value_or(-1)); });
  return list;
}

Tree json_points(const Tree& polygon) {
  Tree list = Tree::array();
  for_each_piece(polygon["points"].text(), " \t\r\n", [&](std::string_view pair) {
    const std::size_t comma = pair.find(',');
    if (comma == std::string_view::npos) return;
    list.add(Tree::object(
        {{"x", json_number(pair.substr(0, comma))}, {"y", json_number(pair.substr(comma + 1))}}));
  });
  return list;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return static_cast<unsigned char>(c) <= ' '; });
  return text;
}

class JsonMaker {
 public:
  explicit JsonMaker(Saving& saving) : saving_(saving) {}

  Tree convert(const Tree& element) {
    Tree json = Tree::object();
    for (const Tree& child : element.children()) {
      if (!child.is_element()) add_attribute(child, json);
    }
    if (element.name() == "map") map_size_ = {json["width"], json["height"]};
    add_required(element.name(), json);
    for (const Tree& child : element.children()) {
      if (!child.is_element()) continue;
      if (is_among(child.name(), unrepeated_elements) && &element[child.name()] != &child) {
        saving_.lose(fmt::format("JSON has no place for a second {}", quote(child.name())));
      } else {
        add_element(child, element.name(), json);
      }
    }
    return json;
  }

 private:
  void add_attribute(const Tree& attribute, Tree& json) {
    const std::string& name = attribute.name();
    const std::string& text = attribute.text();
    if (json[name]) return;
    if (is_among(name, structural_members)) {
      saving_.lose(fmt::format("JSON has no place for the attribute {}", quote(name)));
    } else if (is_among(name, number_attributes) || is_among(name, flag_attributes)) {
      if (text.empty()) return;
      json.set(name, is_among(name, flag_attributes) ? json_flag(text) : json_number(text));
    } else {
      json.set(name, is_among(name, "wangid terrain") ? json_indices(text) : Tree(text));
    }
  }

  /// In TMX, a tile object with no size has that of its tile. In JSON, Tiled does not draw it.
  void add_tile_size(Tree& object) const {
    if (saving_.source == nullptr) return;
    constexpr std::int64_t without_flips = 0x0FFFFFFF;
    const std::int64_t gid = parse_integer(object["gid"].text()).value_or(0) & without_flips;
    const TilesetSource* owner = nullptr;
    for (const TilesetSource& tileset : saving_.source->tilesets) {
      if (!tileset.entry || tileset.first_gid > gid) continue;
      if (owner == nullptr || tileset.first_gid >= owner->first_gid) owner = &tileset;
    }
    if (owner == nullptr || gid - owner->first_gid >= owner->tiles.tile_count()) return;
    const Tile& tile = owner->tiles.tile(static_cast<int>(gid - owner->first_gid));
    const Point size = tile.size.value_or(Point{tile.source.width, tile.source.height});
    if (object["width"].number() == 0) object.set("width", size.x);
    if (object["height"].number() == 0) object.set("height", size.y);
  }

  static void require(Tree& json, std::initializer_list<Tree::Member> members) {
    for (const auto& [name, value] : members) {
      if (!json[name]) json.set(name, value);
    }
  }

  /// Tiled reads an absent member as 0 or false, whatever the absent attribute meant.
  void add_required(const std::string& tag, Tree& json) const {
    if (tag == "map") {
      json.set("type", "map");
      require(json, {{"orientation", "orthogonal"},
                     {"infinite", false},
                     {"tilesets", Tree::array()},
                     {"layers", Tree::array()}});
    } else if (tag == "object" && !json["template"]) {
      require(json, {{"name", ""}, {"x", 0}, {"y", 0}, {"width", 0}, {"height", 0}});
      require(json, {{"rotation", 0}, {"visible", true}});
      if (!json["class"]) require(json, {{"type", ""}});
      if (json["gid"]) add_tile_size(json);
    } else if (tag == "tileset" && !json["source"]) {
      require(json, {{"margin", 0}, {"spacing", 0}});
    } else if (tag.starts_with("wang") && tag.ends_with("color")) {
      require(json, {{"probability", 1}, {"tile", -1}});
    } else if (is_among(tag, layer_elements)) {
      add_required_of_layer(tag, json);
    }
  }

  void add_required_of_layer(const std::string& tag, Tree& json) const {
    json.set("type", tag == "layer" ? "tilelayer" : tag);
    if (tag == "imagelayer" && !json["offsetx"] && !json["offsety"]) {  // before Tiled 0.15
      if (json["x"]) json.set("offsetx", Tree(json["x"]));
      if (json["y"]) json.set("offsety", Tree(json["y"]));
      json.erase("x");
      json.erase("y");
    }
    require(json, {{"name", ""}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}});
    if (tag == "layer") require(json, {{"width", map_size_[0]}, {"height", map_size_[1]}});
    if (tag == "objectgroup") require(json, {{"draworder", "topdown"}, {"objects", Tree::array()}});
    if (tag == "group") require(json, {{"layers", Tree::array()}});
  }

  void append(Tree& json, std::string_view member, const Tree& element) {
    if (json[member].kind() != NodeKind::array) json.set(member, Tree::array());
    json.find(member)->add(convert(element));
  }

  void add_element(const Tree& child, const std::string& parent, Tree& json) {
    const std::string& tag = child.name();
    const auto* listed = std::ranges::find_if(listed_elements, [&](const Listed& kind) {
      return tag == (kind.wrapped ? kind.wrapper : kind.tag);
    });
    if (listed != std::end(listed_elements)) {
      if (!listed->wrapped) append(json, listed->member, child);
      for (const Tree& item : child.children()) {
        if (listed->wrapped && item.is_element()) append(json, listed->member, item);
      }
    } else if (is_among(tag, single_elements) || (tag == "objectgroup" && parent == "tile")) {
      json.set(tag, convert(child));
    } else if (is_among(tag, layer_elements)) {
      append(json, "layers", child);
    } else if (is_among(tag, flag_elements)) {
      json.set(tag, true);
    } else if (tag == "polygon" || tag == "polyline") {
      json.set(tag, json_points(child));
    } else if (tag == "text") {
      json.set(tag, convert(child)).set("text", child.text());
    } else if (tag == "properties") {
      json.set(tag, typed_list(child, "property"));
    } else if (tag == "image") {
      add_image(child, json);
    } else if (tag == "data" && parent == "layer") {
      add_cells(child, json);
    } else {
      saving_.lose(fmt::format("JSON has no place for the element {}", quote(tag)));
    }
  }

  static void add_image(const Tree& image, Tree& json) {
    const std::string& format = image["format"].text();
    json.set("image", image["source"].text().empty() && image["data"]
                          ? fmt::format("data:image/{};base64,{}", format.empty() ? "png" : format,
                                        without_spaces(image["data"].text()))
                          : image["source"].text());
    if (image["width"]) json.set("imagewidth", json_number(image["width"].text()));
    if (image["height"]) json.set("imageheight", json_number(image["height"].text()));
    if (const std::string& key = image["trans"].text(); !key.empty()) {
      json.set("transparentcolor", key.starts_with('#') ? key : '#' + key);
    }
  }

  void add_cells(const Tree& data, Tree& layer) {
    const bool base64 = data["encoding"].text() == "base64";
    if (base64) layer.set("encoding", "base64");
    if (base64) layer.set("compression", known_compression(data["compression"].text()));
    Tree chunks = Tree::array();
    for (const Tree& chunk : data.children()) {
      if (!chunk.is_element() || chunk.name() != "chunk") continue;
      Tree& json = chunks.add(Tree::object());
      for (const Tree& attribute : chunk.children()) {
        if (!attribute.is_element()) add_attribute(attribute, json);
      }
      json.set("data", cells_of(chunk, json, data));
    }
    if (!chunks.children().empty() || (saving_.map.infinite && is_empty(data))) {
      layer.set("chunks", std::move(chunks));
    } else {
      layer.set("data", cells_of(data, layer, data));
    }
  }

  static bool is_empty(const Tree& holder) {
    return trim(holder.text()).empty() && !holder["tile"];
  }

  /// `sized` has the width and the height, and `format` the encoding.
  Tree cells_of(const Tree& holder, const Tree& sized, const Tree& format) const {
    const bool base64 = format["encoding"].text() == "base64";
    if (base64 && !trim(holder.text()).empty()) return without_spaces(holder.text());
    const auto side = [&](std::string_view name) {
      return static_cast<int>(std::clamp(sized[name].number(), 0.0, 0x1p29));
    };
    const Rect cells{0, 0, side("width"), side("height")};
    require_listable(cells, saving_);
    std::vector<std::uint32_t> gids;
    const auto add = [&](std::string_view gid) {
      gids.push_back(static_cast<std::uint32_t>(
          std::clamp(parse_number(gid).value_or(0), 0.0, double{UINT32_MAX})));
    };
    if (!trim(holder.text()).empty()) for_each_piece(holder.text(), ",", add);
    for (const Tree& tile : holder.children()) {
      if (tile.is_element() && tile.name() == "tile") add(tile["gid"].text());
    }
    gids.resize(static_cast<std::size_t>(area(cells)));
    if (base64) return encode_binary(gids, known_compression(format["compression"].text()));
    return Tree::packed_array(encode_csv(gids, cells.width));
  }

  /// The properties of an owner, or the items of a list.
  Tree typed_list(const Tree& holder, std::string_view tag) {
    Tree list = Tree::array();
    for (const Tree& item : holder.children()) {
      if (!item.is_element() || item.name() != tag) continue;
      Tree& json = list.add(Tree::object());
      if (tag == "property") json.set("name", item["name"].text());
      json.set("type", item["type"].text().empty() ? "string" : item["type"].text());
      if (item["propertytype"]) json.set("propertytype", item["propertytype"].text());
      json.set("value", value_of(item));
    }
    return list;
  }

  Tree value_of(const Tree& property) {
    const std::string& type = property["type"].text();
    const std::string& text = (property["value"] ? property["value"] : property).text();
    if (type == "list") return typed_list(property, "item");
    if (type == "bool") return json_flag(text);
    if (is_among(type, "int float object")) return json_number(text);
    if (type != "class") return text;
    Tree members = Tree::object();
    for (const Tree& member : property["properties"].children()) {
      if (member.is_element()) members.set(member["name"].text(), member_value(member, property));
    }
    return members;
  }

  /// JSON gives the members of a class no type. A reader finds it in the project's definition of
  /// the class, or else guesses it from the value.
  Tree member_value(const Tree& member, const Tree& owner) {
    const std::string& type = member["type"].text();
    if (is_among(type, "color file object") && !owner["propertytype"]) {
      saving_.lose(fmt::format("JSON cannot say that the member {} is of the type {}",
                               quote(member["name"].text()), type));
    }
    Tree value = value_of(member);
    if (type == "float" && value.kind() == NodeKind::number) return Tree::real(value.number());
    return value;
  }

  Saving& saving_;
  std::array<Tree, 2> map_size_{0, 0};
};

}  // namespace

Tree to_json(const Tree& element, Saving& saving) { return JsonMaker(saving).convert(element); }

}  // namespace calque::detail::tiled

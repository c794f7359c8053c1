#include <fmt/format.h>

#include "core/parse.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

namespace {

/// Members that become something other than an attribute, or that TMX does without.
constexpr std::string_view other_members =
    "properties propertytypes tileproperties tilepropertytypes image imagewidth imageheight "
    "transparentcolor layers objectgroup polygon polyline text data chunks encoding compression "
    "startx starty";

bool is_xml_name(std::string_view name) {
  const auto letter = [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; };
  return !name.empty() && (letter(name[0]) || name[0] == '_') &&
         std::ranges::all_of(name, [&](char c) {
           return letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-' || c == '.';
         });
}

std::string layer_tag(const Tree& layer) {
  const std::string& type = layer["type"].text();
  return type == "tilelayer" ? "layer" : is_among(type, layer_elements) ? type : "group";
}

std::string joined(const Tree& list, std::string_view separator, auto spell) {
  std::string text;
  for (const Tree& item : list.children()) {
    text.append(&item == list.children().data() ? "" : separator).append(spell(item));
  }
  return text;
}

class XmlMaker {
 public:
  explicit XmlMaker(Saving& saving) : saving_(saving) {}

  Tree convert(const Tree& json, std::string_view tag) {
    Tree element = Tree::element(std::string(tag));
    for (const Tree& member : json.children()) add_attribute(member, element);
    if (tag != "object" || !json["template"]) drop_defaults(element);

    add_properties(json["properties"], json["propertytypes"], element);
    for (const Tree& member : json.children()) {
      const std::string& name = member.name();
      if (is_among(name, single_elements) && member) element.add(convert(member, name));
      if (is_among(name, flag_elements) && parse_bool(member.text()).value_or(false)) {
        element.add(Tree::element(name));
      }
      if ((name == "polygon" || name == "polyline") && member) add_points(member, element);
    }
    if (const Tree& text = json["text"]; text.kind() == NodeKind::object) {
      element.add(convert(text, "text")).set_text(text["text"].text());
    }
    add_image(json, element);
    if (json["objectgroup"]) element.add(convert(json["objectgroup"], "objectgroup"));
    for (const Listed& kind : listed_elements) add_list(json, kind, element);
    if (tag == "layer") add_cells(json, element);
    if (tag == "map" || json["type"].text() == "group") add_layers(json, element);
    return element;
  }

 private:
  void add_attribute(const Tree& member, Tree& element) {
    const std::string& name = member.name();
    const bool is_list =
        std::ranges::find(listed_elements, name, &Listed::member) != std::end(listed_elements);
    const bool is_tag = name == "type" && !is_among(element.name(), "object tile wangset");
    if (!member || is_list || is_tag || is_among(name, other_members) ||
        is_among(name, single_elements) || is_among(name, flag_elements) || element[name]) {
      return;
    }
    if (is_among(name, "wangid terrain") && !member.is_scalar()) {
      element.set(name, joined(member, ",", [](const Tree& index) {
                    return index.number() < 0 ? "" : index.text();
                  }));
    } else if (member.is_scalar() && is_xml_name(name)) {
      element.set(name, member);
    } else {
      saving_.lose(fmt::format("TMX has no place for the member {}", quote(name)));
    }
  }

  static void add_points(const Tree& points, Tree& element) {
    const std::string text = joined(points, " ", [](const Tree& point) {
      return fmt::format("{},{}", point["x"].number(), point["y"].number());
    });
    element.add(Tree::element(points.name(), {{"points", text}}));
  }

  static void add_image(const Tree& json, Tree& element) {
    const std::string& source = json["image"].text();
    if (source.empty()) return;
    Tree& image = element.add(Tree::element("image"));
    if (source.starts_with("data:")) {
      const std::size_t format = source.find('/') + 1;
      image.set("format", source.substr(format, source.find_first_of(";,") - format));
      image.add(Tree::element("data", {{"encoding", "base64"}}))
          .set_text(source.substr(source.find(',') + 1));
    } else {
      image.set("source", source);
    }
    if (const auto key = color_from(json["transparentcolor"].text())) {
      image.set("trans", color_text({key->r, key->g, key->b}).substr(1));
    }
    if (json["imagewidth"]) image.set("width", json["imagewidth"].text());
    if (json["imageheight"]) image.set("height", json["imageheight"].text());
  }

  void add_list(const Tree& json, const Listed& kind, Tree& element) {
    const Tree& list = json[kind.member];
    std::vector<Tree> items;
    for (const Tree& item : list.children()) items.push_back(convert(item, kind.tag));
    if (kind.tag == "tile") add_old_tiles(json, items);
    if (items.empty()) return;
    Tree& holder = kind.wrapped ? element.add(Tree::element(std::string(kind.wrapper))) : element;
    for (Tree& item : items) holder.add(std::move(item));
  }

  /// Before Tiled 1.2, tiles and their properties were in two objects, by id.
  void add_old_tiles(const Tree& tileset, std::vector<Tree>& tiles) {
    std::map<std::string, std::size_t> index_of;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const std::string& id = tileset["tiles"].children()[i].name();
      if (!id.empty()) tiles[i].set("id", id);
      index_of[tiles[i]["id"].text()] = i;
    }
    for (const Tree& properties : tileset["tileproperties"].children()) {
      const auto [found, is_new] = index_of.try_emplace(properties.name(), tiles.size());
      if (is_new) tiles.push_back(Tree::element("tile", {{"id", properties.name()}}));
      add_properties(properties, tileset["tilepropertytypes"][properties.name()],
                     tiles[found->second]);
    }
  }

  void add_layers(const Tree& json, Tree& element) {
    for (const Tree& layer : json["layers"].children()) {
      if (layer_tag(layer) == "group" && layer["type"].text() != "group") {
        saving_.lose(fmt::format("a layer of the kind {} became an empty group",
                                 quote(layer["type"].text())));
      }
      element.add(convert(layer, layer_tag(layer)));
    }
  }

  static void add_cells(const Tree& layer, Tree& element) {
    const bool base64 =
        layer["encoding"].text() == "base64" && layer["data"].kind() != NodeKind::csv;
    Tree& data = element.add(Tree::element("data", {{"encoding", base64 ? "base64" : "csv"}}));
    if (base64 && !layer["compression"].text().empty()) {
      data.set("compression", layer["compression"].text());
    }
    const auto cells_of = [](const Tree& holder) {
      const std::string_view cells = trim(holder["data"].text());
      return cells.empty() ? "" : fmt::format("\n{}\n", cells);
    };
    if (layer["chunks"].children().empty()) data.set_text(cells_of(layer));
    for (const Tree& chunk : layer["chunks"].children()) {
      Tree& added = data.add(Tree::element("chunk"));
      for (const char* name : {"x", "y", "width", "height"}) added.set(name, chunk[name].number());
      added.set_text(cells_of(chunk));
    }
  }

  /// `list` is an array of typed properties, or an object whose types are in `types`, if anywhere.
  void add_properties(const Tree& list, const Tree& types, Tree& owner) {
    if (list.children().empty()) return;
    Tree properties = Tree::element("properties");
    for (const Tree& item : list.children()) {
      const bool keyed = list.kind() == NodeKind::object;
      Tree& property = properties.add(
          Tree::element("property", {{"name", keyed ? item.name() : item["name"].text()}}));
      if (keyed) {
        set_value(property, item, types[item.name()].text());
      } else {
        set_typed_value(property, item);
      }
    }
    owner.add(std::move(properties));
  }

  void set_typed_value(Tree& property, const Tree& item) {
    set_value(property, item["value"], item["type"].text());
    const Tree& custom = item["propertytype"] ? item["propertytype"] : item["propertyType"];
    if (custom) property.set("propertytype", custom.text());
  }

  std::string evident_type(const Tree& value) const {
    if (value.kind() == NodeKind::object) return "class";
    if (!value.is_scalar()) return "list";
    if (value.kind() == NodeKind::boolean) return "bool";
    if (value.kind() == NodeKind::number) return parse_integer(value.text()) ? "int" : "float";
    return names_file(value, saving_) ? "file" : "string";
  }

  void set_value(Tree& property, const Tree& value, std::string type) {
    if (type.empty() || !value.is_scalar()) type = evident_type(value);
    if (type != "string") property.set("type", type);
    if (type == "class") {
      add_properties(value, {}, property);
    } else if (type != "list") {
      property.set("value", value.text());
    } else {
      for (const Tree& item : value.children()) {
        Tree& added = property.add(Tree::element("item"));
        if (item["type"] && item["value"]) {
          set_typed_value(added, item);
        } else {
          set_value(added, item, {});
        }
      }
    }
  }

  Saving& saving_;
};

}  // namespace

Tree to_xml(const Tree& map, Saving& saving) { return XmlMaker(saving).convert(map, "map"); }

}  // namespace calque::detail::tiled

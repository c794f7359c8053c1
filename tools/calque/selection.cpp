#include "selection.hpp"

#include <fmt/format.h>

#include <set>

#include "levels.hpp"
#include "process.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

/// Names in any letter case.
class NameSet {
 public:
  NameSet() = default;
  explicit NameSet(const Names& names) {
    for (const std::string& name : names) add(name);
  }

  void add(std::string_view name) { names_.insert(folded(name)); }
  bool has(std::string_view name) const { return !empty() && names_.contains(folded(name)); }
  bool empty() const { return names_.empty(); }

 private:
  std::set<std::wstring> names_;
};

bool kind_is_hidden(const Selection& selection, LayerKind kind) {
  return (kind == LayerKind::tiles && selection.hide_tile_layers) ||
         (kind == LayerKind::objects && selection.hide_object_layers) ||
         (kind == LayerKind::image && selection.hide_image_layers);
}

void select_layers(const Selection& selection, Map& map, NameSet& found) {
  const NameSet hide(selection.hide_layers);
  const NameSet show(selection.show_layers);
  for (int i = 0; i < layer_count(map); ++i) {
    const auto named_in = [&](const NameSet& names) {
      return any_upwards(map, i, [&](const MapLayer& each) { return names.has(each.name); });
    };
    const MapLayer& layer = map.layer(i);
    found.add(layer.name);
    // A group stays, as a layer in it may be asked for by name.
    const bool wanted =
        layer.kind == LayerKind::group || (!kind_is_hidden(selection, layer.kind) &&
                                           !named_in(hide) && (show.empty() || named_in(show)));
    const bool visible = wanted && (layer.visible || selection.ignore_visibility);
    if (visible != layer.visible) map.set_layer_visible(i, visible);
  }
}

void select_objects(const Selection& selection, Map& map, NameSet& found) {
  const NameSet hide(selection.hide_objects);
  const NameSet show(selection.show_objects);
  if (hide.empty() && show.empty()) return;
  for (MapObject& object : map.objects()) {
    found.add(object.name);
    if (hide.has(object.name) || (!show.empty() && !show.has(object.name))) {
      object.visible = false;
      map.set_object(object);
    }
  }
}

void warn_of_strays(const Names& given, const NameSet& found, std::string_view what) {
  for (const std::string& name : given) {
    if (!found.has(name)) warn(fmt::format("no {} is named \"{}\"", what, name));
  }
}

}  // namespace

void apply_selection(const Selection& selection, std::vector<Level>& levels) {
  NameSet layers;
  NameSet objects;
  for (Level& level : levels) {
    select_layers(selection, level.map, layers);
    select_objects(selection, level.map, objects);
  }
  warn_of_strays(selection.hide_layers, layers, "layer");
  warn_of_strays(selection.show_layers, layers, "layer");
  warn_of_strays(selection.hide_objects, objects, "object");
  warn_of_strays(selection.show_objects, objects, "object");
}

}  // namespace calque::command

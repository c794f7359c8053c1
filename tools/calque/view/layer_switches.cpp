#include "view/layer_switches.hpp"

#include <set>

#include "levels.hpp"

namespace calque::command {

void LayerSwitches::apply(std::vector<Level>& levels) {
  rows_.clear();
  std::set<std::string> listed;
  for (Level& level : levels) {
    Map& map = level.map;
    std::map<std::string, int> namesakes;
    for (int i = 0; i < layer_count(map); ++i) {
      const std::string name = map.layer(i).name;
      const std::string key = std::to_string(namesakes[name]++) + ' ' + name;
      if (choices_.contains(key)) map.set_layer_visible(i, choices_[key]);
      if (listed.insert(key).second) {
        const std::string indent(static_cast<std::size_t>(layer_depth(map, i)) * 2, ' ');
        rows_.push_back({key, indent + name, map.layer(i).visible});
      }
    }
  }
}

void LayerSwitches::toggle(std::size_t row, std::vector<Level>& levels) {
  if (row >= rows_.size()) return;
  choices_[rows_[row].key] = !rows_[row].on;
  apply(levels);
}

}  // namespace calque::command

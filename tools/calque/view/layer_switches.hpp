#pragma once

#include <calque/world.hpp>
#include <map>
#include <string>
#include <vector>

namespace calque::command {

/// The viewer's list of layers. A switch acts on the layer of that name in every level, and stays
/// as the user set it when the map is loaded again.
class LayerSwitches {
 public:
  struct Row {
    std::string key;
    std::string label;
    bool on = true;
  };

  /// Lists the levels' layers, and shows or hides those that the user has switched.
  void apply(std::vector<Level>& levels);
  void toggle(std::size_t row, std::vector<Level>& levels);

  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
  std::map<std::string, bool> choices_;
};

}  // namespace calque::command

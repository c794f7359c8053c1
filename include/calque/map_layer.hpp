#pragma once

#include <calque/color.hpp>
#include <calque/draw_options.hpp>
#include <calque/image.hpp>
#include <calque/properties.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace calque {

enum class LayerKind { tiles, objects, image, group };

/// What a number in an LDtk IntGrid layer stands for.
struct IntGridValue {
  int value = 0;
  std::string name = {};
  std::string group = {};
  Color color = {};
};

/// What a Map knows of a layer besides its cells and objects. A group's visibility, offset,
/// parallax, tint and opacity also apply to the layers in it.
struct MapLayer {
  LayerKind kind = LayerKind::tiles;
  std::string name = {};
  std::string class_name = {};
  int parent = -1;  ///< The index of its group, or -1.
  bool visible = true;
  Point offset = {};
  Parallax parallax = {};
  double parallax_scale = 1;  ///< How large LDtk draws it while parallax is on.
  Color tint = {255, 255, 255};
  double opacity = 1;
  Blend blend = Blend::normal;
  Properties properties = {};

  Color color = {160, 160, 164};  ///< Objects: of their outlines in the editor.
  bool top_down = false;          ///< Objects: drawn by the y of their position, not in order.

  Image image = {};                ///< Image: drawn with its top-left corner at `offset`.
  std::optional<Point> size = {};  ///< Image: as drawn, when that is not its own size.
  bool repeat_x = false;
  bool repeat_y = false;

  std::vector<IntGridValue> int_values = {};  ///< Tiles: not empty for an IntGrid layer.
};

/// Names a layer of a Map in a call: its index, its name, or a path such as "House/Roof". A name
/// that several layers have means the lowest of them. It only refers to a name, so do not store it.
class LayerId {
 public:
  /// Names no layer. A question then goes to the topmost layer that has an answer, hidden or not.
  constexpr LayerId() = default;
  template <std::integral Index>
  constexpr LayerId(Index index) : index_(static_cast<std::int64_t>(index)), by_(By::index) {}
  constexpr LayerId(std::string_view name) : name_(name), by_(By::name) {}
  constexpr LayerId(const char* name) : LayerId(std::string_view(name)) {}
  LayerId(const std::string& name) : LayerId(std::string_view(name)) {}

 private:
  friend class Map;
  enum class By { nothing, index, name };

  std::string_view name_;
  std::int64_t index_ = 0;
  By by_ = By::nothing;
};

}  // namespace calque

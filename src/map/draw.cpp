// Decides which of a map's layers are drawn, and where the game's sprites go among them.
#include <algorithm>
#include <calque/frame.hpp>

#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "map/layer_painter.hpp"

namespace calque {

using namespace detail;

namespace {

/// One of the game's sprite layers in a draw of a map.
struct GameSprites {
  const SpriteLayer& sprites;
  std::span<const std::string> among;
  /// Whether the layers with the property `sorted`, and those in the option, count as named too.
  bool among_sorted = false;
};

/// From `first` up to `end`.
struct LayerRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

LayerRange range_of(const Map& map, const MapDrawOptions& options) {
  const auto index_of = [&](const std::variant<std::string, int>& layer) {
    std::optional<std::size_t> index;
    const std::string* name = std::get_if<std::string>(&layer);
    if (name != nullptr && name->empty()) return index;
    const MapLayer& found = name != nullptr ? map.layer(*name) : map.layer(std::get<int>(layer));
    index = static_cast<std::size_t>(&found - map.layers().data());
    return index;
  };
  const std::optional<std::size_t> last = index_of(options.last_layer);
  return {index_of(options.first_layer).value_or(0),
          last ? data_of(map).end_of(*last) : map.layers().size()};
}

void check_layer_names(const MapData& map, std::string_view option,
                       std::span<const std::string> names) {
  for (const std::string& name : names) {
    bool known = name.empty();
    for (int layer = 0; !known && layer < std::ssize(map.layers); ++layer) {
      known = name == map.layers[static_cast<std::size_t>(layer)].class_name ||
              has_path(map, layer, name);
    }
    if (!known && !has_warned(map, option, name)) {
      warn_unknown_name(map, option, name, layer_names(map));
    }
  }
}

/// The sprites and the layers that they pass among are drawn as one, in the place of the topmost of
/// those layers. Sprite layers that share a map layer are sorted together.
class DrawOrder {
 public:
  DrawOrder(const MapData& map, LayerRange range, std::span<const GameSprites> actors,
            std::span<const std::string> sorted)
      : range_(range) {
    if (actors.empty()) return;
    layer_places_.assign(map.layers.size(), unsorted);
    std::vector<std::size_t> among;
    for (const GameSprites& one : actors) {
      among.clear();
      for (std::size_t layer = range.first; layer < range.end; ++layer) {
        const LayerKind kind = map.layers[layer].kind;
        const bool sorts = kind == LayerKind::tiles || kind == LayerKind::objects;
        if (map.layer_flag(layer, {}, one.among) ||
            (sorts && one.among_sorted && map.layer_flag(layer, "sorted", sorted) == true)) {
          among.push_back(layer);
        }
      }
      add(map, among);
    }
  }

  /// Where a layer is drawn sorted, if it is.
  std::optional<std::size_t> place_of_layer(std::size_t layer) const {
    if (layer_places_.empty() || layer_places_[layer] == unsorted) return {};
    return layer_places_[layer];
  }
  /// For each sprite layer: the index of a map layer, or the end of the range for "over them all".
  std::span<const std::size_t> sprite_places() const { return sprite_places_; }

 private:
  static constexpr std::size_t unsorted = SIZE_MAX;

  void add(const MapData& map, std::span<const std::size_t> among) {
    std::size_t place = among.empty() ? range_.end : among.back();
    for (const std::size_t layer : among)
      place = std::max(place, place_of_layer(layer).value_or(0));
    for (const std::size_t layer : among) {
      if (const std::optional<std::size_t> shared = place_of_layer(layer)) {
        std::ranges::replace(layer_places_, *shared, place);
        std::ranges::replace(sprite_places_, *shared, place);
      }
      if (map.layers[layer].kind != LayerKind::image) layer_places_[layer] = place;
    }
    sprite_places_.push_back(place);
  }

  LayerRange range_;
  std::vector<std::size_t> layer_places_;
  std::vector<std::size_t> sprite_places_;
};

/// Whether a layer with parallax, or one that repeats, may reach into `view`, which is in map
/// pixels. This is a quick guess that errs towards yes. LayerPainter places each layer exactly.
bool others_may_show(const MapData& map, const DrawnExtent& extent, const Camera& camera,
                     const Box& view, const MapDrawOptions& options) {
  const double rounding = 2 + 2 / camera.zoom;
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const MapLayer& layer = map.layers[index];
    const std::optional<Box>& own = extent.layers[index];
    if (!own && layer.kind == LayerKind::image) return true;  // it repeats
    if (!own) continue;
    const Inherited state = map.inherited(index);
    const Parallax parallax = options.parallax ? state.parallax : Parallax{};
    const double scale = options.parallax ? layer.parallax_scale : 1;
    if (scale != 1 && (camera.zoom * scale < 0x1p-16 || camera.zoom * scale > 128)) return true;
    const Box box = own->moved(state.offset);
    const Point target = camera.target - options.offset - map.contents[index]->parallax_origin;
    const auto meets = [&](Coord Box::* start, Coord Box::* size, Coord moved, double factor) {
      const double from = (view.*start).pixels() + (factor - 1) * moved.pixels();
      const double margin = rounding + scale;
      return (box.*start).pixels() * scale < from + (view.*size).pixels() + margin &&
             (box.*start + box.*size).pixels() * scale > from - margin;
    };
    if (meets(&Box::x, &Box::width, target.x, parallax.x) &&
        meets(&Box::y, &Box::height, target.y, parallax.y)) {
      return true;
    }
  }
  return false;
}

void draw_map(Frame& frame, const Map& map, std::span<const GameSprites> actors,
              const MapDrawOptions& options) {
  const MapData& data = data_of(map);
  const LayerRange range = range_of(map, options);
  DrawOptions plain{.offset = options.offset,
                    .tint = options.tint,
                    .opacity = options.opacity,
                    .filter = options.filter};

  // A map in view is left to the renderers to cull, so that editing it measures nothing again.
  const DrawnExtent* extent = nullptr;
  if (within(options.offset.x, world_bits) && within(options.offset.y, world_bits)) {
    const Box view = frame.visible_box(plain);
    if (!view.overlaps(data.bounds)) extent = &data.drawn_extent();
    if (extent != nullptr && actors.empty() && !view.overlaps(extent->still) &&
        !(extent->has_others && others_may_show(data, *extent, frame.camera(), view, options))) {
      end_sorted_group(Access::data(frame));
      return;
    }
  }
  check_layer_names(data, "sorted", options.sorted);
  for (const GameSprites& one : actors) check_layer_names(data, "among", one.among);

  LayerPainter painter(frame, data, options, extent);
  if (range.first > 0) {
    end_sorted_group(Access::data(frame));
  } else if (options.background && data.background.a != 0) {
    painter.paint_background(plain);
  }
  const DrawOrder order(data, range, actors, options.sorted);
  plain.sorted = true;
  bool any_sorted = false;
  for (std::size_t place = std::min(range.first, range.end); place <= range.end; ++place) {
    if (place < range.end && !order.place_of_layer(place)) painter.paint_layer(place, false);
    if (std::ranges::count(order.sprite_places(), place) == 0) continue;
    if (std::exchange(any_sorted, true)) end_sorted_group(Access::data(frame));
    for (std::size_t layer = range.first; layer < range.end; ++layer) {
      if (order.place_of_layer(layer) == place) painter.paint_layer(layer, true);
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
      if (order.sprite_places()[i] == place) frame.draw(actors[i].sprites, plain);
    }
  }
}

}  // namespace

void Frame::draw(const Map& map) { draw(map, MapDrawOptions{}); }

void Frame::draw(const Map& map, const MapDrawOptions& options) {
  draw_map(*this, map, {}, options);
}

void Frame::draw(const Map& map, const SpriteLayer& sprites) { draw(map, sprites, {}); }

void Frame::draw(const Map& map, const SpriteLayer& sprites, const MapDrawOptions& options) {
  const GameSprites actors{sprites, {}, true};
  draw_map(*this, map, {&actors, 1}, options);
}

void Frame::draw_among(const Map& map, const std::vector<MapSprites>& sprites) {
  draw_among(map, sprites, {});
}

void Frame::draw_among(const Map& map, const std::vector<MapSprites>& sprites,
                       const MapDrawOptions& options) {
  std::vector<GameSprites> actors;
  actors.reserve(sprites.size());
  for (const MapSprites& one : sprites)
    actors.push_back({one.sprites, one.among, one.among.empty()});
  draw_map(*this, map, actors, options);
}

}  // namespace calque

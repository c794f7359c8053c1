#include <algorithm>
#include <calque/frame.hpp>
#include <cmath>

#include "core/pixel.hpp"
#include "core/projection.hpp"
#include "core/reach.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Where the copies of an image go along one axis.
struct Copies {
  Coord first;
  Coord size;
  std::int64_t count = 1;
};

Copies copies_along(bool repeats, Coord size, Coord view_start, Coord view_end, double zoom) {
  if (!repeats) return {0, size};
  // Copies too small to make out are stretched, which bounds the number of draws at any zoom.
  while (size.pixels() * zoom < 8 && within(size * 2, near_reach)) size = size * 2;
  const Coord far = Coord::from_steps(Coord::steps_per_pixel << far_reach) - size;
  const std::int64_t first = floor_div(std::clamp(view_start, -far, far).steps(), size.steps());
  const std::int64_t last = floor_div(std::clamp(view_end, -far, far).steps(), size.steps());
  return {Coord::from_steps(first * size.steps()), size, last + 1 - first};
}

/// Records one map's draws in a frame, and leaves the frame's camera and clip as they were.
class MapPainter {
 public:
  MapPainter(Frame& frame, const MapData& map, const MapDrawOptions& options)
      : frame_(frame), map_(map), options_(options), camera_(frame.camera()), clip_(frame.clip()) {}
  MapPainter(const MapPainter&) = delete;
  MapPainter& operator=(const MapPainter&) = delete;
  ~MapPainter() { restore(); }

  void paint(const SpriteLayer* sprites) {
    DrawOptions plain{.offset = options_.offset,
                      .tint = options_.tint,
                      .opacity = options_.opacity,
                      .filter = options_.filter};
    if (options_.background && map_.background.a != 0) paint_background(plain);

    // The sorted layers and the sprites are one group, in the place of the topmost of them.
    std::vector<std::size_t> group;
    for (std::size_t layer = 0; sprites != nullptr && layer < map_.layers.size(); ++layer) {
      const LayerKind kind = map_.layers[layer].kind;
      if ((kind == LayerKind::tiles || kind == LayerKind::objects) &&
          map_.layer_flag(layer, "sorted", options_.sorted).value_or(false)) {
        group.push_back(layer);
      }
    }
    const std::size_t above = group.empty() ? map_.layers.size() : group.back() + 1;
    for (std::size_t layer = 0; layer < above; ++layer) {
      if (!std::ranges::binary_search(group, layer)) paint_layer(layer, false);
    }
    for (const std::size_t layer : group) paint_layer(layer, true);
    plain.sorted = true;
    if (sprites != nullptr) frame_.draw(*sprites, plain);
    for (std::size_t layer = above; layer < map_.layers.size(); ++layer) paint_layer(layer, false);
  }

 private:
  void restore() {
    if (frame_.camera() != camera_) frame_.set_camera(camera_);
    if (frame_.clip() != clip_) frame_.set_clip(clip_);
  }

  /// A map may be larger than one rectangle can be, so this fills the pixels that it covers.
  void paint_background(DrawOptions options) {
    const Rect pixels = pixels_of_bounds(options);
    options.offset = {};
    frame_.set_camera({});
    frame_.fill_rect(pixels.to_box(), map_.background, options);
    restore();
  }

  /// The part of the clip that the map's bounds cover in a draw with these options.
  Rect pixels_of_bounds(const DrawOptions& options) const {
    Camera camera = frame_.camera();
    camera.target = {camera.target.x * options.parallax.x, camera.target.y * options.parallax.y};
    const Projection projection(camera, options.offset);
    const auto edge = [](const Axis& axis, Coord position, int low, int high) {
      return static_cast<int>(std::clamp<std::int64_t>(axis.edge(position.steps()), low, high));
    };
    const int left = edge(projection.x, map_.bounds.x, clip_.x, clip_.right());
    const int top = edge(projection.y, map_.bounds.y, clip_.y, clip_.bottom());
    return {left, top, edge(projection.x, map_.bounds.right(), left, clip_.right()) - left,
            edge(projection.y, map_.bounds.bottom(), top, clip_.bottom()) - top};
  }

  /// Sets the camera and clip for a layer, and returns its options unless it cannot show.
  std::optional<DrawOptions> prepare(std::size_t layer) {
    const Inherited state = map_.inherited(layer);
    if (!state.visible) return {};
    const LayerContent& content = *map_.contents[layer];
    const Parallax parallax = options_.parallax ? state.parallax : Parallax{};
    const double scale = options_.parallax ? map_.layers[layer].parallax_scale : 1;

    // A layer is where the editor has it when the camera's target is at the parallax origin.
    const Point origin = options_.offset + content.parallax_origin;
    const double x = (options_.offset.x.pixels() - origin.x.pixels() * (1 - parallax.x)) / scale;
    const double y = (options_.offset.y.pixels() - origin.y.pixels() * (1 - parallax.y)) / scale;
    const Parallax scaled{parallax.x / scale, parallax.y / scale};
    for (const double distance :
         {x, y, x + state.offset.x.pixels(), y + state.offset.y.pixels(),
          camera_.target.x.pixels() * scaled.x, camera_.target.y.pixels() * scaled.y}) {
      if (!(std::abs(distance) <= 0x1p30)) return {};
    }

    const auto times = [&](std::uint8_t Color::* channel) {
      return static_cast<std::uint8_t>(mul(state.tint.*channel, options_.tint.*channel));
    };
    DrawOptions options{
        .offset = {x, y},
        .parallax = scaled,
        .tint = {times(&Color::r), times(&Color::g), times(&Color::b), times(&Color::a)},
        .opacity = state.opacity * options_.opacity,
        .blend = map_.layers[layer].blend,
        .filter = options_.filter};
    if (scale != 1) {
      frame_.set_camera(
          {camera_.target, camera_.anchor, std::clamp(camera_.zoom * scale, 0x1p-16, 128.0)});
    }
    if (content.clipped) frame_.set_clip(pixels_of_bounds(options));
    options.offset += state.offset;
    return options;
  }

  void paint_layer(std::size_t index, bool sorted) {
    const MapLayer& layer = map_.layers[index];
    const LayerContent& content = *map_.contents[index];
    std::optional<DrawOptions> options = prepare(index);
    if (!options) return;
    options->sorted = sorted;
    if (layer.kind == LayerKind::tiles) {
      paint_tiles(content, *options);
    } else if (layer.kind == LayerKind::objects) {
      paint_sprites(content.objects.sprites(map_.art_of(content), layer.top_down), *options);
    } else if (layer.kind == LayerKind::image) {
      paint_image(layer, content.pattern, *options);
    }
    restore();
  }

  // Empty draws are left out, since they would part layers that a renderer can fuse.
  void paint_sprites(const SpriteLayer& sprites, const DrawOptions& options) {
    if (sprites.sprite_count() > 0) frame_.draw(sprites, options);
  }

  void paint_tiles(const LayerContent& content, const DrawOptions& options) {
    DrawOptions moved = options;
    moved.offset += content.planes_offset;
    for (const TileLayer& plane : content.planes) {
      if (!plane.cell_bounds().empty()) frame_.draw(plane, moved);
    }
    paint_sprites(content.loose_sprites, options);
  }

  void paint_image(const MapLayer& layer, const Image& image, const DrawOptions& options) {
    const Point size = layer.size.value_or(Point{image.width(), image.height()});
    if (image.empty() || size.x == 0 || size.y == 0) return;
    const Box view = frame_.visible_box(options);
    const double zoom = frame_.camera().zoom;
    const Copies across = copies_along(layer.repeat_x, size.x, view.x, view.right(), zoom);
    const Copies down = copies_along(layer.repeat_y, size.y, view.y, view.bottom(), zoom);
    Box box{0, down.first, across.size, down.size};
    for (std::int64_t row = 0; row < down.count; ++row, box.y += down.size) {
      box.x = across.first;
      for (std::int64_t column = 0; column < across.count; ++column, box.x += across.size) {
        frame_.draw_stretched(image, {}, box, options);
      }
    }
  }

  Frame& frame_;
  const MapData& map_;
  const MapDrawOptions& options_;
  Camera camera_;
  Rect clip_;
};

}  // namespace

void Frame::draw(const Map& map) { draw(map, MapDrawOptions{}); }

void Frame::draw(const Map& map, const MapDrawOptions& options) {
  MapPainter(*this, data_of(map), options).paint(nullptr);
}

void Frame::draw(const Map& map, const SpriteLayer& sprites) { draw(map, sprites, {}); }

void Frame::draw(const Map& map, const SpriteLayer& sprites, const MapDrawOptions& options) {
  MapPainter(*this, data_of(map), options).paint(&sprites);
}

}  // namespace calque

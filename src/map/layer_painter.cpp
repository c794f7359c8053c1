#include "map/layer_painter.hpp"

#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/pixel.hpp"
#include "core/projection.hpp"

namespace calque::detail {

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
  while (size.pixels() * zoom < 8 && within(size * 2, layer_bits)) size = size * 2;
  const Coord limit = Coord::from_steps(Coord::steps_per_pixel << world_bits) - size;
  const std::int64_t first = floor_div(std::clamp(view_start, -limit, limit).steps(), size.steps());
  const std::int64_t last = floor_div(std::clamp(view_end, -limit, limit).steps(), size.steps());
  return {Coord::from_steps(first * size.steps()), size, last + 1 - first};
}

}  // namespace

LayerPainter::LayerPainter(Frame& frame, const MapData& map, const MapDrawOptions& options,
                           const DrawnExtent* extent)
    : frame_(frame),
      map_(map),
      options_(options),
      extent_(extent),
      camera_(frame.camera()),
      view_(data_of(frame).upright_view()) {}

void LayerPainter::restore() {
  if (frame_.camera() != camera_) frame_.set_camera(camera_);
  if (data_of(frame_).upright_clip) Access::data(frame_).edit().upright_clip.reset();
}

/// A map may be larger than one rectangle can be, so this fills the pixels that it covers.
void LayerPainter::paint_background(DrawOptions options) {
  const Rect pixels = pixels_of_bounds(options);
  options.offset = {};
  // This camera only turns.
  const Point pivot =
      camera_.rotation != 0 ? Point{camera_.anchor.x.round(), camera_.anchor.y.round()} : Point{};
  frame_.set_camera({.target = pivot, .anchor = pivot, .rotation = camera_.rotation});
  frame_.fill_rect(pixels.to_box(), map_.background, options);
  restore();
}

/// The part of the view that the map's bounds cover, before the camera turns it.
Rect LayerPainter::pixels_of_bounds(const DrawOptions& options) const {
  Camera camera = frame_.camera();
  camera.target = {camera.target.x * options.parallax.x, camera.target.y * options.parallax.y};
  return Projection(camera, options.offset).pixels_of(map_.bounds, view_);
}

/// Sets the camera and clip for a layer, and returns its options unless it cannot show.
std::optional<DrawOptions> LayerPainter::prepare(std::size_t layer) {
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
    Camera scaled_camera = camera_;
    scaled_camera.zoom = std::clamp(camera_.zoom * scale, 0x1p-16, 128.0);
    frame_.set_camera(scaled_camera);
  }
  if (content.clipped) Access::data(frame_).edit().upright_clip = pixels_of_bounds(options);
  options.offset += state.offset;
  return options;
}

void LayerPainter::paint_layer(std::size_t index, bool sorted) {
  const MapLayer& layer = map_.layers[index];
  const LayerContent& content = *map_.contents[index];
  std::optional<DrawOptions> options = prepare(index);
  if (!options) return;
  options->sorted = sorted;
  const std::optional<Box> extent = extent_ != nullptr ? extent_->layers[index] : std::nullopt;
  if (extent && !extent->overlaps(frame_.visible_box(*options))) {
    if (!sorted) end_sorted_group(Access::data(frame_));
  } else if (layer.kind == LayerKind::tiles) {
    paint_tiles(content, *options);
  } else if (layer.kind == LayerKind::objects) {
    paint_sprites(content.objects.sprites(), content, *options);
  } else if (layer.kind == LayerKind::image) {
    paint_image(layer, content.pattern, *options);
  }
  restore();
}

/// As in Tiled, text takes its layer's opacity, but neither its tint nor its blend mode.
template <class Pages>
void LayerPainter::paint_sprites(const Pages& pages, const LayerContent& content,
                                 const DrawOptions& options) {
  if (pages.empty()) return;
  if (!options.sorted)
    end_sorted_group(Access::data(frame_));  // also when every page is out of view
  DrawOptions for_text = options;
  for_text.tint = options_.tint;
  for_text.blend = Blend::normal;
  pages.draw(frame_.visible_box(options), map_.art_of(content), [&](const SpriteRun& run) {
    frame_.draw(run.sprites, run.text ? for_text : options);
  });
}

void LayerPainter::paint_tiles(const LayerContent& content, const DrawOptions& options) {
  DrawOptions moved = options;
  moved.offset += content.planes_offset;
  for (const TileLayer& plane : content.planes) {
    if (!plane.cell_bounds().empty()) frame_.draw(plane, moved);
  }
  paint_sprites(content.loose, content, options);
}

void LayerPainter::paint_image(const MapLayer& layer, const Image& image,
                               const DrawOptions& options) {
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

}  // namespace calque::detail

#pragma once

#include <calque/frame.hpp>
#include <optional>

#include "map/map_data.hpp"

namespace calque::detail {

/// Records single layers of a map in a frame, and leaves the frame's camera and clip as they were.
class LayerPainter {
 public:
  /// With an `extent`, layers that are out of view record nothing.
  LayerPainter(Frame& frame, const MapData& map, const MapDrawOptions& options,
               const DrawnExtent* extent);
  LayerPainter(const LayerPainter&) = delete;
  LayerPainter& operator=(const LayerPainter&) = delete;
  ~LayerPainter() { restore(); }

  void paint_background(DrawOptions options);
  void paint_layer(std::size_t index, bool sorted);

 private:
  void restore();
  Rect pixels_of_bounds(const DrawOptions& options) const;
  std::optional<DrawOptions> prepare(std::size_t layer);
  template <class Pages>
  void paint_sprites(const Pages& pages, const LayerContent& content, const DrawOptions& options);
  void paint_tiles(const LayerContent& content, const DrawOptions& options);
  void paint_image(const MapLayer& layer, const Image& image, const DrawOptions& options);

  Frame& frame_;
  const MapData& map_;
  const MapDrawOptions& options_;
  const DrawnExtent* extent_;
  Camera camera_;
  Rect view_;  // in upright screen pixels
};

}  // namespace calque::detail

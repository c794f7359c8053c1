#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/frame_data.hpp"
#include "gl/call_list.hpp"
#include "gl/tile_cache.hpp"

namespace calque::detail::gl {

/// The cells around the view, in a texture that has a channel for each of up to four layers. It
/// wraps around at its edges, so scrolling uploads only the pages that come into view.
class CellTexture {
 public:
  static constexpr std::size_t max_layers = 4;

  /// Later calls must pass layers with the same tilesets as these.
  CellTexture(Context& gl, Atlas& atlas, std::span<const Draw> layers, TileFormat format);

  /// The size of texture that holds this many cells wherever they lie.
  static Size size_for(Size cells);

  /// Whether no layer or frame uses one of its lists of tilesets any more.
  bool abandoned() const;
  FrameNumber last_used() const { return last_used_; }
  const ShaderVariant& features() const { return caches_.front().features(); }

  /// Makes it hold the cells of `range`, in a texture of at least `size`. Returns how many of
  /// those are filled.
  std::int64_t update(std::span<const Draw> layers, Micros time, Size size, const Rect& range);
  GLuint name() const { return texture_.name(); }
  /// Tells the call that was added last where the range lies in the texture.
  void locate(CallList& calls, const Rect& range) const;

 private:
  static constexpr int side = CellPage::side;

  /// A page's place in the texture. It holds the pages, so their addresses stand for their cells.
  struct Slot {
    bool valid = false;
    std::array<Shared<CellPage>, max_layers> pages;
    /// How many filled cells lie above and to the left of each corner.
    std::array<std::array<std::uint16_t, side + 1>, side + 1> filled{};

    int filled_in(const Rect& cells) const;
  };

  void resize(Size size);
  const Slot& refresh(std::span<const Draw> layers, GridPoint page);
  void upload(std::span<const Draw> layers, Slot& slot, GridPoint corner);

  Context* gl_;
  std::vector<TileCache> caches_;
  std::size_t channels_;
  Object texture_;
  Size size_;
  std::vector<Slot> slots_;
  FrameNumber last_used_ = 0;
};

}  // namespace calque::detail::gl

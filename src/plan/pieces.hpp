#pragma once

#include <algorithm>

#include "core/overloaded.hpp"
#include "plan/cell_walk.hpp"
#include "plan/placing.hpp"
#include "plan/plan.hpp"

namespace calque::detail {

/// Calls `visit(piece, sort_y)` for each piece of a draw that may meet `area`, bottom first. A
/// piece is a `Quad`, a `FilledPath` or a `Mesh`: all that a renderer has to know how to paint.
/// `sort_y()` gives the Coord by which it sorts. Pieces are not cut to the draw's clip.
template <class Visit>
void for_each_piece(const Draw& draw, Micros time, Rect area, Plan& plan, Visit visit) {
  const DrawState& state = draw.state;
  area = intersect(area, state.clip);
  if (area.empty()) return;
  const EffectData* const effect = data_of(state.effect);

  const auto emit = [&](const Placed& placed, auto sort_key) {
    project(placed, state, area, [&](const Quad& quad) { visit(quad, sort_key); });
  };
  const auto emit_with_effects = [&](std::optional<Placed> placed, const EffectData* own_effect,
                                     auto sort_key) {
    if (placed && (own_effect != nullptr || effect != nullptr)) [[unlikely]] {
      placed = plan.with_effects(*placed, own_effect, state, area);
    }
    if (placed) emit(*placed, sort_key);
  };
  const auto emit_shape = [&](const auto& shape) {
    if (!intersect(shape.bounds, area).empty()) visit(shape, [&] { return shape.sort_y; });
  };

  const auto of_tiles = [&](const TileSnapshot& snapshot) {
    const TileLayerData& tiles = *snapshot;
    for_each_cell(tiles, cells_in_view(tiles, state, area), [&](GridPoint at, CellWord word) {
      emit_with_effects(place_cell(tiles, at, word, time), nullptr,
                        [&] { return sort_y(tiles, at, word); });
    });
  };
  const auto of_sprites = [&](const SpriteSnapshot& snapshot) {
    const SpriteLayerData& sprites = *snapshot;
    for (const Shared<SpritePage>& shared : sprites.pages) {
      const SpritePage& page = *shared;
      for (std::size_t slot = 0, count = page.records.size(); slot < count; ++slot) {
        emit_with_effects(
            place_sprite(sprites, page, slot, time), effect_of_sprite(page, slot), [&] {
              const SpriteRecord& sprite = page.records[slot];
              return sprite.location().bottom() + Coord::from_steps(sprite.sort_offset);
            });
      }
    }
  };
  const auto of_picture = [&](const LonePicture& picture) {
    emit_with_effects(place_picture(picture), nullptr,
                      [&] { return picture.placement.box.bottom(); });
  };
  const auto of_frame = [&](const InnerFrame& inner) {
    if (const std::optional<Placed> placed = plan.place(inner, state)) {
      emit(*placed, [&] { return inner.placement.box.bottom(); });
    }
  };
  std::visit(Overloaded{of_tiles, of_sprites, of_picture, of_frame,
                        [&](const FilledPath& path) { emit_shape(path); },
                        [&](const Mesh& mesh) { emit_shape(mesh); }},
             draw.content);
}

}  // namespace calque::detail

#include "plan/damage.hpp"

#include <algorithm>

#include "core/angles.hpp"
#include "core/overloaded.hpp"
#include "plan/cell_walk.hpp"
#include "plan/placing.hpp"

namespace calque::detail {

namespace {

bool same_picture(const std::optional<Placed>& a, const std::optional<Placed>& b) {
  return a && b ? a->image == b->image && a->source == b->source && a->box == b->box : !a && !b;
}

/// The device pixels that can show some texels of a quad's source, with either filter.
Rect pixels_showing(const Quad& quad, const Rect& texels) {
  // As shares of the quad's size, from its centre.
  const auto share = [](int texel, int count) { return static_cast<double>(texel) / count - 0.5; };
  std::array<double, 2> x{share(texels.x - 1, quad.source.width),
                          share(texels.right() + 1, quad.source.width)};
  std::array<double, 2> y{share(texels.y - 1, quad.source.height),
                          share(texels.bottom() + 1, quad.source.height)};
  if (has_flip(quad.flip, Flip::diagonal)) std::swap(x, y);
  if (has_flip(quad.flip, Flip::horizontal)) x = {-x[1], -x[0]};
  if (has_flip(quad.flip, Flip::vertical)) y = {-y[1], -y[0]};

  const Turn turn(quad);
  const Point center{turn.center_x, turn.center_y};
  const Box upright{x[0] * turn.width, y[0] * turn.height, (x[1] - x[0]) * turn.width,
                    (y[1] - y[0]) * turn.height};
  return Projection().pixels_of(turned_bounds(upright.moved(center), center, quad.degrees),
                                quad.bounds(), 1);
}

/// Steps through a frame's draws, numbering its sorted groups.
class DrawCursor {
 public:
  explicit DrawCursor(const FrameData& frame) : rest_(frame.draws) {}

  std::size_t remaining() const { return rest_.size(); }
  const Draw& draw() const { return rest_.front(); }
  int group() const { return draw().state.sorted ? groups_ended_ : -1; }

  void advance() {
    if (draw().state.sorted && (rest_.size() == 1 || !rest_[1].state.sorted)) ++groups_ended_;
    rest_ = rest_.subspan(1);
  }

 private:
  std::span<const Draw> rest_;
  int groups_ended_ = 0;
};

class Comparison {
 public:
  Comparison(DamageFinder& finder, const FrameData& before, const FrameData& after, Region& damage)
      : finder_(finder), before_(before), after_(after), damage_(damage) {}

  /// Pairs the draws in order. Any such pairing is right, as a draw with no partner is all damage;
  /// this one also finds the partners after one stretch of draws that came or went.
  void run() {
    DrawCursor then(before_);
    DrawCursor now(after_);
    while (!damage_.all() && then.remaining() + now.remaining() > 0) {
      if (then.remaining() > 0 && now.remaining() > 0 && then.group() == now.group() &&
          compare(then.draw(), now.draw())) {
        then.advance();
        now.advance();
      } else if (then.remaining() >= now.remaining()) {
        add_draw(then.draw(), before_.time);
        then.advance();
      } else {
        add_draw(now.draw(), after_.time);
        now.advance();
      }
    }
  }

 private:
  /// Adds what differs and returns true, unless the two have nothing in common.
  bool compare(const Draw& then, const Draw& now) {
    if (then.state != now.state || then.content.index() != now.content.index()) return false;
    return std::visit(
        [&]<class Kind>(const Kind& content) {
          return compare(std::get<Kind>(then.content), content, now.state);
        },
        now.content);
  }

  static bool compare(const LonePicture& then, const LonePicture& now, const DrawState& /*state*/) {
    return then == now;
  }
  static bool compare(const FilledPath& then, const FilledPath& now, const DrawState& /*state*/) {
    return then == now;
  }

  bool compare(const Mesh& then, const Mesh& now, const DrawState& state) {
    if (then.image != now.image || then.sort_y != now.sort_y) return false;
    for (std::size_t i = 0; i < std::max(then.triangles.size(), now.triangles.size()); ++i) {
      const Triangle* was = i < then.triangles.size() ? &then.triangles[i] : nullptr;
      const Triangle* is = i < now.triangles.size() ? &now.triangles[i] : nullptr;
      if (was != nullptr && is != nullptr && *was == *is) continue;
      if (was != nullptr) add(was->bounds, state);
      if (is != nullptr) add(is->bounds, state);
    }
    return true;
  }

  bool compare(const InnerFrame& then, const InnerFrame& now, const DrawState& state) {
    if (then.placement != now.placement || then.frame->size != now.frame->size) return false;
    if (then.frame == now.frame) return true;
    const std::vector<Rect>& inside = finder_.between(*then.frame, *now.frame);
    if (inside.empty()) return true;
    if (state.effect && !data_of(state.effect)->recolors_only) return false;
    project(place_frame(now), state, state.clip, [&](const Quad& quad) {
      for (const Rect& texels : inside) add(pixels_showing(quad, texels), state);
    });
    return true;
  }

  bool compare(const TileSnapshot& before, const TileSnapshot& after, const DrawState& state) {
    const TileLayerData& then = *before;
    const TileLayerData& now = *after;
    if (then.tileset_list != now.tileset_list || then.grid != now.grid) return false;
    const bool animating = now.tileset_list->animates_between(before_.time, after_.time);
    if (&then == &now && !animating) return true;

    const Rect range = unite(CellWalk(then, cells_in_view(then, state, state.clip)).range(),
                             CellWalk(now, cells_in_view(now, state, state.clip)).range());
    const auto compare_page = [&](GridPoint at, const CellPage* old_page, const CellPage* page) {
      if (old_page == page && !animating) return;
      const Rect cells = intersect(cells_of_page(at), range);
      for (int y = cells.y; y < cells.bottom() && !damage_.all(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
          const std::size_t slot = CellPage::slot({x, y});
          compare_cell(now, {x, y}, old_page != nullptr ? old_page->words[slot] : 0,
                       page != nullptr ? page->words[slot] : 0, animating, state);
        }
      }
    };
    for_each_page(now.cells, range, [&](GridPoint at, const Shared<CellPage>& page) {
      compare_page(at, then.cells.page(at).get(), page.get());
    });
    for_each_page(then.cells, range, [&](GridPoint at, const Shared<CellPage>& page) {
      if (!now.cells.page(at)) compare_page(at, page.get(), nullptr);
    });
    return true;
  }

  void compare_cell(const TileLayerData& layer, GridPoint at, CellWord old_word, CellWord word,
                    bool animating, const DrawState& state) {
    if (old_word == word &&
        (word == 0 || !animating ||
         layer.shown(unpack(word), before_.time) == layer.shown(unpack(word), after_.time))) {
      return;
    }
    if (old_word != 0) add(place_cell(layer, at, old_word, before_.time), nullptr, state);
    if (word != 0) add(place_cell(layer, at, word, after_.time), nullptr, state);
  }

  bool compare(const SpriteSnapshot& before, const SpriteSnapshot& after, const DrawState& state) {
    const SpriteLayerData& then = *before;
    const SpriteLayerData& now = *after;
    if (data_of(then.sheet) != data_of(now.sheet) || then.tile_size != now.tile_size) return false;
    static const SpritePage blank;
    for (std::size_t i = 0; i < std::max(then.pages.size(), now.pages.size()) && !damage_.all();
         ++i) {
      compare_sprites(now, i < then.pages.size() ? *then.pages[i] : blank,
                      i < now.pages.size() ? *now.pages[i] : blank, state);
    }
    return true;
  }

  void compare_sprites(const SpriteLayerData& layer, const SpritePage& then, const SpritePage& now,
                       const DrawState& state) {
    if (&then == &now && (now.own.empty() || before_.time == after_.time)) return;
    const std::size_t in_both = std::min(then.records.size(), now.records.size());
    for (std::size_t slot = 0; slot < in_both; ++slot) {
      const std::optional<Placed> was = place_sprite(layer, then, slot, before_.time);
      const std::optional<Placed> is = place_sprite(layer, now, slot, after_.time);
      const EffectData* old_effect = effect_of_sprite(then, slot);
      const EffectData* effect = effect_of_sprite(now, slot);
      if (then.records[slot] == now.records[slot] && same_picture(was, is) &&
          same_effect(old_effect, effect))
        continue;
      add(was, old_effect, state);
      add(is, effect, state);
    }
    add_sprites(layer, then, in_both, before_.time, state);
    add_sprites(layer, now, in_both, after_.time, state);
  }

  void add_sprites(const SpriteLayerData& layer, const SpritePage& page, std::size_t first,
                   Micros time, const DrawState& state) {
    for (std::size_t slot = first; slot < page.records.size() && !damage_.all(); ++slot) {
      add(place_sprite(layer, page, slot, time), effect_of_sprite(page, slot), state);
    }
  }

  void add(std::optional<Placed> placed, const EffectData* own_effect, const DrawState& state) {
    if (!placed) return;
    placed->grow(own_effect);
    placed->grow(data_of(state.effect));
    project(*placed, state, state.clip, [&](const Quad& quad) { add(quad.bounds(), state); });
  }

  void add(const Rect& pixels, const DrawState& state) {
    damage_.add(intersect(pixels, state.clip));
  }

  void add_draw(const Draw& draw, Micros time) {
    const DrawState& state = draw.state;
    std::visit(Overloaded{[&](const TileSnapshot& tiles) {
                            if (tiles->cells.page_count() > 0) damage_.add(state.clip);
                          },
                          [&](const SpriteSnapshot& sprites) {
                            for (const auto& page : sprites->pages)
                              add_sprites(*sprites, *page, 0, time, state);
                          },
                          [&](const LonePicture& one) { add(place_picture(one), nullptr, state); },
                          [&](const InnerFrame& inner) { add(place_frame(inner), nullptr, state); },
                          [&](const FilledPath& path) { add(path.bounds, state); },
                          [&](const Mesh& mesh) { add(mesh.bounds, state); }},
               draw.content);
  }

  DamageFinder& finder_;
  const FrameData& before_;
  const FrameData& after_;
  Region& damage_;
};

}  // namespace

void DamageFinder::find(const FrameData& before, const FrameData& after, Region& damage) {
  if (before.size != after.size || before.background != after.background) {
    damage.add_all();
  } else {
    Comparison(*this, before, after, damage).run();
  }
}

const std::vector<Rect>& DamageFinder::between(const FrameData& before, const FrameData& after) {
  const auto [entry, is_new] = known_.try_emplace({&before, &after});
  if (is_new) {
    Region damage;
    damage.reset(after.size);
    find(before, after, damage);
    const std::span<const Rect> rects = damage.rects();
    entry->second.assign(rects.begin(), rects.end());
  }
  return entry->second;
}

}  // namespace calque::detail

#include "plan/damage.hpp"

#include <algorithm>

#include "plan/quads.hpp"

namespace calque::detail {

namespace {

bool same_picture(const std::optional<Placed>& a, const std::optional<Placed>& b) {
  return a && b ? a->image == b->image && a->source == b->source && a->box == b->box : !a && !b;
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
  Comparison(const FrameData& before, const FrameData& after, Region& damage)
      : before_(before), after_(after), damage_(damage) {}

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
    if (now.tiles() != nullptr) return compare_tiles(*then.tiles(), *now.tiles(), now.state);
    if (now.sprites() != nullptr)
      return compare_sprites(*then.sprites(), *now.sprites(), now.state);
    return *then.picture() == *now.picture();
  }

  bool compare_tiles(const TileLayerData& then, const TileLayerData& now, const DrawState& state) {
    if (then.palette != now.palette || then.grid != now.grid) return false;
    const bool animating = now.palette->animates_between(before_.time, after_.time);
    if (&then == &now && !animating) return true;

    const Box view = state.projection.box_under(state.clip);
    const Rect range = unite(CellWalk(then, view).range(), CellWalk(now, view).range());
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
    if (old_word != 0) add(place_cell(layer, at, old_word, before_.time), state);
    if (word != 0) add(place_cell(layer, at, word, after_.time), state);
  }

  bool compare_sprites(const SpriteLayerData& then, const SpriteLayerData& now,
                       const DrawState& state) {
    if (data_of(then.sheet) != data_of(now.sheet) || then.tile_size != now.tile_size) return false;
    static const SpritePage blank;
    const std::size_t count = std::max(then.count, now.count);
    for (std::size_t first = 0; first < count && !damage_.all(); first += SpritePage::size) {
      const SpritePage& old_page =
          first < then.count ? *then.pages[first / SpritePage::size] : blank;
      const SpritePage& page = first < now.count ? *now.pages[first / SpritePage::size] : blank;
      if (&old_page == &page && page.own.empty()) continue;
      for (std::size_t slot = 0; slot < std::min(SpritePage::size, count - first); ++slot) {
        const std::optional<Placed> was = place_sprite(then, old_page, slot, before_.time);
        const std::optional<Placed> is = place_sprite(now, page, slot, after_.time);
        if (old_page.records[slot] == page.records[slot] && same_picture(was, is)) continue;
        add(was, state);
        add(is, state);
      }
    }
    return true;
  }

  void add(const std::optional<Placed>& placed, const DrawState& state) {
    if (placed) project(*placed, state, state.clip, [&](const Quad& quad) { add(quad, state); });
  }

  void add(const Quad& quad, const DrawState& state) {
    damage_.add(intersect(quad.bounds(), state.clip));
  }

  void add_draw(const Draw& draw, Micros time) {
    if (draw.tiles() != nullptr) {
      if (draw.tiles()->cells.page_count() > 0) damage_.add(draw.state.clip);
      return;
    }
    for_each_quad(draw, time, draw.state.clip,
                  [&](const Quad& quad, auto /*sort_y*/) { add(quad, draw.state); });
  }

  const FrameData& before_;
  const FrameData& after_;
  Region& damage_;
};

}  // namespace

void find_damage(const FrameData& before, const FrameData& after, Region& damage) {
  if (before.size != after.size || before.background != after.background) {
    damage.add_all();
  } else {
    Comparison(before, after, damage).run();
  }
}

}  // namespace calque::detail

#include "collision/layer_solids.hpp"

#include <cmath>

namespace calque::detail::collision {

namespace {

// In a cell, stacked tiles come in the order of their planes, and then these.
constexpr std::int64_t order_of_loose_tiles = 1 << 30;
constexpr std::int64_t order_of_int_values = order_of_loose_tiles + 1;

/// Like `for_each_filled`, but it looks each page up once and skips those that are absent, so a
/// long, thin range costs little. It ends early once `done()`.
template <class Visit, class Done>
void scan_pages(const CellStore& store, const Rect& range, Visit visit, Done done) {
  constexpr int side = CellPage::side;
  const auto scan = [&](GridPoint at, const Shared<CellPage>& page) {
    if (!page || done()) return;
    const Rect part = intersect(range, {at.x * side, at.y * side, side, side});
    for (int y = part.y; y < part.bottom(); ++y) {
      for (int x = part.x; x < part.right(); ++x) {
        if (const CellWord word = page->words[CellPage::slot({x, y})]) visit(GridPoint{x, y}, word);
      }
    }
  };
  const GridPoint first = CellPage::around({range.x, range.y});
  const GridPoint last = CellPage::around({range.right() - 1, range.bottom() - 1});
  const std::int64_t pages = std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1);
  constexpr std::int64_t quick_to_look_up = 64;
  if (pages > quick_to_look_up + static_cast<std::int64_t>(store.page_count())) {
    store.for_each_page(scan);
    return;
  }
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) scan({x, y}, store.page({x, y}));
  }
}

/// The columns and rows, ends included, of the cells of a slanted grid whose corners may lie in an
/// area. The area is from the grid's origin.
Bounds slanted_cells(const Layout& layout, const Bounds& area) {
  const auto cross = [](auto a, auto b) {
    return static_cast<double>(a.x) * static_cast<double>(b.y) -
           static_cast<double>(a.y) * static_cast<double>(b.x);
  };
  const double cell_area = cross(layout.per_column, layout.per_row);
  const auto cell_at = [&](Vec point) {
    const auto whole = [&](double part) {
      return static_cast<Steps>(std::floor(std::clamp(part / cell_area, -0x1p31, 0x1p31)));
    };
    const Vec cell{whole(cross(point, layout.per_row)), whole(cross(layout.per_column, point))};
    return Bounds{cell, cell};
  };
  return cell_at(area.low)
      .joined(cell_at(area.high))
      .joined(cell_at({area.low.x, area.high.y}))
      .joined(cell_at({area.high.x, area.low.y}));
}

}  // namespace

void BodyTable::add(Slot slot) {
  if (++count_ * 4 > slots_.size()) {
    for (Slot& old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (old.word != 0) slots_[position_of(old.word)] = std::move(old);
    }
  }
  slots_[position_of(slot.word)] = std::move(slot);
}

void LayerSolids::compile(const MapData& map, std::size_t layer, const Names& names,
                          LayerRules rules) {
  rules_ = std::move(rules);
  const LayerContent& content = *map.contents[layer];
  if (map.layers[layer].kind == LayerKind::tiles) {
    layout_ = Layout(content.grid);
    update_cells(map, layer, names, all_cells);
  }
  const PieceMaker maker(map, layer, names, rules_);
  content.objects.for_each({}, [&](const StoredObject& one) { put_object(maker, one.object); });
}

template <class Make>
const BodyTable::Slot& LayerSolids::learn(Cells& cells, CellWord word, Make make) {
  if (const BodyTable::Slot& known = (*cells.table)[word]; known.word != 0) return known;
  const Body body(make());
  const Vec size{layout_.size.x, layout_.size.y};
  const Vec margin{size.x / 2, size.y / 2};
  const bool in_cell = body.roles != 0 &&
                       (&cells == &values_ || Bounds{-margin, size + margin}.encloses(body.bounds));
  if (in_cell) {
    const bool is_first = (tiles_.roles | values_.roles) == 0;
    body_bounds_ = is_first ? body.bounds : body_bounds_.joined(body.bounds);
    cells.roles |= body.roles;
  }
  roles_ |= body.roles;
  cells.table.edit().add({word, in_cell, body});
  return (*cells.table)[word];
}

void LayerSolids::index_cell(const Body& body, GridPoint at, std::int64_t order) {
  if (body.roles == 0) return;
  const BodyIndex::Ticket ticket =
      index_.add(body, to_vec(layout_.corner(at)), {at.x, at.y}, order);
  indexed_cells_[{at.y, at.x, ticket.key[2]}] = ticket;
}

void LayerSolids::update_cells(const MapData& map, std::size_t layer, const Names& names,
                               const Rect& cells) {
  const Rect range = intersect(cells, all_cells);
  if (range.empty()) return;
  std::vector<std::array<std::int64_t, 3>> stale;
  indexed_cells_.scan_area({range.y, range.x, 0}, {range.bottom() - 1, range.right() - 1, 0},
                           [&](const auto& entry) {
                             index_.remove(entry.value);
                             stale.push_back(entry.key);
                           });
  for (const auto& key : stale) indexed_cells_.erase(key);

  const LayerContent& content = *map.contents[layer];
  const PieceMaker maker(map, layer, names, rules_);
  const auto tile_of = [&](CellWord word) -> const BodyTable::Slot& {
    return learn(tiles_, word, [&] { return maker.of_tile(unpack(word)); });
  };
  const auto note = [&](const BodyTable::Slot& slot, GridPoint at, std::int64_t order) {
    if (!slot.in_cell) index_cell(slot.body, at, order);
    if (!used_.contains(at)) used_ = unite(used_, Rect{at.x, at.y, 1, 1});
  };
  const auto never = [] { return false; };
  std::int64_t order = 0;
  for (const TileLayer& plane : content.planes) {
    const auto note_tile = [&](GridPoint at, CellWord word) { note(tile_of(word), at, order); };
    scan_pages(Access::data(plane)->cells, range, note_tile, never);
    ++order;
  }
  for_each_loose(content, range, [&](GridPoint at, const Cell& cell) {
    index_cell(tile_of(pack(cell)).body, at, order_of_loose_tiles);
  });
  const auto note_value = [&](GridPoint at, CellWord word) {
    note(learn(values_, word, [&] { return maker.of_int_value(static_cast<int>(word)); }), at,
         order_of_int_values);
  };
  scan_pages(content.int_values, range, note_value, never);
}

void LayerSolids::update_tiles(const MapData& map, std::size_t layer, const Names& names) {
  const PieceMaker maker(map, layer, names, rules_);
  const Cells old = std::exchange(tiles_, {});
  bool needs_places = !indexed_cells_.empty() || !map.contents[layer]->loose.empty();
  for (const BodyTable::Slot& known : old.table->slots()) {
    if (known.word == 0) continue;
    const auto& slot = learn(tiles_, known.word, [&] { return maker.of_tile(unpack(known.word)); });
    needs_places |= slot.body.roles != 0 && !slot.in_cell;
  }
  if (needs_places) update_cells(map, layer, names, all_cells);
  map.contents[layer]->objects.for_each({}, [&](const StoredObject& one) {
    if (one.object.tile) put_object(maker, one.object);
  });
}

void LayerSolids::put_object(const PieceMaker& maker, const MapObject& object) {
  const Body body(maker.of_object(object));
  KnownObject& known = objects_[object.id];
  if (known.order == 0) known.order = ++next_order_;
  if (known.ticket) index_.remove(*std::exchange(known.ticket, std::nullopt));
  if (body.roles != 0) known.ticket = index_.add(body, {}, {}, known.order);
  roles_ |= body.roles;
}

void LayerSolids::update_object(const MapData& map, std::size_t layer, const Names& names,
                                const std::string& id) {
  if (const StoredObject* stored = map.contents[layer]->objects.find(id)) {
    put_object(PieceMaker(map, layer, names, rules_), stored->object);
  } else if (const KnownObject* known = objects_.find(id)) {
    if (known->ticket) index_.remove(*known->ticket);
    objects_.erase(id);
  }
}

/// The cells whose bodies may overlap an area, which is from the layer's offset.
Rect LayerSolids::cells_near(const Bounds& area) const {
  // Where the corner of such a cell can be, ends included, before it is staggered.
  const Vec origin{layout_.origin.x, layout_.origin.y};
  const Bounds bodies = body_bounds_.swept({layout_.shift.x, layout_.shift.y}).moved(origin);
  const Bounds corners = Bounds{area.low - bodies.high, area.high - bodies.low}.grown(-1);

  const Vec pitch{layout_.per_column.x, layout_.per_row.y};
  const Bounds cells =
      layout_.per_column.y == 0 && layout_.per_row.x == 0
          ? Bounds{{-floor_div(-corners.low.x, pitch.x), -floor_div(-corners.low.y, pitch.y)},
                   {floor_div(corners.high.x, pitch.x), floor_div(corners.high.y, pitch.y)}}
          : slanted_cells(layout_, corners.grown(1));
  const Vec low{std::max<Steps>(cells.low.x, used_.x), std::max<Steps>(cells.low.y, used_.y)};
  const Vec end{std::min<Steps>(cells.high.x + 1, used_.right()),
                std::min<Steps>(cells.high.y + 1, used_.bottom())};
  if (end.x <= low.x || end.y <= low.y) return {};
  return {static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(end.x - low.x),
          static_cast<int>(end.y - low.y)};
}

void LayerSolids::search(Search& search, const LayerContent& content, int layer, Vec offset) const {
  if (!index_.empty()) index_.search(search, layer, offset);
  if (((tiles_.roles | values_.roles) & search.roles()) == 0) return;
  const Rect range = cells_near(search.area().moved(-offset));
  if (range.empty()) return;

  const auto scan = [&](const CellStore& store, const BodyTable& table, std::int64_t order) {
    const auto offer = [&](GridPoint at, CellWord word) {
      const BodyTable::Slot& slot = table[word];
      if (!slot.in_cell) return;
      const Vec origin = to_vec(layout_.corner(at)) + offset;
      slot.body.offer_to(search, {{}, nullptr, origin, {at.x, at.y}, order, layer});
    };
    scan_pages(store, range, offer, [&] { return search.done(); });
  };
  if ((tiles_.roles & search.roles()) != 0) {
    std::int64_t order = 0;
    for (const TileLayer& plane : content.planes) {
      scan(Access::data(plane)->cells, *tiles_.table, order++);
    }
  }
  if ((values_.roles & search.roles()) != 0) {
    scan(content.int_values, *values_.table, order_of_int_values);
  }
}

}  // namespace calque::detail::collision

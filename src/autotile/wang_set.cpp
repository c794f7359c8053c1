#include "autotile/wang_set.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "core/tileset_data.hpp"

namespace calque::detail {

namespace {

using SetKind = Tileset::TerrainSet::Kind;

WangMarks marks_of_kind(SetKind kind) {
  if (kind == SetKind::mixed) return ~WangMarks{0};
  return kind == SetKind::corner ? corner_marks : side_marks;
}

/// The marks that a tile has in one set. `colors` gives the colour of each terrain in that set.
WangMarks marks_in_set(const TileInfo& info, const std::map<int, std::size_t>& colors) {
  WangMarks marks = 0;
  for (const std::array<int, 8>& terrains : info.terrains) {
    for (std::size_t direction = 0; direction < 8; ++direction) {
      const auto found = colors.find(terrains[direction]);
      if (found == colors.end()) continue;
      marks = (marks & ~mark_mask(direction)) | (all_marks(found->second) & mark_mask(direction));
    }
  }
  return marks;
}

/// Every way to turn a tile that follows from those allowed.
std::vector<Flip> allowed_flips(Tileset::Transforms allowed, bool quarter_turns) {
  const bool mirrors = allowed.flip_horizontal || allowed.flip_vertical;
  std::vector<Flip> flips;
  for (unsigned bits = 1; bits < 8; ++bits) {
    const auto flip = static_cast<Flip>(bits);
    if (has_flip(flip, Flip::diagonal) && !(allowed.rotate && quarter_turns)) continue;
    const bool is_rotation = std::popcount(bits) == 2;
    const bool by_flips = (allowed.flip_horizontal || !has_flip(flip, Flip::horizontal)) &&
                          (allowed.flip_vertical || !has_flip(flip, Flip::vertical));
    if (allowed.rotate ? is_rotation || mirrors : by_flips) flips.push_back(flip);
  }
  return flips;
}

const Cell& tile_by_weight(const WangSet::Shape& shape, double weight) {
  const auto found = std::ranges::upper_bound(shape.tiles.begin(), shape.tiles.end() - 1, weight,
                                              {}, &std::pair<double, Cell>::first);
  return found->second;
}

}  // namespace

std::size_t mark_under(std::size_t direction, Flip flip) {
  if (has_flip(flip, Flip::vertical)) direction = (12 - direction) % 8;
  if (has_flip(flip, Flip::horizontal)) direction = (8 - direction) % 8;
  return has_flip(flip, Flip::diagonal) ? (14 - direction) % 8 : direction;
}

WangSet::WangSet(const Tileset& tiles, int tileset, int set, bool quarter_turns)
    : tileset_(tileset) {
  const Tileset::TerrainSet& described = tiles.terrain_sets()[static_cast<std::size_t>(set)];
  if (described.terrains.size() > max_colors) {
    fail(ErrorCode::limit, "the terrain set {} has more than the {} terrains that can be painted",
         quote(described.name), max_colors);
  }
  colors_ = described.terrains.size() + 1;
  counted_ = marks_of_kind(described.kind);
  used_at_.resize(colors_);
  std::map<int, std::size_t> color_of;
  for (std::size_t color = 1; color < colors_; ++color)
    color_of[described.terrains[color - 1]] = color;

  std::vector<std::pair<int, double>> weights;
  for (const auto& [id, info] : data_of(tiles).infos) {
    const WangMarks marks = marks_in_set(info, color_of) & counted_;
    if (marks == 0) continue;
    marks_by_id_[id] = marks;
    double weight = info.probability;
    for (std::size_t direction = 0; direction < 8; ++direction) {
      const std::size_t color = color_at(marks, direction);
      used_at_[color] |= direction % 2 == 0 ? side_marks : corner_marks;
      if (color == 0) continue;
      weight *=
          tiles.terrains()[static_cast<std::size_t>(described.terrains[color - 1])].probability;
    }
    if (weight > 0) weights.emplace_back(id, weight);
  }

  for (const auto& [id, weight] : weights) add_tile(Cell(id, Flip::none, tileset), weight);
  const std::size_t untransformed = shapes_.size();
  const std::vector<Flip> flips = allowed_flips(tiles.transforms(), quarter_turns);
  for (const auto& [id, weight] : weights) {
    for (const Flip flip : flips) {
      const Cell cell(id, flip, tileset);
      const auto found = shape_with_.find(marks_of(cell));
      const bool drawn = found != shape_with_.end() && found->second < untransformed;
      if (!drawn || !tiles.transforms().prefer_untransformed) add_tile(cell, weight);
    }
  }
  measure_blends();
}

void WangSet::add_tile(const Cell& cell, double weight) {
  const WangMarks marks = marks_of(cell);
  const auto [found, is_new] = shape_with_.try_emplace(marks, shapes_.size());
  if (is_new) shapes_.push_back({marks, {}});
  auto& tiles = shapes_[found->second].tiles;
  tiles.emplace_back(weight + (is_new ? 0 : tiles.back().first), cell);
}

/// Two colours are one step apart if a tile has both, at its corners or at its sides.
void WangSet::measure_blends() {
  steps_.assign(colors_ * colors_, unreachable);
  for (const auto& [id, marks] : marks_by_id_) {
    for (std::size_t a = 0; a < 8; ++a) {
      for (std::size_t b = a % 2; b < 8; b += 2)
        steps_[color_at(marks, a) * colors_ + color_at(marks, b)] = 1;
    }
  }
  for (std::size_t color = 0; color < colors_; ++color) steps_[color * colors_ + color] = 0;
  for (std::size_t via = 0; via < colors_; ++via) {
    for (std::size_t pair = 0; pair < steps_.size(); ++pair) {
      steps_[pair] =
          std::min(steps_[pair], steps(pair / colors_, via) + steps(via, pair % colors_));
    }
  }
  for (const int count : steps_) {
    if (count < unreachable) longest_blend_ = std::max(longest_blend_, count);
  }
}

WangMarks WangSet::marks_of(const Cell& cell) const {
  const auto found = cell.tileset == tileset_ ? marks_by_id_.find(cell.id) : marks_by_id_.end();
  if (found == marks_by_id_.end()) return 0;
  if (cell.flip == Flip::none) return found->second;
  WangMarks marks = 0;
  for (std::size_t direction = 0; direction < 8; ++direction) {
    marks |=
        all_marks(color_at(found->second, mark_under(direction, cell.flip))) & mark_mask(direction);
  }
  return marks;
}

WangMarks WangSet::brush_marks(std::size_t color) const {
  return color != 0 && used_at_[color] != 0 ? used_at_[color] : counted_;
}

int WangSet::steps_between(WangMarks a, WangMarks b) const {
  int sum = 0;
  for (std::size_t direction = 0; direction < 8; ++direction) {
    sum += steps(color_at(a, direction), color_at(b, direction));
  }
  return sum;
}

/// Among the shapes of the lowest `cost(marks)`, if that is under `below`.
template <class Cost>
std::optional<WangSet::Choice> WangSet::cheapest(Cost cost, int below, double luck) const {
  std::vector<const Shape*> best;
  double weight = 0;
  for (const Shape& shape : shapes_) {
    const int price = cost(shape.marks);
    if (price > below || (price == below && best.empty())) continue;
    if (std::exchange(below, price) != price) {
      best.clear();
      weight = 0;
    }
    best.push_back(&shape);
    weight += shape.tiles.back().first;
  }
  if (best.empty()) return {};
  double left = luck * weight;
  auto shape = best.begin();
  for (; shape + 1 != best.end() && left >= (*shape)->tiles.back().first; ++shape) {
    left -= (*shape)->tiles.back().first;
  }
  return Choice{(*shape)->marks, tile_by_weight(**shape, left)};
}

std::optional<WangSet::Choice> WangSet::best_fit(const WangWish& wish, double luck,
                                                 bool may_erase) const {
  if (const auto exact = shape_with_.find(wish.marks); exact != shape_with_.end()) {
    const Shape& shape = shapes_[exact->second];
    return Choice{shape.marks, tile_by_weight(shape, luck * shape.tiles.back().first)};
  }
  const auto cost = [&](WangMarks marks) {
    return ((marks ^ wish.marks) & wish.required) != 0 ? INT_MAX : steps_between(wish.marks, marks);
  };
  const int erasing = may_erase ? cost(0) : INT_MAX;
  const std::optional<Choice> tile = cheapest(cost, std::min(erasing, unreachable), luck);
  return tile || erasing >= unreachable ? tile : Choice{};
}

std::optional<WangSet::Choice> WangSet::nearest(const WangWish& wish, double luck) const {
  const auto cost = [&](WangMarks marks) {
    int broken = 0;
    for (std::size_t direction = 0; direction < 8; ++direction) {
      if (((marks ^ wish.marks) & wish.required & mark_mask(direction)) != 0) ++broken;
    }
    return broken * 16 * unreachable + steps_between(wish.marks, marks);
  };
  return cheapest(cost, INT_MAX, luck);
}

}  // namespace calque::detail

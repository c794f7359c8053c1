#include "lighting/horizon.hpp"

#include <algorithm>
#include <utility>

namespace calque::detail::lighting {

namespace {

constexpr Ray whole_turn{4, {1, 0}};
/// In 1 / pixels. Lines that are closer than this differ only by rounding.
constexpr double tie = 1e-12;

/// Calls `use(const Sector&)` for a sector, or for its two parts if it spans the start of the turn.
/// Returns whether any call returned true.
template <class Use>
bool in_parts(const Sector& sector, Use use) {
  const bool wraps = sector.first.turn > 2 && sector.last.turn < sector.first.turn - 1;
  if (!wraps) return sector.first.turn < sector.last.turn && use(sector);
  const bool before = sector.first.turn < 4 && use({sector.first, whole_turn, sector.line});
  const bool after = sector.last.turn > 0 && use({Ray{}, sector.last, sector.line});
  return before || after;
}

}  // namespace

void Horizon::clear(double radius) {
  pieces_.clear();
  least_nearness_ = 1 / (4 * radius);
}

void Horizon::append(const Ray& first, const Line& line) {
  if (!pieces_.empty() && pieces_.back().first.turn >= first.turn) {
    pieces_.back().line = line;
  } else if (first.turn < whole_turn.turn) {
    pieces_.push_back({first, line});
  }
}

void Horizon::close() { pieces_.push_back({whole_turn, {}}); }

void Horizon::reset(double radius, int sides) {
  clear(radius);
  const double step = 360.0 / sides;
  for (int i = 0; i <= sides; ++i) {
    append(i == 0 ? Ray{} : Ray::towards(Vec2::from_degrees((i - 0.5) * step)),
           {Vec2::from_degrees(i * step) / radius});
  }
  close();
}

std::size_t Horizon::find(const Ray& ray) const {
  // A binary search that has no branch to mispredict.
  std::size_t first = 0;
  for (std::size_t count = size(); count > 1; count -= count / 2) {
    first += pieces_[first + count / 2].first.turn <= ray.turn ? count / 2 : 0;
  }
  return first;
}

bool Horizon::wins_anywhere(const Sector& sector, double side, std::size_t begin) const {
  Vec2 way = sector.first.way;
  for (std::size_t i = begin;; ++i) {
    const Vec2 lead = (sector.line.normal - pieces_[i].line.normal) * side;
    const bool is_last = pieces_[i + 1].first.turn >= sector.last.turn;
    const Vec2 next_way = is_last ? sector.last.way : pieces_[i + 1].first.way;
    if (std::max(lead.dot(way), lead.dot(next_way)) > tie) return true;
    if (is_last) return false;
    way = next_way;
  }
}

bool Horizon::merge(const Sector& sector, double side) {
  const std::size_t begin = find(sector.first);
  if (!wins_anywhere(sector, side, begin)) return false;
  // Each piece may be split in two, and the sector's ends add one each.
  if (merged_.size() < 2 * pieces_.size() + 2) merged_.resize(4 * pieces_.size() + 2);
  std::size_t end = begin;
  merged_[0] = pieces_[begin];
  std::size_t count = 1;
  const auto add = [&](const Ray& first, const Line& line) {
    if (count > 0 && merged_[count - 1].first.turn >= first.turn) --count;
    if (count == 0 || merged_[count - 1].line != line) merged_[count++] = {first, line};
  };

  for (Ray from = sector.first; from.turn < sector.last.turn; ++end) {
    const Line& old_line = pieces_[end].line;
    const Ray& next = pieces_[end + 1].first;
    const Ray& to = next.turn <= sector.last.turn ? next : sector.last;
    const Vec2 lead = (sector.line.normal - old_line.normal) * side;
    const double lead_from = lead.dot(from.way);
    const double lead_to = lead.dot(to.way);
    if (std::max(lead_from, lead_to) <= tie) {
      add(from, old_line);
    } else if (std::min(lead_from, lead_to) >= -tie) {
      add(from, sector.line);
    } else {
      const Ray crossing =
          Ray::towards(from.way * std::abs(lead_to) + to.way * std::abs(lead_from));
      const auto [before, after] =
          lead_from > 0 ? std::pair(sector.line, old_line) : std::pair(old_line, sector.line);
      add(from, before);
      if (crossing.turn < to.turn) add(crossing.turn > from.turn ? crossing : from, after);
    }
    if (to.turn < next.turn) add(to, old_line);
    from = to;
  }
  replace(begin, end, count);
  return true;
}

void Horizon::replace(std::size_t begin, std::size_t end, std::size_t count) {
  const auto at = [this](std::size_t i) {
    return pieces_.begin() + static_cast<std::ptrdiff_t>(i);
  };
  const std::size_t old_size = pieces_.size();
  if (begin + count > end) {
    pieces_.resize(old_size + begin + count - end);
    std::copy_backward(at(end), at(old_size), pieces_.end());
  } else {
    pieces_.erase(at(begin + count), at(end));
  }
  std::copy_n(merged_.begin(), count, at(begin));
}

bool Horizon::bring_in(const Sector& sector) {
  return in_parts(sector, [this](const Sector& part) { return merge(part, 1); });
}

void Horizon::take_out(const Sector& sector) {
  in_parts(sector, [this](const Sector& part) { return merge(part, -1); });
}

Vec2 Horizon::point_on(const Line& line, const Ray& ray) const {
  // The bound matters only where rounding spoils a line that runs almost along the ray.
  return ray.way / std::max(line.normal.dot(ray.way), least_nearness_);
}

void Horizon::add_corners(Vec2 origin, std::vector<Vec2>& corners) const {
  constexpr double same_place = 1e-8;  // as a squared distance
  for (std::size_t i = 0; i < size(); ++i) {
    const Ray& ray = pieces_[i].first;
    const Vec2 before = point_on(pieces_[(i == 0 ? size() : i) - 1].line, ray);
    const Vec2 after = point_on(pieces_[i].line, ray);
    corners.push_back(origin + before);
    if ((after - before).dot(after - before) > same_place) corners.push_back(origin + after);
  }
}

Fence::Fence(const Horizon& horizon, double slack) {
  std::array<double, posts + 2>& distances = squared_distances_;
  for (std::size_t i = 0; i < horizon.size(); ++i) {
    const auto [first, last, line] = horizon[i];
    const Vec2 from = horizon.point_on(line, first);
    const Vec2 to = horizon.point_on(line, last);
    const double distance = std::sqrt(std::max(from.dot(from), to.dot(to))) + slack;
    for (std::size_t post = post_of(first); post <= post_of(last); ++post) {
      distances[post] = std::max(distances[post], distance * distance);
    }
  }
  for (std::size_t post = 0; post <= posts; ++post) {
    distances[post] = std::max(distances[post], distances[post + 1]);
  }
}

std::span<Edge> Fence::inside(std::span<Edge> edges) const {
  std::size_t count = 0;
  for (const Edge edge : edges) {  // with no branch, which would be mispredicted
    const std::size_t first = post_of(Ray::towards(edge.from));
    const std::size_t last = post_of(Ray::towards(edge.to));
    const Vec2 gap = edge.gap();
    // The two lookups cover four steps. A wider edge, or one that wraps, is kept.
    const double limit =
        std::max(squared_distances_[first], squared_distances_[std::max<std::size_t>(last, 1) - 1]);
    edges[count] = edge;
    count += static_cast<std::size_t>(last - first > 3) |
             static_cast<std::size_t>(gap.dot(gap) <= limit);
  }
  return edges.first(count);
}

}  // namespace calque::detail::lighting

#include "collision/piece.hpp"

#include <cmath>

#include "core/outline.hpp"

namespace calque::detail::collision {

namespace {

/// A position between steps, in 1/128 of a step. It is even if it is an exact multiple of 1/64,
/// and otherwise the odd number between two such, so comparing it with one is exact.
using Fine = std::int64_t;
constexpr int fine_bits = 7;
constexpr Fine fine_step = 1 << fine_bits;
/// A slanted side may reach this far into a box and still only touch it, as in `Shape::overlaps`.
constexpr Fine fine_touch = 2;

constexpr Steps round_down(Fine value) { return value >> fine_bits; }
constexpr Steps round_up(Fine value) { return -round_down(-value); }

struct Quotient {
  Steps whole = 0;
  Steps remainder = 0;
};

/// length * part / total, where 0 <= part <= total and 0 <= length. The product may pass 64 bits.
Quotient share_of(Steps length, Steps part, Steps total) {
  if ((length | part) >> 31 == 0) return {length * part / total, length * part % total};
  Quotient result;
  for (int position = 62; position >= 0; --position) {
    result.whole *= 2;
    result.remainder = result.remainder * 2 + (length >> position & 1) * part;
    for (; result.remainder >= total; result.remainder -= total) ++result.whole;
  }
  return result;
}

/// The x of a line at a height between its ends. `from` is above `to`.
Fine x_at(Vec from, Vec to, Steps y) {
  const Steps run = to.x - from.x;
  const Quotient share = share_of(std::abs(run) * (fine_step / 2), y - from.y, to.y - from.y);
  const Fine part = share.whole * 2 + (share.remainder != 0 ? 1 : 0);
  return from.x * fine_step + (run < 0 ? -part : part);
}

/// The range in x of the part of a side that lies strictly between a box's top and bottom.
struct Span {
  Fine low = 0;
  Fine high = 0;
};

std::optional<Span> span_beside(Vec from, Vec to, const Bounds& box) {
  if (to.y < from.y) std::swap(from, to);
  if (to.y <= box.low.y || from.y >= box.high.y) return {};
  const Fine a = from.y >= box.low.y ? from.x * fine_step : x_at(from, to, box.low.y);
  const Fine b = to.y <= box.high.y ? to.x * fine_step : x_at(from, to, box.high.y);
  return Span{std::min(a, b), std::max(a, b)};
}

bool runs_through(const Span& span, const Bounds& box) {
  return span.high > box.low.x * fine_step + fine_touch &&
         span.low < box.high.x * fine_step - fine_touch;
}

/// Whether a polygon holds the centre of a box, by the even-odd rule.
bool holds_centre(const Placed& placed, const Bounds& box) {
  const Vec centre = box.low + box.high;  // everything is doubled, to keep it whole
  bool inside = false;
  placed.for_each_side([&](Vec from, Vec to) {
    if (to.y < from.y) std::swap(from, to);
    if (from.y * 2 > centre.y || to.y * 2 <= centre.y) return;
    if (centre.x * fine_step < x_at(from + from, to + to, centre.y)) inside = !inside;
  });
  return inside;
}

/// `first` is the end that a box moving right comes to first.
int corner_that_meets(Vec first, Vec last, const Bounds& box) {
  if (first.x == last.x) return 0;
  if (first.y >= box.high.y) return 1;
  return first.y <= box.low.y ? -1 : 0;
}

}  // namespace

Piece make_piece(Collider collider, Role role) {
  const Shape& shape = collider.shape;
  Piece piece{.role = role};
  const std::vector<Point> corners = shape.outline();
  const Box around = box_around(corners);
  piece.bounds = {to_vec(around.position()), to_vec({around.right(), around.bottom()})};

  if (shape.points.empty() && shape.box.width == 0 && shape.box.height == 0) {
    piece.form = Piece::Form::dot;
    piece.bounds = to_bounds(shape.box);
  } else if (shape.kind != ShapeKind::rectangle || shape.rotation != 0) {
    piece.form = shape.kind == ShapeKind::polyline ? Piece::Form::line : Piece::Form::polygon;
  }
  if (piece.form != Piece::Form::rectangle) {
    for (const Point corner : corners) piece.outline.push_back(to_vec(corner));
    // A line of one point is that point: a side from it to itself.
    if (corners.size() == 1) piece.outline.push_back(piece.outline[0]);
  }
  collider.one_way = role == Role::one_way;
  piece.collider = std::move(collider);
  return piece;
}

Collider describe(const Placed& placed) {
  Collider collider = placed.piece->collider;
  collider.layer = placed.layer;
  if (collider.cell) {
    collider.cell = GridPoint{static_cast<int>(placed.cell.x), static_cast<int>(placed.cell.y)};
  }
  Box& box = collider.shape.box;
  if (placed.layer < 0) {  // an edge of the map, whose size depends on the map's
    const Point size = to_point(placed.bounds.size());
    box = {0, 0, size.x, size.y};
  }
  box = box.moved(to_point(placed.origin));
  return collider;
}

bool overlaps(const Placed& placed, const Bounds& box) {
  if (!placed.bounds.overlaps(box)) return false;
  const Piece::Form form = placed.piece->form;
  if (form == Piece::Form::rectangle || form == Piece::Form::dot) return true;
  bool crossed = false;
  placed.for_each_side([&](Vec from, Vec to) {
    if (crossed) return;
    const auto span = span_beside(from, to, box);
    crossed = span && runs_through(*span, box);
  });
  return crossed || (form == Piece::Form::polygon && holds_centre(placed, box));
}

Grade Touch::grade(Direction direction) const {
  if (corner == 0) return direction.vertical ? 0 : grade_of_wall;
  Steps run = last.x - first.x;
  Steps rise = std::abs(last.y - first.y);
  if (direction.vertical) std::swap(run, rise);
  for (; rise >= grade_of_wall / grade_of_45_degrees; rise /= 2) run /= 2;
  return run > 0 ? rise * grade_of_45_degrees / run : grade_of_wall;
}

Point Touch::normal(Direction direction) const {
  if (corner == 0) return to_point(direction.times(-pixel));
  const Direction across{!direction.vertical, corner};
  return unit(direction.times(-std::abs(last.y - first.y)) + across.times(first.x - last.x));
}

Steps Touch::room_for(const Bounds& box, Direction direction, Steps ahead) const {
  const Bounds seen = direction.view(box);
  const Fine y =
      x_at({first.y, first.x}, {last.y, last.x}, std::clamp(seen.high.x + ahead, first.x, last.x));
  return std::max<Steps>(corner > 0 ? seen.high.y - round_down(y) : round_up(y) - seen.low.y, 0);
}

std::optional<Touch> touch_outline(const Placed& placed, const Bounds& box, Direction direction,
                                   bool crossed_sides_count) {
  const Bounds seen = direction.view(box);
  const Fine front = seen.high.x * fine_step;
  std::optional<Touch> nearest;
  placed.for_each_side([&](Vec from, Vec to) {
    Vec first = direction.view(from);
    Vec last = direction.view(to);
    if (last.x < first.x) std::swap(first, last);
    if (last.x < seen.high.x) return;
    const auto span = span_beside(first, last, seen);
    if (!span || span->high <= front - fine_step / 2) return;
    if (span->low < front - fine_touch && !crossed_sides_count) return;
    const Touch touch{std::max<Steps>(round_down(span->low - front), 0),
                      corner_that_meets(first, last, seen), first, last};
    if (!nearest || precedes(touch, *nearest, direction)) nearest = touch;
  });
  return nearest;
}

Steps distance_out(const Placed& placed, const Bounds& box, Direction direction) {
  const Bounds seen = direction.view(box);
  const Steps past_bounds = direction.view(placed.bounds).high.x - seen.low.x;
  const Fine back = seen.low.x * fine_step;
  Steps past_crossed = 0;
  Steps past_next = past_bounds;  // for a box that is wholly inside
  placed.for_each_side([&](Vec from, Vec to) {
    const auto span = span_beside(direction.view(from), direction.view(to), seen);
    if (!span || span->high <= back) return;
    const Steps past = round_up(span->high - back);
    past_next = std::min(past_next, past);
    if (span->low < seen.high.x * fine_step) past_crossed = std::max(past_crossed, past);
  });
  return std::max<Steps>(past_crossed > 0 ? past_crossed : past_next, 1);
}

Point unit(Vec vec) {
  const auto x = static_cast<double>(vec.x);
  const auto y = static_cast<double>(vec.y);
  const double length = std::sqrt(x * x + y * y);
  return {x / length, y / length};
}

}  // namespace calque::detail::collision

// Rays and boxes sent along a straight line. Times are quotients of whole numbers, which doubles
// hold exactly for a cast and a side up to 2^17 px long, so platforms agree on these too.
#include <cmath>

#include "collision/solids.hpp"
#include "core/coord_limits.hpp"

namespace calque {

using namespace detail;
using namespace detail::collision;

namespace {

double as_double(Steps steps) { return static_cast<double>(steps); }
double dot(Vec a, Vec b) {
  return as_double(a.x) * as_double(b.x) + as_double(a.y) * as_double(b.y);
}

/// When a cast overlaps one convex thing, from 0 at its start to 1 at its end.
struct Overlap {
  double begin = -HUGE_VAL;
  double end = HUGE_VAL;
  Vec normal{};            ///< Of the face that it enters by, of any length.
  bool at_corner = false;  ///< Whether it enters by two faces at once, or leaves as it enters.

  /// Narrows it to the time for which `axis` times the movement lies between `low` and `high`.
  void narrow(Vec axis, Vec by, double low, double high, bool is_ray) {
    const double speed = dot(axis, by);
    if (speed == 0) {
      // As a box does, a shape holds its top and left edges, so no ray slips between two cells.
      if (high <= 0 || low > 0 || (low == 0 && !is_ray)) end = -HUGE_VAL;
      return;
    }
    const double enters = (speed > 0 ? low : high) / speed;
    end = std::min(end, (speed > 0 ? high : low) / speed);
    if (enters == begin) at_corner = true;
    if (enters <= begin) return;
    begin = enters;
    normal = speed > 0 ? -axis : axis;
    at_corner = false;
  }

  /// On a seam between two shapes, the one that is met face on gives the right normal.
  bool precedes(const Overlap& other) const {
    return begin != other.begin ? begin < other.begin : other.at_corner && !at_corner;
  }
};

class Caster {
 public:
  /// A ray is a box of no size.
  Caster(const MapData& map, const Bounds& box, Vec by, const CollisionOptions& options)
      : surroundings_(map, options, options.drop_through ? bit(Role::solid) : blocking),
        box_(box),
        by_(by),
        is_ray_(box.size() == Vec{}) {}

  /// `box` is what the game cast, which the Hit gives back moved.
  std::optional<Map::Hit> cast(const Box& box) {
    if (by_ == Vec{}) return {};
    search_along_line();
    if (!nearest_) return {};
    const double time = nearest_->begin;
    Map::Hit hit{
        .collider = describe(nearest_piece_), .normal = unit(nearest_->normal), .fraction = time};
    hit.box = box.moved(to_point(is_ray_ ? after(time) : free_place_before(time)));
    hit.point = hit.box.position();
    return hit;
  }

 private:
  /// The movement up to a time, rounded towards the start.
  Vec after(double time) const {
    constexpr double rounding = 0x1p-10;  // of the division that gave the time
    const auto part = [&](Steps whole) {
      const auto length = static_cast<Steps>(std::abs(as_double(whole)) * time + rounding);
      return whole < 0 ? -length : length;
    };
    return {part(by_.x), part(by_.y)};
  }

  double length() const { return as_double(std::max(std::abs(by_.x), std::abs(by_.y))); }

  /// Searches stretch by stretch, in longer ones where there is little, until something is hit.
  void search_along_line() {
    constexpr std::size_t little = 8;
    const double shortest = std::max(32 * as_double(pixel) / length(), 0x1p-16);
    double stretch = shortest;
    for (double from = 0; from < 1 && !(nearest_ && nearest_->begin < from);) {
      const double to = std::min(from + stretch, 1.0);
      const Bounds area = box_.moved(after(from)).joined(box_.moved(after(to))).grown(2);
      if (stretch > shortest && !surroundings_.has_at_most(little, area)) {
        stretch /= 2;
        continue;
      }
      const std::span<const Placed> found = surroundings_.around(area);
      for (const Placed& placed : found) consider(placed);
      if (found.size() <= little / 2) stretch *= 2;
      from = to;
    }
  }

  /// Rounding can take a box off its line and into a slope, so it backs away until it is free.
  Vec free_place_before(double time) {
    double back = 1;
    while (time > 0) {
      const Bounds box = box_.moved(after(time));
      const auto blocks = [&](const Placed& placed) {
        const bool counts =
            placed.piece->role == Role::solid || placed.piece == nearest_piece_.piece;
        return counts && overlaps(placed, box) && !overlaps(placed, box_);
      };
      if (std::ranges::none_of(surroundings_.around(box), blocks)) return after(time);
      time -= back / length();
      back *= 2;
    }
    return {};
  }

  void narrow_to_bounds(Overlap& overlap, const Bounds& bounds) const {
    const Vec low = bounds.low - box_.high;
    const Vec high = bounds.high - box_.low;
    overlap.narrow({0, 1}, by_, as_double(low.y), as_double(high.y), is_ray_);
    overlap.narrow({1, 0}, by_, as_double(low.x), as_double(high.x), is_ray_);
  }

  Overlap with_side(Vec from, Vec to) const {
    Overlap overlap;
    const Vec axis{from.y - to.y, to.x - from.x};
    if (axis.x != 0 && axis.y != 0) {
      const double line = dot(axis, from - box_.low);
      const double across = dot(axis, {box_.size().x, 0});
      const double down = dot(axis, {0, box_.size().y});
      overlap.narrow(axis, by_, line - std::max(across, 0.0) - std::max(down, 0.0),
                     line - std::min(across, 0.0) - std::min(down, 0.0), false);
    }
    narrow_to_bounds(overlap, Bounds{from, from}.joined({to, to}));
    return overlap;
  }

  /// Whether an overlap begins on the way. A box may start a rounding error inside a slope.
  bool is_hit(const Overlap& overlap) const {
    if (overlap.begin >= 1) return false;
    if (is_ray_) return overlap.begin >= 0 && overlap.begin <= overlap.end;
    return overlap.begin < overlap.end && overlap.end > -overlap.begin;
  }

  /// Whether a polygon holds the point of a ray that is a hair past its start.
  bool holds_ray_start(const Placed& placed) const {
    const double x = as_double(by_.x) / length() * 0x1p-8;
    const double y = as_double(by_.y) / length() * 0x1p-8;
    bool inside = false;
    placed.for_each_side([&](Vec from, Vec to) {
      const Vec a = from - box_.low;
      const Vec side = to - from;
      if ((as_double(a.y) > y) == (as_double(a.y + side.y) > y)) return;
      const double along = (y - as_double(a.y)) / as_double(side.y);
      if (x < as_double(a.x) + along * as_double(side.x)) inside = !inside;
    });
    return inside;
  }

  std::optional<Overlap> with_outline(const Placed& placed) const {
    // A ray that starts on a polygon's side hits it only if it goes in.
    const bool goes_in =
        is_ray_ && placed.piece->form == Piece::Form::polygon && holds_ray_start(placed);
    std::optional<Overlap> first;
    placed.for_each_side([&](Vec from, Vec to) {
      const Overlap overlap = with_side(from, to);
      if (!is_hit(overlap) || (is_ray_ && goes_in != (overlap.begin == 0))) return;
      if (!first || overlap.precedes(*first)) first = overlap;
    });
    return goes_in && !first ? from_inside(placed) : first;
  }

  /// A ray that starts inside a piece meets no surface, so the normal points back along it.
  std::optional<Overlap> from_inside(const Placed& placed) const {
    if (placed.piece->role == Role::one_way) return {};
    return Overlap{.begin = 0, .normal = -by_, .at_corner = true};
  }

  void consider(const Placed& placed) {
    Overlap bounds;
    narrow_to_bounds(bounds, placed.bounds);
    if (bounds.end < std::max(bounds.begin, 0.0)) return;
    std::optional<Overlap> hit;
    if (placed.piece->form != Piece::Form::rectangle) {
      hit = with_outline(placed);
    } else if (is_ray_ && bounds.begin < 0 && bounds.end > 0) {
      hit = from_inside(placed);
    } else if (is_hit(bounds) && bounds.end > 0) {
      hit = bounds;
      hit->at_corner |= bounds.begin == bounds.end;
    }
    if (!hit) return;
    hit->begin = std::max(hit->begin, 0.0);
    if (nearest_ && !hit->precedes(*nearest_)) return;
    if (placed.piece->role == Role::one_way && hit->normal.y >= 0) return;
    if (!is_ray_ && overlaps(placed, box_)) return;
    nearest_ = hit;
    nearest_piece_ = placed;
  }

  Surroundings surroundings_;
  Bounds box_;
  Vec by_;
  bool is_ray_;
  std::optional<Overlap> nearest_;
  Placed nearest_piece_{};
};

}  // namespace

std::optional<Map::Hit> Map::cast_ray(Point from, Point by, const CollisionOptions& options) const {
  require_within(by, world_bits, "a ray's length");
  return Caster(*data_, {to_vec(from), to_vec(from)}, to_vec(by), options)
      .cast({from.x, from.y, 0, 0});
}

std::optional<Map::Hit> Map::cast_box(const Box& box, Point by,
                                      const CollisionOptions& options) const {
  require_extent({box.width, box.height}, "a moving box's size");
  require_within(by, world_bits, "a box's movement");
  return Caster(*data_, to_bounds(box), to_vec(by), options).cast(box);
}

}  // namespace calque

#include "collision/body_index.hpp"

namespace calque::detail::collision {

namespace {

/// A square's side is 2 to this power, in steps: 64 px, 256 px, 1024 px and so on.
int square_bits(std::size_t level) { return 14 + 2 * static_cast<int>(level); }

}  // namespace

Body::Body(Pieces made) {
  if (made.empty()) return;
  bounds = made[0].bounds;
  for (const Piece& piece : made) {
    bounds = bounds.joined(piece.bounds);
    roles |= bit(piece.role);
  }
  pieces = std::make_shared<const Pieces>(std::move(made));
}

BodyIndex::Ticket BodyIndex::add(const Body& body, Vec origin, Vec cell, std::int64_t order) {
  const Bounds bounds = body.bounds.moved(origin);
  std::size_t level = 0;
  while (std::max(bounds.size().x, bounds.size().y) >> square_bits(level) != 0) ++level;
  const int bits = square_bits(level);
  const Ticket ticket{level, {bounds.low.y >> bits, bounds.low.x >> bits, next_serial_++}};
  levels_.resize(std::max(levels_.size(), level + 1));
  levels_[level][ticket.key] = {body, origin, cell, order};
  ++count_;
  return ticket;
}

void BodyIndex::remove(const Ticket& ticket) {
  levels_[ticket.level].erase(ticket.key);
  --count_;
}

void BodyIndex::search(Search& search, int layer, Vec offset) const {
  const Bounds area = search.area().moved(-offset);
  const auto offer = [&](const auto& entry) {
    const Item& item = entry.value;
    if (search.done() || !item.body.bounds.moved(item.origin).overlaps(area)) return;
    item.body.offer_to(search, {{}, nullptr, item.origin + offset, item.cell, item.order, layer});
  };
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    // A body reaches at most into the next square, so the search starts one square early.
    const int bits = square_bits(level);
    levels_[level].scan_area({(area.low.y >> bits) - 1, (area.low.x >> bits) - 1, 0},
                             {area.high.y >> bits, area.high.x >> bits, 0}, offer);
  }
}

}  // namespace calque::detail::collision

#pragma once

#include <array>
#include <span>
#include <vector>

#include "collision/piece.hpp"

namespace calque::detail::collision {

/// A search for the pieces whose bounds overlap an area, and what it has found. The first few
/// results take no allocation.
class Search {
 public:
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  explicit Search(Roles wanted) : roles_(wanted) {}

  /// Forgets what was found. The search may stop once it has found `enough`.
  void restart(const Bounds& area, std::size_t enough = no_limit) {
    area_ = area;
    enough_ = enough;
    count_ = 0;
    many_.clear();
  }
  const Bounds& area() const { return area_; }
  Roles roles() const { return roles_; }
  bool done() const { return count_ >= enough_; }

  /// Keeps a piece if it is wanted.
  void offer(const Placed& placed) {
    if ((bit(placed.piece->role) & roles_) == 0 || !placed.bounds.overlaps(area_)) return;
    if (count_ < few_.size()) {
      few_[count_] = placed;
    } else {
      if (many_.empty()) many_.assign(few_.begin(), few_.end());
      many_.push_back(placed);
    }
    ++count_;
  }

  /// Drops the results for which `unwanted(const Placed&)` is true.
  template <class Test>
  void drop_if(Test unwanted) {
    const std::span<Placed> all = found();
    count_ -= std::ranges::remove_if(all, unwanted).size();
    if (!many_.empty()) many_.resize(count_);
  }

  std::span<Placed> found() { return {many_.empty() ? few_.data() : many_.data(), count_}; }

 private:
  Roles roles_;
  Bounds area_{};
  std::size_t enough_ = no_limit;
  std::size_t count_ = 0;
  std::array<Placed, 32> few_;
  std::vector<Placed> many_;
};

}  // namespace calque::detail::collision

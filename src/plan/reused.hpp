#pragma once

#include <cstddef>
#include <vector>

namespace calque::detail {

/// A list that is filled anew for every frame, and stops allocating once frames are alike.
template <class Item>
class Reused : public std::vector<Item> {
 public:
  /// Call once it is filled. If it had to grow, it grows again now, to leave room for a busier
  /// frame.
  void settle() {
    if (this->capacity() != settled_capacity_) this->reserve(2 * this->size() + 64);
    settled_capacity_ = this->capacity();
  }

 private:
  std::size_t settled_capacity_ = 0;
};

}  // namespace calque::detail

#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <unordered_map>
#include <vector>

namespace calque::detail {

/// A least-recently-used cache whose capacity follows what a game really uses.
///
/// A game asks for the same things in every frame, so a fixed capacity that is one entry too small
/// would miss every time, and a generous one would fill with strings that were shown once. This
/// cache notes when each evicted key was last used. If such a key comes back, and every entry has
/// been used since then, they are all in use and the cache grows. At its largest it turns the key
/// away instead, so that the entries it has keep hitting. Keys never seen before shrink it again.
template <class Key, class Value, class Hash = std::hash<Key>>
class AdaptiveCache {
 public:
  /// The capacity stays between these two, in the unit of `insert`'s cost.
  AdaptiveCache(std::size_t min_capacity, std::size_t max_capacity)
      : min_capacity_(min_capacity), max_capacity_(max_capacity), capacity_(min_capacity) {}

  /// Null if absent. Valid until the next `insert`.
  const Value* find(const Key& key) {
    ++clock_;
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    found->second->last_use = clock_;
    return &found->second->value;
  }

  /// Offers a value after `find` has missed it. The cache may decline.
  void insert(const Key& key, Value value, std::size_t cost) {
    if (cost > max_capacity_ || index_.contains(key)) return;
    if (const std::uint64_t previous_use = last_use_of_absent(key); previous_use != 0) {
      evict_for(cost, previous_use);
      if (total_cost_ + cost > max_capacity_) return note_absent(key, clock_);
      capacity_ = std::max(capacity_, total_cost_ + cost);
    } else {
      capacity_ -= std::min(capacity_ - min_capacity_, cost / shrink_divisor);
      evict_for(cost, clock_ + 1);
    }
    const auto slot = index_.emplace(key, entries_.end()).first;
    slot->second =
        entries_.insert(entries_.begin(), {&slot->first, std::move(value), cost, clock_});
    total_cost_ += cost;
  }

  std::size_t total_cost() const { return total_cost_; }

 private:
  /// A new key takes this fraction of its cost off the capacity.
  static constexpr std::size_t shrink_divisor = 8;
  static constexpr std::size_t absent_slots = 1 << 16;

  struct Entry {
    const Key* key;  ///< In `index_`.
    Value value;
    std::size_t cost;
    std::uint64_t last_use;
  };
  struct Absent {
    std::size_t hash = 0;
    std::uint64_t last_use = 0;
  };

  /// Makes room for `cost`, as far as entries that were last used before this time allow.
  void evict_for(std::size_t cost, std::uint64_t used_before) {
    while (total_cost_ + cost > capacity_ && !entries_.empty() &&
           entries_.back().last_use < used_before) {
      const Entry& oldest = entries_.back();
      note_absent(*oldest.key, oldest.last_use);
      total_cost_ -= oldest.cost;
      index_.erase(index_.find(*oldest.key));
      entries_.pop_back();
    }
  }

  void note_absent(const Key& key, std::uint64_t last_use) {
    absent_.resize(absent_slots);
    const std::size_t hash = Hash()(key);
    absent_[hash % absent_slots] = {hash, last_use};
  }

  /// 0 if the key is new, or another has taken its slot.
  std::uint64_t last_use_of_absent(const Key& key) const {
    if (absent_.empty()) return 0;
    const std::size_t hash = Hash()(key);
    const Absent& absent = absent_[hash % absent_slots];
    return absent.hash == hash ? absent.last_use : 0;
  }

  std::size_t min_capacity_;
  std::size_t max_capacity_;
  std::size_t capacity_;
  std::size_t total_cost_ = 0;
  std::uint64_t clock_ = 0;   ///< Counts the calls of `find`.
  std::list<Entry> entries_;  ///< The most recently used first.
  std::unordered_map<Key, typename std::list<Entry>::iterator, Hash> index_;
  std::vector<Absent> absent_;  ///< By hash. Empty until something is evicted.
};

}  // namespace calque::detail

#pragma once

#include <algorithm>
#include <calque/detail/shared.hpp>
#include <optional>
#include <vector>

namespace calque::detail {

struct NoCache {
  void forget() {}
};

/// A sorted map in copy-on-write pages. An edit moves the entries of one page, and the first edit
/// after a copy also copies that page and the list of pages, never the whole map.
///
/// Each page has a `Cache` for what is derived from its entries, which is told of every edit.
template <class Key, class Value, class Cache = NoCache>
class PagedMap {
 public:
  struct Entry {
    Key key;
    Value value;
  };
  struct Page : Counted {
    std::vector<Entry> entries;  ///< Never empty.
    Cache cache;
  };
  static constexpr std::size_t page_size = 256;

  bool empty() const { return pages_.empty(); }

  /// Null if the key is absent.
  const Value* find(const Key& key) const {
    if (empty()) return nullptr;
    const std::vector<Entry>& entries = pages_[page_for(key)].page->entries;
    const auto found = position(entries, key);
    return holds(entries, found, key) ? &found->value : nullptr;
  }

  /// Adds the key if it is absent. The result is valid until the next edit.
  Value& operator[](const Key& key) {
    std::vector<Entry>& entries = edit(page_with_room(key));
    const auto found = position(entries, key);
    return (holds(entries, found, key) ? found : entries.insert(found, {key, {}}))->value;
  }

  void erase(const Key& key) {
    if (find(key) == nullptr) return;
    const std::size_t page = page_for(key);
    std::vector<Entry>& entries = edit(page);
    entries.erase(position(entries, key));
    if (entries.empty()) {
      pages_.erase(slot(page));
    } else if (page > 0 && entries.size() + pages_[page - 1].page->entries.size() < page_size / 2) {
      std::vector<Entry>& before = edit(page - 1);
      before.insert(before.end(), entries.begin(), entries.end());
      pages_.erase(slot(page));
    }
  }

  void forget_caches() {
    for (std::size_t page = 0; page < pages_.size(); ++page) edit(page);
  }

  /// Calls `visit(const Page&)` for each page, in order.
  template <class Visit>
  void for_each_page(Visit visit) const {
    for (const Slot& one : pages_) visit(*one.page);
  }

  /// Calls `visit(const Entry&)` for each entry from `from` on, while it returns true.
  template <class Visit>
  void scan(const Key& from, Visit visit) const {
    if (empty()) return;
    for (std::size_t page = page_for(from); page < pages_.size(); ++page) {
      const std::vector<Entry>& entries = pages_[page].page->entries;
      if (!std::all_of(position(entries, from), entries.end(), visit)) return;
    }
  }

  /// For keys that start with a row and a column: calls `visit(const Entry&)` for those in a range
  /// of both, ends included. Rows that hold nothing cost nothing.
  template <class Visit>
  void scan_area(Key low, const Key& high, Visit visit) const {
    for (std::optional row = low[0]; row && *row <= high[0];) {
      low[0] = *std::exchange(row, std::nullopt);
      scan(low, [&](const Entry& entry) {
        if (entry.key[0] != low[0]) {
          row = entry.key[0];
        } else if (entry.key[1] > high[1]) {
          row = low[0] + 1;
        } else {
          visit(entry);
        }
        return !row;
      });
    }
  }

 private:
  struct Slot {
    Key start;  ///< The lowest key that belongs in this page, unless it is the first page.
    Shared<Page> page;
  };

  static auto position(auto& entries, const Key& key) {
    return std::ranges::lower_bound(entries, key, {}, &Entry::key);
  }
  /// Whether the key is at the place that `position` gave for it.
  static bool holds(const auto& entries, auto found, const Key& key) {
    return found != entries.end() && !(key < found->key);
  }
  auto slot(std::size_t page) { return pages_.begin() + static_cast<std::ptrdiff_t>(page); }

  std::size_t page_for(const Key& key) const {
    const auto after =
        std::ranges::upper_bound(pages_.begin() + 1, pages_.end(), key, {}, &Slot::start);
    return static_cast<std::size_t>(after - pages_.begin()) - 1;
  }

  std::vector<Entry>& edit(std::size_t page) {
    Page& own = pages_[page].page.edit();
    own.cache.forget();
    return own.entries;
  }

  /// Splits the key's page if it is full. Keys that come in order leave full pages behind them.
  std::size_t page_with_room(const Key& key) {
    if (empty()) pages_.push_back({key, Shared<Page>::make()});
    const std::size_t page = page_for(key);
    if (pages_[page].page->entries.size() < page_size || find(key) != nullptr) return page;

    Slot next{key, Shared<Page>::make()};
    if (page + 1 < pages_.size() || key < pages_[page].page->entries.back().key) {
      std::vector<Entry>& entries = edit(page);
      const auto middle = entries.begin() + page_size / 2;
      next.start = middle->key;
      next.page.edit().entries.assign(middle, entries.end());
      entries.erase(middle, entries.end());
    }
    pages_.insert(slot(page + 1), next);
    return page_for(key);
  }

  std::vector<Slot> pages_;
};

}  // namespace calque::detail

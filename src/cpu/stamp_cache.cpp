#include "cpu/stamp_cache.hpp"

#include <algorithm>

namespace calque::detail {

namespace {

Rect find_ink(const Pixel* pixels, Size size) {
  Rect ink;
  for (int y = 0; y < size.height; ++y, pixels += size.width) {
    int left = 0;
    int right = size.width;
    while (left < right && pixels[left] == 0) ++left;
    while (left < right && pixels[right - 1] == 0) --right;
    ink = unite(ink, Rect{left, y, right - left, 1});
  }
  if (ink.empty()) return {};
  // Kernels are quickest on whole vectors, so give back the columns that cost nothing.
  ink.width = std::min((ink.width + 7) / 8 * 8, size.width);
  ink.x = std::min(ink.x, size.width - ink.width);
  return ink;
}

}  // namespace

StampCache::StampCache(const Kernels& kernels, Sampler& sampler)
    : kernels_(kernels),
      sampler_(sampler),
      slots_(2 * stamp_capacity),
      // Not initialised: the system backs only the pages that stamps come to use.
      pixels_(new(std::align_val_t{64}) Pixel[pixel_capacity]) {
  entries_.reserve(stamp_capacity);
}

void StampCache::clear() {
  std::ranges::fill(slots_, 0);
  entries_.clear();
  used_ = 0;
  ++generation_;
}

Stamp& StampCache::add(const Key& key, std::uint16_t& slot, Stamp stamp) {
  entries_.push_back({key, stamp});
  slot = static_cast<std::uint16_t>(entries_.size());
  return entries_.back().stamp;
}

void StampCache::add_silhouette(Stamp& stamp, Size size) {
  const Rows rows{pixels() + offset_of(stamp.ref), size.width};
  stamp.silhouette =
      static_cast<std::uint32_t>(used_ + Silhouette::trace(rows, size, pixels_.get() + used_));
  used_ += Silhouette::footprint(size);
}

Stamp StampCache::make_stamp(const Quad& quad, Filter filter) {
  const Size size = quad.dest.size();
  const TargetRows rows{pixels_.get() + used_, size.width};
  sampler_.sample(quad, filter, quad.dest, [&](const Pixel* row, const Rect& where) {
    kernels_.blit(rows.from(0, where.y - quad.dest.y), {row}, where.size(), Coverage::opaque);
  });
  const Coverage coverage = kernels_.classify({rows.pixels, rows.stride}, size);
  if (coverage == Coverage::empty) return {};

  const Stamp stamp{
      static_cast<StampRef>(used_) | static_cast<StampRef>(coverage), 0,
      SmallRect::from(coverage == Coverage::opaque ? whole(size) : find_ink(rows.pixels, size))};
  used_ += footprint(size);
  return stamp;
}

Stamp StampCache::find(const Quad& quad, Filter filter, bool with_silhouette) {
  const Key key = key_for(quad, quad.dest.size(), quad.tint, quad.flip, filter);
  std::uint16_t& slot = slot_for(key);
  Stamp& stamp = slot != 0 ? entries_[slot - 1U].stamp : add(key, slot, make_stamp(quad, filter));
  if (with_silhouette && stamp.silhouette == 0 && stamp.ref != 0) {
    add_silhouette(stamp, quad.dest.size());
  }
  return stamp;
}

Coverage StampCache::source_coverage(const Quad& quad) {
  make_room(1, {});
  const Key key = key_for(quad, {}, 0, Flip::none, Filter::nearest);
  std::uint16_t& slot = slot_for(key);
  if (slot == 0) {
    const Rect source = quad.source.rect();
    const Rows image{quad.image->pixels.data(), quad.image->size.width};
    const Coverage coverage = kernels_.classify(image.from(source.x, source.y), source.size());
    add(key, slot, {static_cast<StampRef>(coverage), 0, {}});
  }
  return coverage_of(entries_[slot - 1U].stamp.ref);
}

}  // namespace calque::detail

#include "cpu/stamp_cache.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/hash.hpp"

namespace calque::detail {

namespace {

/// Kernels may read this many pixels past the last stamp.
constexpr std::size_t read_past_end = 32;

/// Whether a quad that is drawn only once or twice a frame is as well drawn from its image. A copy
/// would only take up room.
bool needs_no_copy(const Quad& quad) {
  constexpr int least_pixels = 48 * 48;  // smaller ones gain from being packed
  return quad.dest.size() == quad.texels() && quad.flip == Flip::none &&
         !Brush{quad.tint, quad.flash}.recolors() &&
         quad.dest.width * quad.dest.height >= least_pixels;
}

Rect find_ink(Rows rows, Size size) {
  int left = size.width;
  int right = 0;
  int top = size.height;
  int bottom = 0;
  for (int y = 0; y < size.height; ++y) {
    const Pixel* pixels = rows.row(y);
    int first = 0;
    while (first < size.width && pixels[first] == 0) ++first;
    if (first == size.width) continue;
    int end = size.width;
    while (end > right && pixels[end - 1] == 0) --end;
    left = std::min(left, first);
    right = end;
    top = std::min(top, y);
    bottom = y + 1;
  }
  // Kernels are quickest on whole vectors, so give back the columns that cost nothing.
  constexpr int vector = 8;
  const int width = std::min((right - left + vector - 1) / vector * vector, size.width);
  return {std::min(left, size.width - width), top, width, bottom - top};
}

}  // namespace

StampCache::Key::Key(const Quad& quad, Filter filter, bool in_image)
    : image(quad.image->serial),
      source(quad.source),
      tint(quad.tint),
      flash(quad.flash),
      width(static_cast<std::uint16_t>(quad.dest.width)),
      height(static_cast<std::uint16_t>(quad.dest.height)),
      flip(quad.flip),
      filter(filter),
      in_image(in_image) {}

std::uint64_t StampCache::Key::hash() const {
  return hash_of(image << 32 | static_cast<unsigned>(flip) << 24 | unsigned{width} << 12 | height,
                 std::bit_cast<std::uint64_t>(source), std::uint64_t{tint} << 32 | flash);
}

StampCache::StampCache(const Kernels& kernels, DirectPainter& painter)
    : kernels_(kernels), painter_(painter) {
  grow_to(least_capacity);
}

// Finding and making stamps.

Stamp StampCache::find(const Quad& quad, Filter filter) {
  const Key key(quad, filter, false);
  return entry_for(key, slot_for(key, key.hash()), quad).stamp;
}

std::optional<Stamp> StampCache::find_if_worthwhile(const Quad& quad, Filter filter, bool popular,
                                                    bool with_silhouette) {
  const Key key(quad, filter, !popular && needs_no_copy(quad));
  const std::uint64_t hash = key.hash();
  std::uint32_t* slot = &slot_for(key, hash);
  if (*slot != 0) {
    Entry& entry = entries_[*slot - 1];
    entry.last_used = frame_;
    if (!with_silhouette || entry.stamp.silhouette != 0 || entry.stamp.ref == 0) return entry.stamp;
  } else if (!popular && !is_repeated(hash)) {
    return std::nullopt;
  }

  const Size size = quad.dest.size();
  if (const std::size_t pixels = footprint(size) + Silhouette::footprint(size);
      !has_room(1, pixels)) {
    if (!try_to_make_room(1, pixels)) return std::nullopt;
    slot = &slot_for(key, hash);
  }
  Stamp& stamp = entry_for(key, *slot, quad).stamp;
  if (with_silhouette && stamp.ref != 0) add_silhouette(stamp, quad);
  return stamp;
}

std::uint32_t& StampCache::slot_for(const Key& key, std::uint64_t hash) {
  const std::size_t last = slots_.size() - 1;
  auto at = static_cast<std::size_t>(hash >> 32) & last;
  while (slots_[at] != 0 && entries_[slots_[at] - 1].key != key) at = (at + 1) & last;
  return slots_[at];
}

bool StampCache::is_repeated(std::uint64_t hash) {
  Request& request = requests_[static_cast<std::size_t>(hash >> 32) % requests_.size()];
  if (request.frame == frame_) return false;  // if two share a place, they take turns
  const Request before = std::exchange(request, {static_cast<std::uint32_t>(hash), frame_});
  return before.hash == request.hash && before.frame + 1 == frame_;
}

StampCache::Entry& StampCache::entry_for(const Key& key, std::uint32_t& slot, const Quad& quad) {
  if (slot == 0) {
    entries_.push_back({key, make_stamp(quad, key), frame_});
    slot = static_cast<std::uint32_t>(entries_.size());
  }
  Entry& entry = entries_[slot - 1];
  entry.last_used = frame_;
  return entry;
}

Stamp StampCache::make_stamp(const Quad& quad, const Key& key) {
  const Size size = quad.dest.size();
  Rows rows = rows_of({}, quad);
  if (!key.in_image) {
    const TargetRows copy{pixels_.get() + used_, size.width};
    painter_.copy(quad, key.filter, copy);
    rows = copy;
  }
  const Coverage coverage = kernels_.classify(rows, size);
  if (coverage == Coverage::empty) return {};

  const StampRef offset = key.in_image ? Stamp::in_image : static_cast<StampRef>(used_);
  if (!key.in_image) used_ += footprint(size);
  return {offset | static_cast<StampRef>(coverage), 0,
          SmallRect::from(coverage == Coverage::opaque ? whole(size) : find_ink(rows, size))};
}

void StampCache::add_silhouette(Stamp& stamp, const Quad& quad) {
  const Size size = quad.dest.size();
  std::uint32_t* words = pixels_.get() + used_;
  Rows rows = rows_of(stamp, quad);
  if (!stamp.has_pixels()) {
    // Tracing reads past the end of a row, which an image does not allow.
    const TargetRows copy{words + Silhouette::footprint(size), size.width};
    kernels_.blit(copy, rows, size, Coverage::opaque);
    rows = copy;
  }
  std::fill_n(words, Silhouette::footprint(size), 0);
  kernels_.trace(rows, size, words + band_height);
  stamp.silhouette = static_cast<std::uint32_t>(used_ + band_height);
  used_ += Silhouette::footprint(size);
}

// Making room.

bool StampCache::try_to_make_room(std::size_t entries, std::size_t pixels) {
  if (full_since_ && frame_ - *full_since_ < most_idle_frames) return false;
  const auto is_idle = [this](const Entry& entry) {
    return frame_ - entry.last_used >= most_idle_frames;
  };
  if (std::ranges::any_of(entries_, is_idle)) drop_idle(capacity_);
  // Half is left free, so that the next sweep is far off.
  const std::size_t needed =
      std::max(used_ + pixels, (entries_.size() + entries) * pixels_per_entry);
  if (const std::size_t capacity = std::min(std::bit_ceil(2 * needed), most_capacity);
      capacity > capacity_) {
    grow_to(capacity);
  }
  full_since_ = needed > most_capacity - most_capacity / 8 ? std::optional(frame_) : std::nullopt;
  return has_room(entries, pixels);
}

void StampCache::force_room(std::size_t entries, std::size_t pixels) {
  if (!try_to_make_room(entries, pixels)) drop_idle(most_capacity - most_promised_pixels);
}

/// Packs the other stamps together, up to `most_kept` pixels. Silhouettes are traced again.
void StampCache::drop_idle(std::size_t most_kept) {
  used_ = 0;
  std::size_t kept = 0;
  for (Entry entry : entries_) {
    const StampRef ref = entry.stamp.ref;
    const std::size_t pixels =
        entry.stamp.has_pixels() ? footprint({entry.key.width, entry.key.height}) : 0;
    if (frame_ - entry.last_used >= most_idle_frames) continue;
    if (std::max(used_ + pixels, (kept + 1) * pixels_per_entry) > most_kept) break;
    if (pixels != 0 && offset_of(ref) != used_) {
      std::memmove(pixels_.get() + used_, pixels_.get() + offset_of(ref), pixels * sizeof(Pixel));
      entry.stamp.ref = static_cast<StampRef>(used_) | static_cast<StampRef>(coverage_of(ref));
    }
    entry.stamp.silhouette = 0;
    used_ += pixels;
    entries_[kept++] = entry;
  }
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(kept), entries_.end());
  fill_slots();
  ++generation_;
}

void StampCache::grow_to(std::size_t capacity) {
  // Not initialised: the system backs only the pages that stamps come to use.
  decltype(pixels_) larger(new (std::align_val_t{64}) Pixel[capacity + read_past_end]);
  entries_.reserve(capacity / pixels_per_entry);
  slots_.resize(2 * capacity / pixels_per_entry);
  std::copy_n(pixels_.get(), used_, larger.get());
  pixels_ = std::move(larger);
  capacity_ = capacity;
  fill_slots();
  ++generation_;
}

void StampCache::fill_slots() {
  std::ranges::fill(slots_, 0);
  for (std::uint32_t number = 0; const Entry& entry : entries_)
    slot_for(entry.key, entry.key.hash()) = ++number;
}

}  // namespace calque::detail

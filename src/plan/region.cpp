#include "plan/region.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/rects.hpp"

namespace calque::detail {

namespace {

template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::uint64_t bits = words[i]; bits != 0; bits &= bits - 1) {
      visit(i * 64 + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }
}

void add_bands(Size frame, std::vector<Rect>& rects) {
  for (int y = 0; y < frame.height && frame.width > 0; y += band_height) {
    rects.push_back({0, y, frame.width, std::min(band_height, frame.height - y)});
  }
}

}  // namespace

std::vector<Rect> bands_of(Size frame) {
  std::vector<Rect> bands;
  add_bands(frame, bands);
  return bands;
}

std::vector<Rect> narrowed_to(std::span<const Point> corners, std::span<const Rect> rects) {
  constexpr int margin = 2;  // for the rounding, and for what a linear filter reads
  std::vector<Rect> narrowed;
  for (const Rect& rect : rects) {
    const double top = rect.y - margin;
    const double bottom = rect.bottom() + margin;
    double left = rect.right() + margin;
    double right = rect.x - margin;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point a = corners[i];
      const Point b = corners[(i + 1) % corners.size()];
      // A level edge adds nothing to its two neighbours.
      if (a.y == b.y || std::max(a.y, b.y) < top || std::min(a.y, b.y) > bottom) continue;
      const double slope = (b.x - a.x).pixels() / (b.y - a.y).pixels();
      for (const Point end : {a, b}) {
        const double y = std::clamp(end.y.pixels(), top, bottom);
        const double x = a.x.pixels() + (y - a.y.pixels()) * slope;
        left = std::min(left, x);
        right = std::max(right, x);
      }
    }
    const auto from = static_cast<int>(std::max<double>(std::floor(left) - margin, rect.x));
    const auto to = static_cast<int>(std::min<double>(std::ceil(right) + margin, rect.right()));
    if (from < to) narrowed.push_back({from, rect.y, to - from, rect.height});
  }
  return narrowed;
}

void Region::reset(Size frame) {
  for_each_bit(used_, [this](std::size_t index) { blocks_[index] = {}; });
  frame_ = frame;
  all_ = false;
  added_area_ = 0;
  columns_ = (frame.width + block_width - 1) / block_width;
  const auto bands = static_cast<std::size_t>((frame.height + band_height - 1) / band_height);
  blocks_.resize(bands * static_cast<std::size_t>(columns_));
  used_.assign((blocks_.size() + 63) / 64, 0);
  rects_.reserve(blocks_.size());
}

void Region::add(const Rect& rect) {
  const Rect inside = intersect(rect, whole(frame_));
  if (all_ || inside.empty()) return;
  added_area_ += area(inside);
  if (added_area_ >= 2 * area(whole(frame_)) || inside == whole(frame_)) {
    all_ = true;
    return;
  }
  for (int band = inside.y / band_height; band * band_height < inside.bottom(); ++band) {
    for (int column = inside.x / block_width; column * block_width < inside.right(); ++column) {
      const auto index = static_cast<std::size_t>(std::int64_t{band} * columns_ + column);
      const Rect block{column * block_width, band * band_height, block_width, band_height};
      used_[index / 64] |= std::uint64_t{1} << index % 64;
      blocks_[index] = unite(blocks_[index], intersect(inside, block));
    }
  }
}

std::span<const Rect> Region::rects() {
  rects_.clear();
  if (all_) {
    add_bands(frame_, rects_);
    return rects_;
  }
  for_each_bit(used_, [this](std::size_t index) {
    const Rect& block = blocks_[index];
    const bool joins = !rects_.empty() && rects_.back().right() == block.x &&
                       rects_.back().y / band_height == block.y / band_height;
    if (joins) {
      rects_.back() = unite(rects_.back(), block);
    } else {
      rects_.push_back(block);
    }
  });
  return rects_;
}

}  // namespace calque::detail

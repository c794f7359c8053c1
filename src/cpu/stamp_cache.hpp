#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "cpu/sampler.hpp"

namespace calque::detail {

/// A quad's picture made ready once: flipped, scaled, tinted, packed and classed. Drawing it is
/// then a plain blit.
struct Stamp {
  StampRef ref = 0;
  std::uint32_t silhouette = 0;  ///< Its top row among the cache's pixels, once asked for.
  SmallRect ink;                 ///< Around the pixels that are not transparent.
};

/// Stamps by what they show. Each thread has its own cache, so none is ever locked. Its memory is
/// reserved once, and when that is full it starts afresh.
class StampCache {
 public:
  /// Larger quads are drawn straight from their image.
  static constexpr int max_side = 256;
  /// The most that `make_room` can promise.
  static constexpr std::size_t pixel_capacity = std::size_t{1} << 23;
  static constexpr std::size_t stamp_capacity = std::size_t{1} << 15;

  StampCache(const Kernels& kernels, Sampler& sampler);

  /// Ensures that `count` stamps of up to this size and one silhouette can be added while every
  /// StampRef stays valid.
  void make_room(std::size_t count, Size size) {
    if (entries_.size() + count > stamp_capacity ||
        used_ + count * footprint(size) + silhouette_reserve > pixel_capacity) [[unlikely]] {
      clear();
    }
  }
  /// Changes whenever earlier StampRefs stop being valid.
  std::uint64_t generation() const { return generation_; }

  static bool suits(const Quad& quad) {
    return quad.degrees == 0 && !quad.is_one_texel() &&
           std::max(quad.dest.width, quad.dest.height) <= max_side;
  }

  /// For a quad that is not rotated, and at most `max_side` each way.
  Stamp find(const Quad& quad, Filter filter, bool with_silhouette = false);

  /// The class of a quad's source as it is in its image, of any size.
  Coverage source_coverage(const Quad& quad);

  /// What `offset_of` a StampRef counts from. A stamp's stride is its width.
  const Pixel* pixels() const { return pixels_.get(); }

  /// In pixels: whole cache lines, and one more so that stamps spread over the cache's sets.
  static constexpr std::size_t footprint(Size size) {
    return (static_cast<std::size_t>(size.width * size.height) + 15) / 16 * 16 + 16;
  }

 private:
  static constexpr std::size_t silhouette_reserve = Silhouette::footprint({max_side, max_side});

  struct Key {
    std::uint64_t image;
    std::uint64_t source;
    std::uint64_t look;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Entry {
    Key key;
    Stamp stamp;
  };
  struct AlignedDelete {
    void operator()(Pixel* pixels) const { ::operator delete[](pixels, std::align_val_t{64}); }
  };

  static Key key_for(const Quad& quad, Size size, Pixel tint, Flip flip, Filter filter) {
    const auto shape =
        static_cast<std::uint32_t>(size.width | size.height << 12 | static_cast<int>(flip) << 24 |
                                   static_cast<int>(filter) << 28);
    return {quad.image->serial, std::bit_cast<std::uint64_t>(quad.source),
            std::uint64_t{tint} << 32 | shape};
  }

  /// The slot that holds the key's entry (counting from 1), or the free one where it belongs.
  std::uint16_t& slot_for(const Key& key) {
    const std::uint64_t mixed =
        (key.image * 0xD6E8FEB86659FD93) ^ (key.source * 0xC2B2AE3D27D4EB4F) ^ key.look;
    auto at = static_cast<std::uint16_t>((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 >> 48);
    while (slots_[at] != 0 && entries_[slots_[at] - 1U].key != key) ++at;
    return slots_[at];
  }

  Stamp& add(const Key& key, std::uint16_t& slot, Stamp stamp);
  Stamp make_stamp(const Quad& quad, Filter filter);
  void add_silhouette(Stamp& stamp, Size size);
  void clear();

  const Kernels& kernels_;
  Sampler& sampler_;
  std::vector<std::uint16_t> slots_;  // open addressing, never more than half full
  std::vector<Entry> entries_;
  std::unique_ptr<Pixel[], AlignedDelete> pixels_;
  std::size_t used_ = 0;
  std::uint64_t generation_ = 0;
};

}  // namespace calque::detail

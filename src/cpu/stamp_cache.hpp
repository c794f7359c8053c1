#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cpu/direct_painter.hpp"

namespace calque::detail {

/// A quad's picture made ready once: flipped, scaled, coloured, packed and classed. Drawing it is
/// then a plain blit.
struct Stamp {
  /// The offset of a stamp that has no pixels of its own, as its image's serve as they are.
  static constexpr std::uint32_t in_image = ~3U;

  bool has_pixels() const { return ref != 0 && offset_of(ref) != in_image; }

  StampRef ref = 0;
  std::uint32_t silhouette = 0;  ///< Its top row among the cache's pixels, once asked for.
  SmallRect ink;                 ///< Around the pixels that are not transparent.
};

/// Stamps by what they show. Each thread has its own cache, so none is ever locked.
///
/// When it is full, it drops the stamps that no recent frame used, and grows if that frees too
/// little. At its largest it keeps what it has and turns new stamps away, so a scene that is a
/// little too large for it is only a little slower.
class StampCache {
 public:
  /// Larger quads are drawn straight from their image.
  static constexpr int max_side = 256;
  /// The most that `make_room` may be asked for.
  static constexpr std::size_t most_promised_pixels = std::size_t{1} << 21;

  StampCache(const Kernels& kernels, DirectPainter& painter);

  void set_frame(std::uint32_t frame) { frame_ = frame; }
  /// Changes whenever earlier StampRefs stop being valid.
  std::uint64_t generation() const { return generation_; }
  /// What `offset_of` a StampRef counts from. A stamp's stride is its width. It moves when the
  /// cache grows.
  const Pixel* pixels() const { return pixels_.get(); }

  /// Those of a stamp that was found for this quad. They too may move.
  Rows rows_of(const Stamp& stamp, const Quad& quad) const {
    if (stamp.has_pixels()) return {pixels() + offset_of(stamp.ref), quad.dest.width};
    return detail::rows_of(*quad.image).from(quad.source.x, quad.source.y);
  }

  static bool suits(const Quad& quad) {
    return quad.degrees == 0 && !quad.is_one_texel() &&
           std::max(quad.dest.width, quad.dest.height) <= max_side;
  }
  /// In pixels: whole cache lines, and one more so that stamps spread over the cache's sets.
  static constexpr std::size_t footprint(Size size) {
    constexpr std::size_t line = max_lanes;
    return (static_cast<std::size_t>(size.width * size.height) + line - 1) / line * line + line;
  }

  /// Ensures that `find` can add `count` stamps of up to this size, with no change of generation.
  void make_room(std::size_t count, Size size) {
    if (!has_room(count, count * footprint(size))) [[unlikely]] {
      force_room(count, count * footprint(size));
    }
  }
  /// Makes the stamp if it is new. Call `make_room` first.
  Stamp find(const Quad& quad, Filter filter);

  /// Makes a new stamp only if that will pay: if the quad is `popular`, or was asked for in the
  /// frame before too. It may change the generation.
  std::optional<Stamp> find_if_worthwhile(const Quad& quad, Filter filter, bool popular,
                                          bool with_silhouette);

 private:
  static constexpr std::size_t least_capacity = std::size_t{1} << 18;
  static constexpr std::size_t most_capacity = std::size_t{1} << 23;
  static constexpr std::size_t pixels_per_entry = 128;
  /// A stamp that has not been asked for in this many frames makes way for others.
  static constexpr std::uint32_t most_idle_frames = 8;

  struct Key {
    Key(const Quad& quad, Filter filter, bool in_image);
    std::uint64_t hash() const;

    std::uint64_t image;
    SmallRect source;
    Pixel tint;
    Pixel flash;
    std::uint16_t width;
    std::uint16_t height;
    Flip flip;
    Filter filter;
    bool in_image;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Entry {
    Key key;
    Stamp stamp;
    std::uint32_t last_used;
  };
  /// A stamp that was asked for and not made.
  struct Request {
    std::uint32_t hash = 0;
    std::uint32_t frame = 0;
  };
  struct AlignedDelete {
    void operator()(Pixel* pixels) const { ::operator delete[](pixels, std::align_val_t{64}); }
  };

  bool has_room(std::size_t entries, std::size_t pixels) const {
    return used_ + pixels <= capacity_ &&
           (entries_.size() + entries) * pixels_per_entry <= capacity_;
  }
  bool try_to_make_room(std::size_t entries, std::size_t pixels);
  void force_room(std::size_t entries, std::size_t pixels);
  void drop_idle(std::size_t most_kept);
  void grow_to(std::size_t capacity);
  void fill_slots();

  /// The slot that holds the key's entry (counting from 1), or the free one where it belongs.
  std::uint32_t& slot_for(const Key& key, std::uint64_t hash);
  bool is_repeated(std::uint64_t hash);
  Entry& entry_for(const Key& key, std::uint32_t& slot, const Quad& quad);
  Stamp make_stamp(const Quad& quad, const Key& key);
  void add_silhouette(Stamp& stamp, const Quad& quad);

  const Kernels& kernels_;
  DirectPainter& painter_;
  std::unique_ptr<Pixel[], AlignedDelete> pixels_;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
  std::vector<Entry> entries_;        // in the order of their pixels
  std::vector<std::uint32_t> slots_;  // open addressing, never more than half full
  std::array<Request, 4096> requests_{};
  std::uint32_t frame_ = 0;
  std::optional<std::uint32_t> full_since_;  // the frame in which it last failed to make room
  std::uint64_t generation_ = 0;
};

}  // namespace calque::detail

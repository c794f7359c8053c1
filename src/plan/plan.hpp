#pragma once

#include <span>
#include <unordered_map>
#include <variant>
#include <vector>

#include "plan/damage.hpp"
#include "plan/effect_cache.hpp"

namespace calque::detail {

/// Paints an inner Frame on its offscreen picture.
struct PaintPass {
  const FrameData* frame;
  ImageData* target;
  /// What has changed since the target was last painted, as `Region::rects` gives it. Never empty.
  std::span<const Rect> parts;
};

/// Makes one offscreen picture from another.
struct EffectPass {
  const EffectData* effect;
  Flip flip;  ///< How the target will be flipped.
  const ImageData* source;
  ImageData* target;
};

using Pass = std::variant<PaintPass, EffectPass>;

/// What must be rendered before a Frame itself can be: its inner Frames and their effects, each on
/// an offscreen picture. A renderer keeps one Plan, and keeps each picture's pixels for as long as
/// the Plan holds its ImageData. What has not changed gets no pass.
class Plan {
 public:
  /// Calls `run(std::span<const Pass>)` once, with each pass after those that it reads.
  template <class Run>
  void prepare(const FrameData& frame, Run run) {
    if (unfinished_) offscreens_.clear();  // an exception left their pixels unknown
    unfinished_ = true;
    build(frame);
    run(std::span<const Pass>(passes_));
    unfinished_ = false;
  }

  // These are for the frame last prepared, and the frames inside it.

  /// With its offscreen picture. Empty if it is out of view.
  std::optional<Placed> place(const InnerFrame& inner, const DrawState& state) const;
  /// After its own effect, if any, and then the draw's. Empty if it misses `area`.
  std::optional<Placed> with_effects(Placed placed, const EffectData* own_effect,
                                     const DrawState& state, const Rect& area);

  DamageFinder& damage() { return damage_; }
  FilterScratch& filter_scratch() { return effects_.scratch(); }

 private:
  /// An inner Frame, or with an effect what that makes of it.
  struct Key {
    const FrameData* frame;
    const EffectData* effect = nullptr;
    Flip flip = Flip::none;

    bool operator==(const Key& other) const {
      return frame == other.frame && flip == other.flip && same_effect(effect, other.effect);
    }
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  struct Offscreen {
    Shared<FrameData> frame;  // these two keep the key's alive
    Shared<EffectData> effect;
    Shared<ImageData> picture;
    std::uint64_t source_serial = 0;  ///< With an effect: of the picture that it was made from.
    std::int64_t last_used = 0;
    std::size_t order = 0;  ///< Among those of the frame that last used it.
    bool reused = false;    ///< Whether the very same Frame has been drawn in a second frame.
  };
  using Entry = std::pair<const Key, Offscreen>;

  static Key key_for(const InnerFrame& inner, const DrawState& state);
  void build(const FrameData& frame);
  void want_inner_frames(const FrameData& frame);
  void want(const Key& key);
  std::vector<Entry*> match_spares();
  void add_pass(Entry& entry, Entry* spare);
  void evict();

  std::unordered_map<Key, Offscreen, Hash> offscreens_;
  std::vector<Entry*> new_entries_;  // each after those that it reads
  std::vector<Pass> passes_;
  std::vector<std::vector<Rect>> part_lists_;  // for the passes to point into
  std::int64_t frame_number_ = 0;
  std::size_t wanted_count_ = 0;
  bool unfinished_ = false;
  DamageFinder damage_;
  EffectCache effects_;
};

}  // namespace calque::detail

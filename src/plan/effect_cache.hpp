#pragma once

#include <cstdint>
#include <unordered_map>

#include "plan/filters.hpp"
#include "plan/quad.hpp"

namespace calque::detail {

/// Parts of images with an effect applied. Each is an ordinary image, which either renderer draws
/// at its usual speed.
class EffectCache {
 public:
  /// Turns a picture into the effect's result, which stays valid until the next `begin_frame`.
  void apply(const EffectData& effect, Placed& placed);
  /// Drops the results that are no longer in use.
  void begin_frame();

  FilterScratch& scratch() { return scratch_; }

 private:
  struct Key {
    std::uint64_t image;
    SmallRect source;
    Flip flip;
    const EffectData* effect;

    bool operator==(const Key& other) const {
      return image == other.image && source == other.source && flip == other.flip &&
             same_effect(effect, other.effect);
    }
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  struct Result {
    Shared<EffectData> effect;  // keeps the key's alive
    Shared<ImageData> image;
    std::int64_t made = 0;
    std::int64_t last_used = 0;
  };

  std::unordered_map<Key, Result, Hash> results_;
  std::int64_t frame_ = 0;
  std::int64_t pixels_ = 0;
  FilterScratch scratch_;
};

}  // namespace calque::detail

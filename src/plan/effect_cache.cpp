#include "plan/effect_cache.hpp"

#include <bit>

#include "core/hash.hpp"

namespace calque::detail {

namespace {
/// A result is kept for this many frames after its last use, unless all of them pass this size.
constexpr std::int64_t most_idle_effect_frames = 240;
constexpr std::int64_t most_pixels = std::int64_t{1} << 23;
}  // namespace

std::size_t EffectCache::Hash::operator()(const Key& key) const {
  return static_cast<std::size_t>(
      hash_of(key.image + key.effect->hash, std::bit_cast<std::uint64_t>(key.source), key.flip));
}

void EffectCache::apply(const EffectData& effect, Placed& placed) {
  const Key key{placed.image->serial, placed.source, effect.relevant(placed.flip), &effect};
  auto found = results_.find(key);
  if (found == results_.end()) {
    const Rect source = placed.source.rect();
    const Size size = effect.grown(source.size());
    std::vector<Pixel> pixels(checked_pixel_count(size));
    apply_effect(effect, key.flip, rows_of(*placed.image).from(source.x, source.y), source.size(),
                 pixels.data(), scratch_);
    const Image image = Image::from_premultiplied(size, std::move(pixels));
    found =
        results_
            .emplace(key, Result{Shared<EffectData>::share(effect), Access::data(image), frame_})
            .first;
    pixels_ += area(whole(size));
  }
  found->second.last_used = frame_;
  placed.grow(&effect);
  placed.image = found->second.image.get();
}

void EffectCache::begin_frame() {
  std::erase_if(results_, [this](const auto& entry) {
    const Result& result = entry.second;
    const std::int64_t idle = frame_ - result.last_used;
    // One that served a single frame most likely belonged to an effect that keeps changing.
    const bool passing = result.last_used == result.made;
    if (idle == 0 || (!passing && idle < most_idle_effect_frames && pixels_ <= most_pixels))
      return false;
    pixels_ -= area(whole(result.image->size));
    return true;
  });
  ++frame_;
}

}  // namespace calque::detail

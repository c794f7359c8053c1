#include "plan/plan.hpp"

#include <algorithm>
#include <tuple>

#include "core/hash.hpp"
#include "plan/placing.hpp"

namespace calque::detail {

namespace {

/// A Frame that a game holds keeps its pixels for this many frames after its last draw, as long as
/// all such idle pictures stay within this size.
constexpr std::int64_t most_idle_frames = 240;
constexpr std::int64_t most_idle_pixels = std::int64_t{1} << 24;

bool meets(const Placed& placed, const DrawState& state, const Rect& area) {
  bool met = false;
  project(placed, state, area, [&](const Quad& /*quad*/) { met = true; });
  return met;
}

/// Only the renderer that owns the Plan sees an offscreen picture, so it may change while shared.
ImageData& writable(const Shared<ImageData>& picture) { return const_cast<ImageData&>(*picture); }

/// One of this size. If `old` has another size, at least its memory is used again.
Shared<ImageData> picture_of_size(Size size, const Shared<ImageData>& old) {
  if (old && old->size == size) return old;
  auto picture = Shared<ImageData>::make();
  ImageData& data = picture.edit();
  data.size = size;
  data.offscreen = true;
  const auto count = static_cast<std::size_t>(area(whole(size)));
  if (old && old->pixels.capacity() / 4 <= count) data.pixels = std::move(writable(old).pixels);
  return picture;
}

}  // namespace

std::size_t Plan::Hash::operator()(const Key& key) const {
  return static_cast<std::size_t>(hash_of(reinterpret_cast<std::uintptr_t>(key.frame),
                                          key.effect != nullptr ? key.effect->hash : 0));
}

Plan::Key Plan::key_for(const InnerFrame& inner, const DrawState& state) {
  const EffectData* effect = data_of(state.effect);
  return {inner.frame.get(), effect,
          effect != nullptr ? effect->relevant(inner.placement.flip) : Flip::none};
}

std::optional<Placed> Plan::place(const InnerFrame& inner, const DrawState& state) const {
  const auto found = offscreens_.find(key_for(inner, state));
  if (found == offscreens_.end()) return std::nullopt;
  Placed placed = place_frame(inner);
  placed.grow(data_of(state.effect));
  placed.image = found->second.picture.get();
  return placed;
}

std::optional<Placed> Plan::with_effects(Placed placed, const EffectData* own_effect,
                                         const DrawState& state, const Rect& area) {
  const EffectData* effect = data_of(state.effect);
  Placed result = placed;
  result.grow(own_effect);
  result.grow(effect);
  if (!meets(result, state, area)) return std::nullopt;
  if (own_effect != nullptr) effects_.apply(*own_effect, placed);
  if (effect != nullptr) effects_.apply(*effect, placed);
  return placed;
}

void Plan::build(const FrameData& frame) {
  ++frame_number_;
  wanted_count_ = 0;
  new_entries_.clear();
  passes_.clear();
  part_lists_.clear();
  damage_.forget();
  effects_.begin_frame();

  want_inner_frames(frame);
  if (!new_entries_.empty()) {
    const std::vector<Entry*> spares = match_spares();
    for (std::size_t i = 0; i < new_entries_.size(); ++i) add_pass(*new_entries_[i], spares[i]);
  }
  evict();
}

void Plan::want_inner_frames(const FrameData& frame) {
  if (!frame.has_inner_frames) return;
  for (const Draw& draw : frame.draws) {
    const auto* inner = std::get_if<InnerFrame>(&draw.content);
    if (inner == nullptr) continue;
    Placed placed = place_frame(*inner);
    placed.grow(data_of(draw.state.effect));
    if (meets(placed, draw.state, draw.state.clip)) want(key_for(*inner, draw.state));
  }
}

void Plan::want(const Key& key) {
  const auto [found, is_new] = offscreens_.try_emplace(key);
  Entry& entry = *found;
  Offscreen& offscreen = entry.second;
  if (offscreen.last_used == frame_number_) return;
  offscreen.last_used = frame_number_;
  offscreen.reused = !is_new;
  if (is_new) offscreen.frame = Shared<FrameData>::share(*key.frame);
  if (is_new && key.effect != nullptr) offscreen.effect = Shared<EffectData>::share(*key.effect);

  if (key.effect != nullptr) {
    want({key.frame});
  } else {
    want_inner_frames(*key.frame);
  }
  offscreen.order = wanted_count_++;
  if (is_new) new_entries_.push_back(&entry);
}

/// A game that paints an inner Frame anew for every frame mostly paints what it did before. So each
/// new entry takes over one that has fallen out of use: one of its size, in the order of drawing.
std::vector<Plan::Entry*> Plan::match_spares() {
  const auto kind = [](const Entry* entry) {
    const Key& key = entry->first;
    const Size size = key.effect != nullptr ? key.effect->grown(key.frame->size) : key.frame->size;
    return std::tuple(key.effect != nullptr, size.width, size.height);
  };
  // An idle effect is about to go, and must not make its Frame look as if the game still held it.
  for (auto& [key, offscreen] : offscreens_) {
    if (offscreen.effect && offscreen.last_used != frame_number_) offscreen.frame = {};
  }
  std::vector<Entry*> idle;
  for (Entry& entry : offscreens_) {
    const Offscreen& offscreen = entry.second;
    const bool may_return = offscreen.reused && !offscreen.effect && !offscreen.frame.unique();
    if (offscreen.last_used != frame_number_ && !may_return) idle.push_back(&entry);
  }
  std::ranges::sort(idle, {}, [](const Entry* entry) {
    return std::pair(entry->second.last_used, ~entry->second.order);  // the best match last
  });
  std::map<decltype(kind(nullptr)), std::vector<Entry*>> by_kind;
  for (Entry* entry : idle) by_kind[kind(entry)].push_back(entry);

  std::vector<Entry*> spares(new_entries_.size());
  const auto take = [&](auto from) {
    Entry* spare = from->second.back();
    from->second.pop_back();
    if (from->second.empty()) by_kind.erase(from);
    return spare;
  };
  for (std::size_t i = 0; i < spares.size(); ++i) {
    if (const auto same = by_kind.find(kind(new_entries_[i])); same != by_kind.end())
      spares[i] = take(same);
  }
  // The rest take the nearest size, for its memory.
  for (std::size_t i = 0; i < spares.size() && !by_kind.empty(); ++i) {
    if (spares[i] != nullptr) continue;
    const auto larger = by_kind.lower_bound(kind(new_entries_[i]));
    spares[i] = take(larger != by_kind.end() ? larger : std::prev(larger));
  }
  return spares;
}

void Plan::add_pass(Entry& entry, Entry* spare) {
  const Key& key = entry.first;
  Offscreen& offscreen = entry.second;
  const Shared<ImageData> old =
      spare != nullptr ? std::exchange(spare->second.picture, {}) : Shared<ImageData>();
  const Size size = key.effect != nullptr ? key.effect->grown(key.frame->size) : key.frame->size;
  offscreen.picture = picture_of_size(size, old);
  const bool has_old_pixels = spare != nullptr && offscreen.picture == old;
  ImageData& target = writable(offscreen.picture);

  if (key.effect != nullptr) {
    const ImageData& source = *offscreens_.at({key.frame}).picture;
    offscreen.source_serial = source.serial;
    if (has_old_pixels && spare->second.source_serial == source.serial &&
        spare->first.flip == key.flip && same_effect(spare->first.effect, key.effect)) {
      return;
    }
    target.known_opaque = source.known_opaque && key.effect->keeps_opaque;
    passes_.emplace_back(EffectPass{key.effect, key.flip, &source, &target});
  } else {
    const auto& shown = key.frame->shown_corners;
    const bool builds_on_old = has_old_pixels && spare->first.effect == nullptr &&
                               spare->first.frame->shown_corners == shown;
    std::span<const Rect> parts = builds_on_old ? damage_.between(*spare->first.frame, *key.frame)
                                                : part_lists_.emplace_back(bands_of(size));
    if (parts.empty()) return;
    if (shown) {
      // A pass also gives the picture its memory, so it keeps its parts if none of them shows.
      const std::vector<Rect>& narrowed = part_lists_.emplace_back(narrowed_to(*shown, parts));
      if (!narrowed.empty()) parts = narrowed;
    }
    target.known_opaque = key.frame->stays_opaque();
    passes_.emplace_back(PaintPass{key.frame, &target, parts});
  }
  target.serial = new_image_serial();
}

void Plan::evict() {
  std::int64_t idle_pixels = 0;
  std::erase_if(offscreens_, [&](const Entry& entry) {
    const Offscreen& offscreen = entry.second;
    if (offscreen.last_used == frame_number_) return false;
    if (!offscreen.picture || offscreen.effect || offscreen.frame.unique()) return true;
    idle_pixels += area(whole(offscreen.picture->size));
    return frame_number_ - offscreen.last_used > most_idle_frames || idle_pixels > most_idle_pixels;
  });
}

}  // namespace calque::detail

#include "plan/prefetch.hpp"

#include <algorithm>

#include "core/sprite_layer_data.hpp"
#include "plan/prefetch_line.hpp"

namespace calque::detail {

namespace {

/// Only the start: the processor finds the rest of a long list by itself.
template <class Item>
void prefetch_start_of(std::span<const Item> items) {
  constexpr std::size_t cache_line = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < std::min(bytes.size(), 8 * cache_line); at += cache_line)
    prefetch_line(&bytes[at]);
}

}  // namespace

void prefetch_sprites(std::span<const Draw> draws) {
  // Each step reads only what the step above it asked for, a few draws ago.
  const auto layer_at = [&](std::size_t ahead) {
    return ahead < draws.size() ? draws[ahead].sprites() : nullptr;
  };
  const auto page_at = [&](std::size_t ahead) {
    const SpriteLayerData* layer = layer_at(ahead);
    return layer != nullptr && !layer->pages.empty() ? layer->pages.front().get() : nullptr;
  };
  if (const SpriteLayerData* layer = layer_at(8)) prefetch_start_of(std::span(layer, 1));
  if (const SpriteLayerData* layer = layer_at(6)) prefetch_line(layer->pages.data());
  if (const SpritePage* page = page_at(4)) prefetch_start_of(std::span(page, 1));
  if (const SpritePage* page = page_at(2)) {
    prefetch_start_of(std::span(page->records));
    prefetch_start_of(std::span(page->own));
  }
}

}  // namespace calque::detail

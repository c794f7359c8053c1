#include "gl/sprite_buffers.hpp"

#include <algorithm>
#include <bit>
#include <climits>

#include "plan/placing.hpp"

namespace calque::detail::gl {

namespace {

/// Smaller layers, such as labels, go through the Batcher, where neighbours share a call.
constexpr std::size_t min_buffered_sprites = SpritePage::size;
constexpr std::size_t page_bytes = SpritePage::size * sizeof(QuadInstance);

const Pose* pose_of(const OwnPicture& own, Micros time) {
  return &own.animation->pose_at(time - own.start);
}

bool touch(const Box& a, const Box& b) {
  return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

}  // namespace

bool SpriteBuffer::Page::poses_change(Micros time) const {
  return std::ranges::any_of(animated, [&](Animated sprite) {
    return pose_of(sprites->own[sprite.slot], time) != sprite.shown;
  });
}

void SpriteBuffer::Page::summarise(Size tile_size) {
  int shown = 0;
  std::uint32_t any_degrees = 0;
  Pixel all_tints = opaque_white;
  Pixel any_flash = 0;
  bool any_scale = false;
  GridPoint least{INT_MAX, INT_MAX};
  GridPoint most{INT_MIN, INT_MIN};
  int longest_side = 0;
  for (const SpriteRecord& sprite : sprites->records) {
    if (!sprite.shows()) continue;
    ++shown;
    any_degrees |= std::bit_cast<std::uint32_t>(sprite.degrees);
    all_tints &= sprite.tint;
    any_flash |= sprite.flash;
    least = {std::min(least.x, sprite.x), std::min(least.y, sprite.y)};
    most = {std::max(most.x, sprite.x), std::max(most.y, sprite.y)};
    longest_side = std::max({longest_side, sprite.width, sprite.height});
    if (sprite.picture != PictureSource::sheet) continue;
    const Size texels{sprite.tiles.width * tile_size.width, sprite.tiles.height * tile_size.height};
    any_scale |= !is_own_size(sprite.width, sprite.height, texels, sprite.flip);
  }
  enabled = shown;
  features = {.turned = any_degrees != 0,
              .tinted = all_tints != opaque_white,
              .flashed = any_flash != 0,
              .any_scale = any_scale};
  const std::int64_t side = longest_side;
  bounds = {Coord::from_steps(least.x - side), Coord::from_steps(least.y - side),
            Coord::from_steps(3 * side + most.x - least.x),
            Coord::from_steps(3 * side + most.y - least.y)};
}

void SpriteBuffer::draw(const Draw& draw, Micros time, const Rect& area, CallList& calls) {
  const SpriteLayerData& layer = *draw.sprites();
  last_used_ = gl_->frame;
  time_ = time;
  take_pages(layer);

  const Box view =
      draw.state.projection.box_under({area.x - 1, area.y - 1, area.width + 2, area.height + 2});
  const auto shows = [&](const Page& page) { return page.enabled > 0 && touch(page.bounds, view); };
  std::size_t first = 0;
  std::size_t end = pages_.size();
  while (first < end && !shows(pages_[first])) ++first;
  while (first < end && !shows(pages_[end - 1])) --end;
  if (first == end) return;

  make_room();
  ShaderVariant variant;
  for (std::size_t i = first; i < end; ++i) {
    const Page& page = pages_[i];
    if (!page.uploaded || page.poses_change(time)) upload(layer, i, time);
    gl_->stats.quads += page.enabled;
    variant.include(page.features);
  }

  const ImageData* sheet = data_of(layer.sheet);
  const Rect place = sheet != nullptr ? *atlas_->place_of(*sheet) : Rect{};
  variant.any_scale |=
      sheet != nullptr &&
      !atlas_->is_contiguous({place.x, place.y, sheet->size.width, sheet->size.height});
  const Vertices vertices{Vertices::Source::quads, buffer_.name(), first * SpritePage::size,
                          std::min(layer.count, end * SpritePage::size) - first * SpritePage::size};
  calls.add_projected({variant, draw.state.blend, area, vertices}, draw.state);
  calls.set(Uniform::sheet, place.x, place.y, layer.sheet.height());
  calls.set(Uniform::tile_size, layer.tile_size.width, layer.tile_size.height);
}

std::size_t SpriteBuffer::pages_of(const SpriteLayerData& layer) const {
  std::size_t same = 0;
  for (std::size_t i = 0; i < std::min(pages_.size(), layer.pages.size()); ++i) {
    if (pages_[i].sprites == layer.pages[i]) ++same;
  }
  return same;
}

bool SpriteBuffer::can_draw(const SpriteLayerData& layer, Micros time) const {
  const auto is_current = [&](const Page& page, const Shared<SpritePage>& sprites) {
    return page.sprites == sprites && (time == time_ || sprites->own.empty());
  };
  return last_used_ != gl_->frame ||
         (tile_size_ == layer.tile_size && std::ranges::equal(pages_, layer.pages, is_current));
}

bool SpriteBuffer::abandoned() const {
  return std::ranges::all_of(pages_, [](const Page& page) { return page.sprites.unique(); });
}

void SpriteBuffer::take_pages(const SpriteLayerData& layer) {
  if (std::exchange(tile_size_, layer.tile_size) != layer.tile_size) pages_.clear();
  pages_.resize(layer.pages.size());
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    if (pages_[i].sprites == layer.pages[i]) continue;
    pages_[i] = {layer.pages[i]};
    pages_[i].summarise(tile_size_);
  }
}

void SpriteBuffer::make_room() {
  const std::size_t count = pages_.size();
  if (count > capacity_ || count <= capacity_ / 4) {
    capacity_ = 0;
    for (Page& page : pages_) page.uploaded = false;
    buffer_.replace(nullptr, std::bit_ceil(count) * page_bytes);
    gl_->require_memory("a layer's sprites");
    capacity_ = std::bit_ceil(count);
  } else if (std::ranges::none_of(pages_, &Page::uploaded)) {
    buffer_.replace(nullptr, capacity_ * page_bytes);  // so as not to wait for the last frame
  }
}

void SpriteBuffer::upload(const SpriteLayerData& layer, std::size_t index, Micros time) {
  Page& page = pages_[index];
  const SpritePage& sprites = *page.sprites;
  page.uploaded = false;  // in case this throws
  page.places.clear();
  page.animated.clear();

  if (sprites.own.empty()) {
    buffer_.write(index * page_bytes, sprites.records.data(),
                  sprites.records.size() * sizeof(QuadInstance));
  } else {
    std::array<QuadInstance, SpritePage::size> instances;
    for (std::size_t slot = 0; slot < sprites.records.size(); ++slot) {
      instances[slot] = std::bit_cast<QuadInstance>(sprites.records[slot]);
      if (sprites.records[slot].picture != PictureSource::own) continue;
      const OwnPicture& own = sprites.own[slot];
      if (own.animation->poses.size() > 1) page.animated.push_back({slot, pose_of(own, time)});
      instances[slot] = {};
      if (const std::optional<Placed> placed = place_sprite(layer, sprites, slot, time)) {
        const Allocation& place = atlas_->place_of(*placed->image);
        if (page.places.empty() || page.places.back() != place) page.places.push_back(place);
        instances[slot] = QuadInstance(*placed, *place);
        page.features.include(features_of(instances[slot], *atlas_));
      }
    }
    buffer_.write(index * page_bytes, instances.data(),
                  sprites.records.size() * sizeof(QuadInstance));
  }
  page.uploaded = true;
}

bool SpriteBuffers::suits(const Draw& draw, const CallList& calls) {
  const SpriteLayerData& layer = *draw.sprites();
  const auto has_effects = [](const Shared<SpritePage>& page) { return page->has_effects; };
  return layer.count >= min_buffered_sprites && !draw.state.effect &&
         fits_shader(draw.state.projection) && !calls.needs_backdrop(draw.state.blend) &&
         std::ranges::none_of(layer.pages, has_effects);
}

SpriteBuffer& SpriteBuffers::buffer_for(const SpriteLayerData& layer, Micros time) {
  if (std::exchange(indexed_, gl_.frame) != gl_.frame) index_buffers();
  SpriteBuffer*& buffer = drawn_[&layer];
  if (buffer == nullptr || !buffer->can_draw(layer, time)) buffer = closest_to(layer, time);
  if (buffer == nullptr) buffer = &spare_buffer();
  return *buffer;
}

void SpriteBuffers::index_buffers() {
  owners_.clear();
  spares_.clear();
  drawn_.clear();
  constexpr FrameNumber spare_after = 2;  // frames, as a layer may skip one
  for (SpriteBuffer& buffer : buffers_) {
    buffer.for_each_page([&](const SpritePage* page) { owners_.emplace_back(page, &buffer); });
    if (buffer.last_used() < gl_.frame - spare_after || buffer.abandoned())
      spares_.push_back(&buffer);
  }
  std::ranges::sort(owners_);
}

SpriteBuffer* SpriteBuffers::closest_to(const SpriteLayerData& layer, Micros time) const {
  // Copies of a layer share pages. The page with the fewest owners tells them apart best.
  std::span<const PageOwner> candidates;
  for (const Shared<SpritePage>& page : layer.pages) {
    const auto owners = std::ranges::equal_range(owners_, page.get(), {}, &PageOwner::first);
    if (!owners.empty() && (candidates.empty() || owners.size() < candidates.size()))
      candidates = owners;
    if (candidates.size() == 1) break;
  }
  SpriteBuffer* best = nullptr;
  std::size_t most_pages = 0;
  for (const auto& [page, buffer] : candidates) {
    if (!buffer->can_draw(layer, time)) continue;
    if (const std::size_t pages = buffer->pages_of(layer); pages > most_pages) {
      best = buffer;
      most_pages = pages;
    }
  }
  return best;
}

SpriteBuffer& SpriteBuffers::spare_buffer() {
  for (; !spares_.empty(); spares_.pop_back()) {
    if (spares_.back()->last_used() != gl_.frame) return *spares_.back();
  }
  return buffers_.emplace_back(gl_, atlas_);
}

void SpriteBuffers::free_unused() {
  std::erase_if(buffers_, [&](const SpriteBuffer& buffer) {
    return gl_.stale(buffer.last_used()) || buffer.abandoned();
  });
}

}  // namespace calque::detail::gl

#include "gl/sprite_buffers.hpp"

#include <algorithm>
#include <bit>

#include "plan/quads.hpp"

namespace calque::detail::gl {

namespace {

const Pose* pose_of(const OwnLook& look, Micros time) {
  return &look.animation->pose_at(time - look.start);
}

}  // namespace

bool SpriteBuffer::Page::poses_change(Micros time) const {
  return std::ranges::any_of(
      actors, [&](Actor actor) { return pose_of(sprites->own[actor.slot], time) != actor.shown; });
}

void SpriteBuffer::draw(const Draw& draw, Micros time, const Rect& area, Painter& painter) {
  const SpriteLayerData& layer = *draw.sprites();
  last_used_ = gl_->tick;
  update(layer, time);

  int enabled = 0;
  bool turned = false;
  for (const Page& page : pages_) {
    enabled += page.enabled;
    turned |= page.turned;
  }
  if (enabled == 0) return;

  const ImageData* sheet = data_of(layer.sheet);
  const Rect plot = sheet != nullptr ? *atlas_->plot_of(*sheet) : Rect{};
  const Program& program = painter.blend_quads({.turned = turned}, draw.state, area);
  program.set(Uniform::sheet, plot.x, plot.y, layer.sheet.height());
  program.set(Uniform::tile_size, layer.tile_size.width, layer.tile_size.height);
  buffer_.draw(layer.count);
  gl_->stats.quads += enabled;
}

std::size_t SpriteBuffer::pages_of(const SpriteLayerData& layer) const {
  std::size_t same = 0;
  for (std::size_t i = 0; i < std::min(pages_.size(), layer.pages.size()); ++i) {
    if (pages_[i].sprites == layer.pages[i]) ++same;
  }
  return same;
}

bool SpriteBuffer::abandoned() const {
  return std::ranges::all_of(
      pages_, [](const Page& page) { return !page.sprites || page.sprites.unique(); });
}

void SpriteBuffer::update(const SpriteLayerData& layer, Micros time) {
  const std::size_t count = layer.pages.size();
  pages_.resize(count);
  if (count > capacity_ || count <= capacity_ / 4) {
    capacity_ = 0;
    for (Page& page : pages_) page.sprites = {};
    buffer_.replace(nullptr, std::bit_ceil(count) * SpritePage::size);
    gl_->require_memory("a layer's sprites");
    capacity_ = std::bit_ceil(count);
  } else if (pages_of(layer) == 0) {
    buffer_.replace(nullptr, capacity_ * SpritePage::size);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (pages_[i].sprites != layer.pages[i] || pages_[i].poses_change(time)) upload(layer, i, time);
  }
}

void SpriteBuffer::upload(const SpriteLayerData& layer, std::size_t index, Micros time) {
  const SpritePage& sprites = *layer.pages[index];
  Page& page = pages_[index];
  page.sprites = {};  // until the upload has succeeded
  page.plots.clear();
  page.actors.clear();

  int enabled = 0;
  bool turned = false;
  for (const SpriteRecord& sprite : sprites.records) {
    enabled += sprite.look == Look::sheet || sprite.look == Look::own ? 1 : 0;
    turned |= std::bit_cast<std::uint32_t>(sprite.degrees) != 0;
  }
  page.enabled = enabled;
  page.turned = turned;

  if (sprites.own.empty()) {
    buffer_.write(index * SpritePage::size, sprites.records.data(), SpritePage::size);
  } else {
    auto instances = std::bit_cast<std::array<Instance, SpritePage::size>>(sprites.records);
    for (std::size_t slot = 0; slot < SpritePage::size; ++slot) {
      if (sprites.records[slot].look != Look::own) continue;
      const OwnLook& look = sprites.own[slot];
      if (look.animation->poses.size() > 1) page.actors.push_back({slot, pose_of(look, time)});
      instances[slot] = {};
      if (const std::optional<Placed> placed = place_sprite(layer, sprites, slot, time)) {
        const Plot& plot = atlas_->plot_of(*placed->image);
        if (page.plots.empty() || page.plots.back() != plot) page.plots.push_back(plot);
        instances[slot] = Instance(*placed, *plot);
      }
    }
    buffer_.write(index * SpritePage::size, instances.data(), SpritePage::size);
  }
  page.sprites = layer.pages[index];
}

SpriteBuffer& SpriteBuffers::buffer_for(const SpriteLayerData& layer) {
  SpriteBuffer* best = nullptr;
  std::size_t most_pages = 0;
  for (SpriteBuffer& buffer : buffers_) {
    const std::size_t pages = buffer.pages_of(layer);
    if (pages == layer.pages.size()) return buffer;
    // One that this frame has drawn already belongs to a near copy of the layer.
    if (pages > most_pages && buffer.last_used() != gl_.tick) {
      best = &buffer;
      most_pages = pages;
    }
  }
  if (best != nullptr) return *best;

  const auto spare = std::ranges::find_if(buffers_, [&](const SpriteBuffer& buffer) {
    return buffer.last_used() < gl_.tick - 2 || buffer.abandoned();
  });
  return spare != buffers_.end() ? *spare : buffers_.emplace_back(gl_, atlas_);
}

void SpriteBuffers::sweep() {
  std::erase_if(buffers_, [&](const SpriteBuffer& buffer) {
    return gl_.stale(buffer.last_used()) || buffer.abandoned();
  });
}

}  // namespace calque::detail::gl

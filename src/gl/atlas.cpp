#include "gl/atlas.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/fail.hpp"
#include "core/rects.hpp"

namespace calque::detail::gl {

static_assert(std::endian::native == std::endian::little,
              "a word is uploaded with its low byte first");

namespace {
/// Every driver has textures of this size. A layer then takes 16 MiB.
constexpr int max_atlas_side = 2048;
}  // namespace

Atlas::Atlas(Context& gl)
    : gl_(gl),
      side_(std::min(max_atlas_side,
                     static_cast<int>(std::bit_floor(static_cast<unsigned>(gl.max_texture_side))))),
      // A texel's number, row * side + column, has to fit 31 bits.
      max_layers_(std::min(gl.max_texture_layers, (1 << 30) / (side_ * side_) * 2)),
      packer_({side_, side_ * max_layers_}) {}

template <class Predicate>
void Atlas::evict_if(Predicate unwanted) {
  last_ = nullptr;
  std::erase_if(residents_, [&](const auto& entry) {
    const Resident& resident = entry.second;
    const bool only_copy = resident.image->offscreen && !resident.image.unique();
    return resident.place.use_count() == 1 && !only_copy && unwanted(resident);
  });
}

/// Calls `visit(block, x, y, layer)` for each block of `part` that is in one piece in the texture.
template <class Visit>
void Atlas::for_each_block(const AtlasImage& image, const Rect& part, Visit visit) const {
  for (int strip = part.x / side_; strip * side_ < part.right(); ++strip) {
    const int top = image.y + strip * image.height;
    for (int layer = (top + part.y) / side_; layer * side_ < top + part.bottom(); ++layer) {
      const Rect block = intersect(part, {strip * side_, layer * side_ - top, side_, side_});
      visit(block, image.x + block.x % side_, (top + block.y) % side_, layer);
    }
  }
}

Atlas::Resident& Atlas::find_or_upload(const ImageData& image) {
  if (const auto found = residents_.find(&image); found != residents_.end()) return found->second;

  Allocation place = reserve(image.size);
  if (!image.offscreen)
    write({place->x, place->y, image.size.width, image.size.height}, image.pixels.data());
  return residents_[&image] = {Shared<ImageData>::share(image), std::move(place)};
}

Allocation Atlas::reserve(Size size) {
  const int strips = (size.width + side_ - 1) / side_;
  size = {std::min(size.width, side_), size.height * strips};
  std::optional<Rect> room = packer_.take(size);
  if (!room) {
    evict_if([&](const Resident& resident) { return resident.last_used != gl_.frame; });
    room = packer_.take(size);
  }
  if (!room) {
    fail(ErrorCode::limit, "the frame's images need more than {} OpenGL textures of {} x {} pixels",
         max_layers_, side_, side_);
  }
  Allocation place(new Rect(*room), [this](const Rect* rect) {
    packer_.give_back(*rect);
    delete rect;
  });
  if (layers_in_use() > layers_) resize(std::clamp(layers_ * 3 / 2, layers_in_use(), max_layers_));
  return place;
}

void Atlas::write(const AtlasImage& image, const void* pixels) {
  constexpr int max_staged_pixels = 1 << 16;  // so that they are still in the cache for the driver
  const int band = std::max(1, max_staged_pixels / std::min(image.width, side_));
  const auto upload = [&](const Rect& block, int x, int y, int layer) {
    const auto width = static_cast<std::size_t>(block.width);
    staging_.resize(static_cast<std::size_t>(area(block)));
    for (int row = 0; row < block.height; ++row) {
      const std::ptrdiff_t first = std::ptrdiff_t{block.y + row} * image.width + block.x;
      std::memcpy(&staging_[static_cast<std::size_t>(row) * width],
                  static_cast<const Pixel*>(pixels) + first, width * sizeof(Pixel));
    }
    swap_red_and_blue(staging_);
    gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x, y, layer, block.width, block.height, 1, GL_RGBA,
                      GL_UNSIGNED_BYTE, staging_.data());
    gl_.stats.bytes_uploaded += area(block) * std::int64_t{sizeof(Pixel)};
  };
  bind();
  for (int y = 0; y < image.height; y += band) {
    for_each_block(image, {0, y, image.width, std::min(band, image.height - y)}, upload);
  }
}

void Atlas::copy_from_framebuffer(const AtlasImage& image, const Rect& part) const {
  bind();
  for_each_block(image, part, [&](const Rect& block, int x, int y, int layer) {
    gl_.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x, y, layer, block.x - part.x, block.y - part.y,
                          block.width, block.height);
  });
}

void Atlas::free_unused() {
  evict_if([&](const Resident& resident) {
    return resident.image.unique() || gl_.stale(resident.last_used);
  });
  if (layers_ > 1 && layers_in_use() <= layers_ / 4) resize(std::max(1, layers_in_use()));
}

void Atlas::resize(int layers) {
  Object resized = make_texture(gl_, TextureUnit::atlas, GL_TEXTURE_2D_ARRAY);
  gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side_, side_, layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
  gl_.require_memory("the frame's images");

  if (layers_ > 0) {
    const Object source(gl_, ObjectKind::framebuffer);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    for (int layer = 0; layer < std::min(layers, layers_); ++layer) {
      gl_.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_.name(), 0,
                                  layer);
      gl_.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, side_, side_);
    }
  }
  texture_ = std::move(resized);
  layers_ = layers;
}

}  // namespace calque::detail::gl

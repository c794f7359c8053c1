#include "gl/atlas.hpp"

#include <algorithm>
#include <bit>

#include "core/fail.hpp"
#include "core/rects.hpp"

namespace calque::detail::gl {

static_assert(std::endian::native == std::endian::little, "a Pixel is uploaded as B, G, R, A");

Atlas::Atlas(Context& gl)
    : gl_(gl),
      side_(std::min(2048,
                     static_cast<int>(std::bit_floor(static_cast<unsigned>(gl.max_texture_side))))),
      // A texel's number, row * side + column, has to fit 31 bits.
      max_layers_(std::min(gl.max_texture_layers, (1 << 30) / (side_ * side_) * 2)),
      shelves_({side_, side_ * max_layers_}) {}

template <class Predicate>
void Atlas::evict_if(Predicate unwanted) {
  last_ = nullptr;
  std::erase_if(residents_, [&](const auto& entry) {
    return entry.second.plot.use_count() == 1 && unwanted(entry.second);
  });
}

Atlas::Resident& Atlas::find_or_upload(const ImageData& image) {
  if (const auto found = residents_.find(&image); found != residents_.end()) return found->second;

  const auto [width, height] = image.size;
  const int strips = (width + side_ - 1) / side_;
  Plot plot = reserve({std::min(width, side_), height * strips});
  for (int strip = 0; strip < strips; ++strip) {
    const int x = strip * side_;
    write({plot->x, plot->y + strip * height, std::min(side_, width - x), height},
          image.pixels.data() + x, width);
  }
  return residents_[&image] = {Shared<ImageData>::share(image), std::move(plot)};
}

Plot Atlas::reserve(Size size) {
  std::optional<Rect> room = shelves_.take(size);
  if (!room) {
    evict_if([&](const Resident& resident) { return resident.last_used != gl_.tick; });
    room = shelves_.take(size);
  }
  if (!room) {
    fail(ErrorCode::limit, "the frame's images need more than {} OpenGL textures of {} x {} pixels",
         max_layers_, side_, side_);
  }
  Plot plot(new Rect(*room), [this](const Rect* rect) {
    shelves_.give_back(*rect);
    delete rect;
  });
  if (layers_in_use() > layers_) resize(std::clamp(layers_ * 3 / 2, layers_in_use(), max_layers_));
  return plot;
}

void Atlas::write(const Rect& to, const void* pixels, int stride) {
  bind();
  gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, stride);
  for (int layer = to.y / side_; layer * side_ < to.bottom(); ++layer) {
    const Rect part = intersect(to, {0, layer * side_, side_, side_});
    gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, part.x, part.y % side_, layer, part.width,
                      part.height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      static_cast<const Pixel*>(pixels) + std::ptrdiff_t{part.y - to.y} * stride);
  }
  gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  gl_.stats.bytes_uploaded += area(to) * std::int64_t{sizeof(Pixel)};
}

void Atlas::sweep() {
  evict_if([&](const Resident& resident) {
    return resident.image.unique() || gl_.stale(resident.last_used);
  });
  if (layers_ > 1 && layers_in_use() <= layers_ / 4) resize(std::max(1, layers_in_use()));
}

void Atlas::resize(int layers) {
  Object resized = make_texture(gl_, Unit::atlas, GL_TEXTURE_2D_ARRAY);
  // OpenGL ES cannot upload B, G, R, A, so the channels are swapped as they are read.
  gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_R, GL_BLUE);
  gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_B, GL_RED);
  gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side_, side_, layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
  gl_.require_memory("the frame's images");

  if (layers_ > 0) {
    const Object source(gl_, Kind::framebuffer);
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

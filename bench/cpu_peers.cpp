#include "cpu_peers.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <pixman.h>

#include <cstring>
#include <memory>

namespace bench {

using namespace calque;

namespace {

constexpr std::uint32_t opaque_black = 0xFF000000;

/// A peer's own object for each tile at each of its sizes, which differ by at most a pixel.
template <class Peer>
class Blitter {
 public:
  Blitter(const Scene& scene, const PlainMap& map, std::uint32_t* pixels, Size size)
      : scene_(scene),
        map_(map),
        size_(size),
        peer_(pixels, size),
        pictures_(map.tiles().size() * 4) {}

  void draw(const Camera& camera, const std::vector<SpriteSpot>& spots) {
    if (!scene_.covered) peer_.clear();
    map_.for_each_visible(camera, size_, spots, [&](std::size_t index, const Rect& to) {
      auto& picture =
          pictures_[index * 4 + static_cast<std::size_t>(to.width % 2 + to.height % 2 * 2)];
      if (!picture.handle) {
        const PlainTile& tile = map_.tiles()[index];
        picture = Peer::prepare(stretched(tile.image, to.size()), tile.alpha);
      }
      peer_.blit(picture, to);
    });
  }

  const Peer& peer() const { return peer_; }

 private:
  const Scene& scene_;
  const PlainMap& map_;
  Size size_;
  Peer peer_;
  std::vector<typename Peer::Picture> pictures_;
};

struct Pixman {
  using Handle = std::shared_ptr<pixman_image_t>;
  struct Picture {
    Handle handle;
    pixman_op_t op = PIXMAN_OP_SRC;
  };

  static Handle wrap(std::uint32_t* pixels, Size size) {
    return {
        pixman_image_create_bits(PIXMAN_a8r8g8b8, size.width, size.height, pixels, size.width * 4),
        pixman_image_unref};
  }

  static Picture prepare(const Image& image, Alpha alpha) {
    const Handle handle = wrap(nullptr, image.size());
    std::ranges::copy(image.premultiplied(), pixman_image_get_data(handle.get()));
    return {handle, alpha == Alpha::opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER};
  }

  Pixman(std::uint32_t* pixels, Size size) : target(wrap(pixels, size)) {}

  void clear() const {
    const int width = pixman_image_get_width(target.get());
    pixman_fill(pixman_image_get_data(target.get()), width, 32, 0, 0, width,
                pixman_image_get_height(target.get()), opaque_black);
  }

  void blit(const Picture& picture, const Rect& to) const {
    pixman_image_composite32(picture.op, picture.handle.get(), nullptr, target.get(), 0, 0, 0, 0,
                             to.x, to.y, to.width, to.height);
  }

  Handle target;
};

struct Sdl {
  using Handle = std::shared_ptr<SDL_Surface>;
  struct Picture {
    Handle handle;
  };

  static Picture prepare(const Image& image, Alpha alpha) {
    std::vector<std::uint8_t> rgba = image.to_rgba();
    const Handle straight(
        SDL_CreateRGBSurfaceWithFormatFrom(rgba.data(), image.width(), image.height(), 32,
                                           image.width() * 4, SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    const Uint32 format =
        alpha == Alpha::opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    const Handle surface(SDL_ConvertSurfaceFormat(straight.get(), format, 0), SDL_FreeSurface);
    SDL_SetSurfaceBlendMode(surface.get(),
                            alpha == Alpha::opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetSurfaceRLE(surface.get(), alpha == Alpha::opaque ? 0 : 1);
    return {surface};
  }

  Sdl(std::uint32_t* pixels, Size size)
      : target(SDL_CreateRGBSurfaceWithFormatFrom(pixels, size.width, size.height, 32,
                                                  size.width * 4, SDL_PIXELFORMAT_RGB888),
               SDL_FreeSurface) {}

  void clear() const { SDL_FillRect(target.get(), nullptr, opaque_black); }

  void blit(const Picture& picture, const Rect& to) const {
    SDL_Rect place{to.x, to.y, to.width, to.height};
    SDL_BlitSurface(picture.handle.get(), nullptr, target.get(), &place);
  }

  Handle target;
};

template <class Peer>
Contender blitting(const char* name, const Scene& scene, const PlainMap& map, Pixels& pixels) {
  const auto blitter = std::make_shared<Blitter<Peer>>(scene, map, pixels.data(), screen);
  return {name,
          [blitter, &scene](int frame, const auto& spots) {
            blitter->draw(scene.camera(frame), spots);
          },
          &scene};
}

std::uint32_t over(std::uint32_t top, std::uint32_t bottom) {
  const auto scaled = [rest = 255 - (top >> 24)](std::uint32_t pair) {
    const std::uint32_t t = (pair & 0x00FF00FF) * rest + 0x00800080;
    return (t + (t >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
  };
  return top + (scaled(bottom) | scaled(bottom >> 8) << 8);
}

void scaled_blit(const Image& image, const Rect& to, std::uint32_t* pixels) {
  const auto [width, height] = image.size();
  const std::uint32_t* texels = image.premultiplied().data();
  for (int y = std::max(to.y, 0); y < std::min(to.bottom(), screen.height); ++y) {
    const std::uint32_t* row =
        texels + ((2 * (y - to.y) + 1) * height - 1) / (2 * to.height) * width;
    for (int x = std::max(to.x, 0); x < std::min(to.right(), screen.width); ++x) {
      const std::uint32_t texel = row[((2 * (x - to.x) + 1) * width - 1) / (2 * to.width)];
      std::uint32_t& pixel = pixels[y * screen.width + x];
      if (texel != 0) pixel = texel >= opaque_black ? texel : over(texel, pixel);
    }
  }
}

}  // namespace

Contender plain_loop(const Scene& scene, const PlainMap& map, Pixels& pixels) {
  const auto draw = [&](int frame, const std::vector<SpriteSpot>& spots) {
    if (!scene.covered) std::ranges::fill(pixels, opaque_black);
    map.for_each_visible(scene.camera(frame), screen, spots,
                         [&](std::size_t index, const Rect& to) {
                           scaled_blit(map.tiles()[index].image, to, pixels.data());
                         });
  };
  return {"plain loop", draw, &scene};
}

Contender pixman(const Scene& scene, const PlainMap& map, Pixels& pixels) {
  return blitting<Pixman>("pixman", scene, map, pixels);
}

Contender sdl2(const Scene& scene, const PlainMap& map, Pixels& pixels) {
  return blitting<Sdl>("SDL2", scene, map, pixels);
}

Contender pixman_enlarging(const Scene& scene, const PlainMap& map, Pixels& pixels) {
  const auto zoom = static_cast<int>(scene.zoom);
  const Size small{screen.width / zoom + 2, screen.height / zoom + 2};
  const auto blitter = std::make_shared<Blitter<Pixman>>(scene, map, nullptr, small);
  pixman_image_t* source = blitter->peer().target.get();
  pixman_transform_t shrink;
  pixman_transform_init_scale(&shrink, pixman_fixed_1 / zoom, pixman_fixed_1 / zoom);
  pixman_image_set_transform(source, &shrink);
  pixman_image_set_filter(source, PIXMAN_FILTER_NEAREST, nullptr, 0);

  const auto draw = [=, &scene, target = Pixman::wrap(pixels.data(), screen)](int frame,
                                                                              const auto& spots) {
    const Point scroll = scene.camera(frame).target * zoom;
    const int x = scroll.x.round();
    const int y = scroll.y.round();
    blitter->draw({.target = {x / zoom, y / zoom}}, spots);
    pixman_image_composite32(PIXMAN_OP_SRC, source, nullptr, target.get(), x % zoom, y % zoom, 0, 0,
                             0, 0, screen.width, screen.height);
  };
  return {"pixman, enlarging", draw, &scene};
}

}  // namespace bench

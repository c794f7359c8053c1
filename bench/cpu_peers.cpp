#include "cpu_peers.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstring>
#include <memory>

#include "pixman_peer.hpp"

namespace bench {

using namespace calque;

namespace {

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

  void set_view(Size size) { size_ = size; }
  const Peer& peer() const { return peer_; }

 private:
  const Scene& scene_;
  const PlainMap& map_;
  Size size_;
  Peer peer_;
  std::vector<typename Peer::Picture> pictures_;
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
  const Size unscaled{screen.width / zoom + 2, screen.height / zoom + 2};
  const auto blitter = std::make_shared<Blitter<Pixman>>(scene, map, nullptr, unscaled);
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

Contender pixman_zooming(const Scene& scene, const PlainMap& map, Pixels& pixels) {
  const auto view_at = [](double zoom) {
    return Size{static_cast<int>(screen.width / zoom) + 2,
                static_cast<int>(screen.height / zoom) + 2};
  };
  const auto blitter = std::make_shared<Blitter<Pixman>>(scene, map, nullptr, view_at(scene.zoom));
  const auto draw = [=, &scene, target = Pixman::wrap(pixels.data(), screen)](int frame,
                                                                              const auto& spots) {
    const Camera camera = scene.camera(frame);
    const double step = 1 / camera.zoom;
    const double x = (camera.target.x * camera.zoom).round() * step;
    const double y = (camera.target.y * camera.zoom).round() * step;
    blitter->set_view(view_at(camera.zoom));
    blitter->draw({.target = {std::floor(x), std::floor(y)}}, spots);
    const Pixman::Handle& source = blitter->peer().target;
    Pixman::transform(source, {step, 0, x - std::floor(x)}, {0, step, y - std::floor(y)});
    Pixman::composite(PIXMAN_OP_SRC, source, target, {0, 0, screen.width, screen.height});
  };
  return {"pixman", draw, &scene};
}

}  // namespace bench

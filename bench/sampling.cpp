// Turning, smoothing and light on the CPU, beside pixman, as a Markdown table.
//
//     bench_sampling [SCENE...]
#include <fmt/core.h>

#include <calque/cpu_renderer.hpp>
#include <numbers>
#include <stdexcept>

#include "art.hpp"
#include "cpu_peers.hpp"
#include "pixman_peer.hpp"

namespace bench {
namespace {

using namespace calque;
using Spots = std::vector<SpriteSpot>;

constexpr Rect whole_screen{0, 0, screen.width, screen.height};

/// One scene, drawn by Calque and by pixman. pixman may have several ways, and its fastest counts.
class Race {
 public:
  Race(std::string name, Scene raced) : scene(std::move(raced)), name_(std::move(name)) {}

  /// pixman's picture of one tile of the crowd's sheet.
  Pixman::Handle sprite(int tile, int side) const {
    const Image& image = map.tiles()[map.first_sprite() + static_cast<std::size_t>(tile)].image;
    return Pixman::prepare(stretched(image, {side, side}), Alpha::translucent).handle;
  }

  template <class Draw>
  void add_pixman(Draw draw) {
    contenders_.push_back({"pixman", std::move(draw), &scene});
  }

  template <class Paint>
  void run(Paint paint, int compared_frame = 77) {
    CpuRenderer renderer({.threads = 1});
    Pixels pixels(peer_pixels.size());
    const auto draw = [&](int frame, const Spots& spots) {
      renderer.render(paint(frame, spots), {pixels.data(), screen});
    };
    const Spots spots = scene.crowd.at(compared_frame);
    draw(compared_frame, spots);
    double difference = 0;
    for (const Contender& peer : contenders_) {
      peer.draw(compared_frame, spots);
      difference = std::max(difference, mean_difference(pixels, peer_pixels));
    }
    if (difference > 1) {
      throw std::runtime_error(
          fmt::format("{}: the pictures differ by {:.2f} levels on average", name_, difference));
    }

    contenders_.push_back({"Calque", draw, &scene});
    const std::vector<double> ms = measure(contenders_);
    const double peer_ms = *std::min_element(ms.begin(), ms.end() - 1);
    fmt::print("| {} | {:.2f} | {:.3f} | {:.1f} | {:.2f} |\n", name_, peer_ms, ms.back(),
               peer_ms / ms.back(), difference);
    std::fflush(stdout);
  }

  const Scene scene;
  const PlainMap map{scene};
  Pixels peer_pixels = Pixels(std::size_t{screen.width} * screen.height);
  const Pixman::Handle target = Pixman::wrap(peer_pixels.data(), screen);
  const Contender peer_layers = pixman(scene, map, peer_pixels);

 private:
  std::string name_;
  std::vector<Contender> contenders_;
};

void spin(const std::string& name, Filter filter) {
  Race race(name, crowd(5000));

  std::vector<Pixman::Handle> discs;
  for (int tile = 0; tile < Crowd::tiles; ++tile) {
    discs.push_back(race.sprite(tile, Crowd::side));
    pixman_image_set_filter(
        discs.back().get(),
        filter == Filter::linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, nullptr, 0);
  }
  race.add_pixman([&](int frame, const Spots& spots) {
    race.peer_layers.draw(frame, {});
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const double cos = std::cos(Crowd::degrees(i, frame) * std::numbers::pi / 180);
      const double sin = std::sin(Crowd::degrees(i, frame) * std::numbers::pi / 180);
      constexpr int middle = Crowd::side / 2;
      const int half = static_cast<int>(std::ceil((std::abs(cos) + std::abs(sin)) * middle));
      const Pixman::Handle& disc = discs[static_cast<std::size_t>(spots[i].tile)];
      Pixman::transform(disc, {cos, sin, middle - (cos + sin) * half},
                        {-sin, cos, middle - (cos - sin) * half});
      Pixman::composite(
          PIXMAN_OP_OVER, disc, race.target,
          {spots[i].x + middle - half, spots[i].y + middle - half, 2 * half, 2 * half});
    }
  });

  CalqueScene ours(race.scene);
  race.run([&](int frame, const Spots& spots) {
    for (std::size_t i = 0; i < spots.size(); ++i)
      ours.sprites().set_sprite_rotation(i, Crowd::degrees(i, frame));
    return ours.paint(frame, spots, {.filter = filter});
  });
}

/// Additive puffs that each have one of twelve sizes, and an opacity, which both keep changing.
class Puffs {
 public:
  Puffs(const Race& race, int least_side) : least_side_(least_side), ours_(race.scene) {
    for (int i = 0; i < Crowd::tiles * sizes; ++i)
      scaled_.push_back(race.sprite(i / sizes, least_side + 2 * (i % sizes)));
    for (int alpha = 0; alpha < 256; ++alpha) masks_.push_back(Pixman::white(alpha));
  }

  /// At their spots divided by `shrink`.
  void draw(const Pixman::Handle& target, int frame, const Spots& spots, int shrink,
            bool fade) const {
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const Pixman::Handle& puff =
          scaled_[static_cast<std::size_t>(spots[i].tile * sizes + size_of(i, frame))];
      Pixman::composite(PIXMAN_OP_ADD, puff, target, place(i, frame, spots, shrink),
                        fade ? masks_[alpha_of(i, frame)] : no_mask_);
    }
  }

  void draw(Frame& target, int frame, const Spots& spots, int shrink, bool fade) {
    SpriteLayer& sprites = ours_.sprites();
    for (std::size_t i = 0; i < spots.size(); ++i) {
      sprites.set_sprite_location(i, place(i, frame, spots, shrink).to_box());
      if (fade) sprites.set_sprite_tint(i, {255, 255, 255, alpha_of(i, frame)});
    }
    target.draw(sprites, {.blend = Blend::add});
  }

 private:
  static constexpr int sizes = 12;

  static int size_of(std::size_t i, int frame) { return (static_cast<int>(i) * 7 + frame) % sizes; }
  static std::uint8_t alpha_of(std::size_t i, int frame) {
    return static_cast<std::uint8_t>(30 + (static_cast<int>(i) * 13 + frame * 3) % 220);
  }
  Rect place(std::size_t i, int frame, const Spots& spots, int shrink) const {
    const int side = least_side_ + 2 * size_of(i, frame);
    return {spots[i].x / shrink, spots[i].y / shrink, side, side};
  }

  int least_side_;
  CalqueScene ours_;
  std::vector<Pixman::Handle> scaled_;
  std::vector<Pixman::Handle> masks_;
  Pixman::Handle no_mask_;
};

void sparks(const std::string& name) {
  Race race(name, smoke(20'000));
  Puffs puffs(race, 4);
  race.add_pixman([&](int frame, const Spots& spots) {
    race.peer_layers.draw(frame, {});
    puffs.draw(race.target, frame, spots, 1, true);
  });
  race.run([&](int frame, const Spots& spots) {
    Frame picture = paint_layers(race.scene, frame);
    puffs.draw(picture, frame, spots, 1, true);
    return picture;
  });
}

void zooming(const std::string& name) {
  Scene scene = scroll(name, {.zoom = 2});
  scene.zoom_sweep = 1;
  Race race(name, scene);
  race.add_pixman(pixman_zooming(race.scene, race.map, race.peer_pixels).draw);
  // pixman enlarges the picture as a whole, while Calque puts each tile's edges on whole pixels.
  // Those are one picture only at a whole zoom, so that is where they are compared.
  constexpr int frame_at_zoom_3 = 240;
  race.run([&](int frame, const Spots&) { return paint_layers(race.scene, frame); },
           frame_at_zoom_3);
}

void smooth(const Pixman::Handle& image, Size from, Size to) {
  Pixman::transform(image, {1.0 * from.width / to.width, 0, 0},
                    {0, 1.0 * from.height / to.height, 0});
  pixman_image_set_filter(image.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
  pixman_image_set_repeat(image.get(), PIXMAN_REPEAT_PAD);
}

void backdrops(const std::string& name) {
  Race race(name, crowd(0));
  const Image hills = make_sheet({1400, 800}, {1, 1}, 3, hills_alpha);
  const auto place = [](int i, int frame) {
    return Rect{-bounce(90 * i + frame * (i + 1), 280), 60 * i - 178, 2200, 1258};
  };
  const Pixman::Handle peer_hills = Pixman::prepare(hills, Alpha::translucent).handle;
  smooth(peer_hills, hills.size(), place(0, 0).size());
  race.add_pixman([&](int frame, const Spots&) {
    race.peer_layers.draw(frame, {});
    for (int i = 0; i < 3; ++i)
      Pixman::composite(PIXMAN_OP_OVER, peer_hills, race.target, place(i, frame));
  });
  race.run([&](int frame, const Spots&) {
    Frame picture = paint_layers(race.scene, frame);
    for (int i = 0; i < 3; ++i)
      picture.draw_stretched(hills, {}, place(i, frame).to_box(), {.filter = Filter::linear});
    return picture;
  });
}

void night(const std::string& name) {
  constexpr int shrink = 4;
  constexpr Size map_size{screen.width / shrink, screen.height / shrink};
  Scene scene = scroll(name);
  scene.crowd = smoke(200).crowd;
  Race race(name, scene);
  Puffs puffs(race, 40);

  const Pixman light(nullptr, map_size);
  const Pixman::Handle white = Pixman::white(255);
  smooth(light.target, map_size, screen);
  for (const bool as_mask : {false, true}) {
    race.add_pixman([&, as_mask](int frame, const Spots& spots) {
      race.peer_layers.draw(frame, {});
      light.clear(0xFF141828);
      puffs.draw(light.target, frame, spots, shrink, false);
      pixman_image_set_component_alpha(light.target.get(), as_mask ? 1 : 0);
      if (as_mask)
        return Pixman::composite(PIXMAN_OP_IN_REVERSE, white, race.target, whole_screen,
                                 light.target);
      Pixman::composite(PIXMAN_OP_MULTIPLY, light.target, race.target, whole_screen);
    });
  }
  race.run([&](int frame, const Spots& spots) {
    Frame light_map(map_size);
    light_map.clear({0x14, 0x18, 0x28});
    puffs.draw(light_map, frame, spots, shrink, false);
    Frame picture = paint_layers(race.scene, frame);
    picture.draw_over(light_map, {.blend = Blend::multiply, .filter = Filter::linear});
    return picture;
  });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  using namespace bench;
  const std::vector<std::string> chosen(argv + 1, argv + argc);
  const auto run = [&](const char* name, auto race, auto... arguments) {
    if (chosen.empty() || std::ranges::count(chosen, name) > 0) race(name, arguments...);
  };
  fmt::print(
      "| scene | pixman | Calque | times pixman | mean difference |\n|---|--:|--:|--:|--:|\n");
  run("spin", spin, calque::Filter::nearest);
  run("spin-linear", spin, calque::Filter::linear);
  run("sparks", sparks);
  run("zooming", zooming);
  run("backdrops", backdrops);
  run("night", night);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_sampling: %s\n", error.what());
  return 1;
}

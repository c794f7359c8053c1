#pragma once

#include <calque/camera.hpp>
#include <calque/frame.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <string>
#include <vector>

// What every contender is asked to draw.
namespace bench {

inline constexpr calque::Size screen{1920, 1080};

struct SceneLayer {
  calque::TileLayer tiles;
  double parallax = 1;
};

struct SpriteSpot {
  int x;  ///< In screen pixels.
  int y;
  int tile;  ///< Counting along the sheet's one row.
};

/// Along one axis, a sprite is at `bounce(start + frame * speed, room)`.
struct Drift {
  int start;
  int speed;
  int room;
};

/// Square sprites that drift about the screen, above the layers.
struct Crowd {
  static constexpr int side = 32;
  static constexpr int tiles = 16;

  calque::Image sheet = {};
  int count = 0;

  /// Where they are in a frame. Working that out is the game's business, and is not timed.
  std::vector<SpriteSpot> at(int frame) const;
  /// Axis 0 is x, and 1 is y.
  static Drift drift(int sprite, int axis);
  /// How far a sprite has turned, in the scenes that turn them.
  static double degrees(std::size_t sprite, int frame) {
    return (static_cast<int>(sprite * 37) + frame * static_cast<int>(1 + sprite % 5)) % 360 + 0.3;
  }
};

struct Scene {
  std::string name = {};
  std::vector<SceneLayer> layers = {};
  Crowd crowd = {};
  double zoom = 1;
  double zoom_sweep = 0;     ///< The zoom grows by this over 240 frames, then shrinks back.
  calque::Point start = {};  ///< The world point at the screen's corner in frame 0.
  int travel = 400;          ///< The camera moves (3, 2) screen pixels this often, then turns back.
  bool covered = true;  ///< Whether opaque tiles cover the screen, so that it needs no clearing.
  bool keeps_buffer = false;  ///< Whether Calque is told that the buffer holds its last frame.

  calque::Camera camera(int frame) const;
};

struct ScrollOptions {
  int tile = 16;
  int cells = 1024;
  double zoom = 1;
};

/// Random cells in four layers: ground (full, opaque), detail (40%, cut out), props (15%, cut out)
/// and shade (10%, translucent), each from a sheet of 64 tiles.
Scene scroll(const std::string& name = "scroll", const ScrollOptions& options = {});
/// The four layers, each moving at a speed of its own.
Scene parallax();
/// The four layers as diamonds of 32 x 16.
Scene isometric();
/// The four layers under a still camera, and 50 discs.
Scene board();
/// The ground, and cut-out discs.
Scene crowd(int count = 20'000);
/// The ground, and translucent puffs.
Scene smoke(int count = 5'000);

/// The scene's layers alone, with the camera back at screen pixels.
calque::Frame paint_layers(const Scene& scene, int frame, const calque::DrawOptions& options = {});

/// A scene through Calque's public API, from moving the sprites to the finished Frame.
class CalqueScene {
 public:
  explicit CalqueScene(const Scene& scene);
  calque::Frame paint(int frame, const std::vector<SpriteSpot>& spots,
                      const calque::DrawOptions& options = {});
  calque::SpriteLayer& sprites() { return sprites_; }

 private:
  const Scene& scene_;
  calque::SpriteLayer sprites_;
};

}  // namespace bench

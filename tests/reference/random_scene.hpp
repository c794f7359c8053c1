#pragma once

#include <calque/effects.hpp>
#include <calque/frame.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

namespace calque::test {

/// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// Both ends included.
  int between(int low, int high);
  double real(double low, double high) { return low + (high - low) * between(0, 1 << 20) / 0x1p20; }
  bool one_in(int n) { return between(1, n) == 1; }
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
  }
  Color color(bool opaque = false);

 private:
  std::uint64_t state_;
};

/// A sheet whose tiles are, at random, empty, opaque, cut out or translucent.
Image random_sheet(Dice& dice, Size tile, Size tiles);
/// Many pixels of such a sheet have this colour, so that a palette swap finds some.
inline constexpr Color common_color{200, 120, 40};

Effect random_effect(Dice& dice);

/// With the defaults, a scene stays within what the pixel contract makes exact.
struct SceneOptions {
  bool rotation = false;     ///< By free angles: sprites, slanted lines and turned hexagons.
  bool linear = false;       ///< Filter::linear.
  bool blend_modes = false;  ///< add, multiply and screen.
  bool all_blend_modes = false;
  bool extreme = false;    ///< The farthest coordinates, the ends of the zoom range, tiny frames.
  bool shapes = false;     ///< Polygons, arcs, and triangles of one colour each.
  bool gradients = false;  ///< With `shapes`: a colour for each corner.
  bool effects = false;    ///< And flashes.
  /// Frames inside the Frame, masks and a turned camera. Without `rotation`, it turns by right
  /// angles.
  bool inner_frames = false;
};

/// A little of everything that a Frame can hold, changing as a game's would.
class RandomScene {
 public:
  explicit RandomScene(std::uint64_t seed, const SceneOptions& options = {});

  Frame frame() const;
  /// A few edits: to cells, sprites, the time, the list of draws or, now and then, the camera.
  void change();

 private:
  struct Shape {
    Box box;
    Color color;
    int kind;
  };
  struct Outline {
    std::vector<Point> points;
    Color color;
    int kind;
  };
  struct Triangles {
    std::vector<Frame::Vertex> vertices;
    Image image;
  };
  using Inner = std::shared_ptr<RandomScene>;
  struct Item {
    std::variant<TileLayer, SpriteLayer, Image, Shape, Outline, Triangles, Inner> content;
    DrawOptions options = {};
    std::optional<Rect> clip = {};
    Box box = {};  ///< Where an image goes.
  };

  static void draw(Frame& frame, const Outline& outline, const Box& box,
                   const DrawOptions& options);
  Item make_item();
  Item make_extra_item();
  void turn_at_random(DrawOptions& options);
  DrawOptions make_options();
  Grid make_grid();
  Tileset make_tileset(bool regular);
  TileLayer make_tiles(const Grid& grid, bool regular);
  SpriteLayer make_sprites();
  void set_random_cell(TileLayer& layer, GridPoint at);
  void set_random_sprite(SpriteLayer& layer, int index);
  GridPoint cell_in_view();
  Box box_in_view();

  Dice dice_;
  SceneOptions options_;
  Size size_;
  Size cell_size_;
  Color background_;
  Camera camera_;
  Point distance_;  ///< Added to the camera and to every draw's offset.
  double time_ = 0;
  std::vector<Item> items_;
};

}  // namespace calque::test

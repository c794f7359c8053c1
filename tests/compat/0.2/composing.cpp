// Inner Frames, effects, shapes, sprite settings, the turned camera and Vec2, as 0.2 has them.
#include <calque/calque.hpp>
#include <calque/effects.hpp>
#include <calque/vec2.hpp>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

constexpr Color red{255, 0, 0};
constexpr Color blue{0, 0, 255};

Image pixels_of(const Frame& frame) { return CpuRenderer({.threads = 1}).render(frame); }

Image red_square() {
  Frame frame({4, 4});
  frame.clear(red);
  return pixels_of(frame);
}

void inner_frames() {
  Frame frame({16, 16});
  Frame inner = frame.blank();
  inner.draw_repeated(red_square(), {0, 0, 8, 16}, {1, 1});
  frame.draw(inner, Box{0, 0, 16, 16},
             {.flip = Flip::horizontal, .rotation = 90, .pivot = Point{8, 8}});
  check(pixels_of(frame).pixel(1, 15) == red && pixels_of(frame).pixel(1, 1).a == 0);
  frame.draw_over(inner, {.flash = blue});
  check(pixels_of(frame).pixel(1, 1) == blue);
  const DrawOptions flipped{.flip = Flip::vertical};
  const Flip flip = flipped.flip;
  check(flip == Flip::vertical && flipped.flip != DrawOptions{}.flip);
  check_order({Blend::exclusion, Blend::subtract, Blend::erase, Blend::keep_inside}, 12);
  check(Frame::max_depth >= 16 && Frame::max_inner_side >= 16384 &&
        Frame::max_inner_pixels >= 1 << 27);
}

void every_effect() {
  using namespace effects;
  const DrawOptions::Effect swap = palette({ColorSwap{.from = red, .to = blue}});
  const Effect all = outline(red, 1)
                         .then(shadow(red, {1, 1}))
                         .then(color_matrix({}))
                         .then(grey(1))
                         .then(sepia(1))
                         .then(hue(9))
                         .then(color_table(neutral_color_table(2)))
                         .then(blur(1))
                         .then(bloom(0.5, 2, 1))
                         .then(row_offsets({1}))
                         .then(waves(1, 4, 0))
                         .then(dissolve(red_square(), 0.5))
                         .then(scanlines(0.3, 2));
  check(static_cast<bool>(all) && all != swap);
  Frame frame({4, 4});
  frame.draw_image(red_square(), {}, {.effect = all});
  frame.draw_image(red_square(), {}, {.effect = swap});
  check(pixels_of(frame).pixel(1, 1) == blue);
}

void shapes() {
  const Box box{0, 0, 9, 9};
  Frame frame({9, 9});
  frame.fill_gradient(box, red, blue, 45);
  frame.fill_radial_gradient(box, red, blue);
  frame.fill_circle({4, 4}, 3, red);
  frame.fill_ellipse(box, red);
  frame.fill_arc({4, 4}, 3, 0, 90, red);
  frame.draw_circle({4, 4}, 3, red, 1);
  frame.draw_ellipse(box, red, 1);
  frame.draw_arc({4, 4}, 3, 0, 90, red, 1);
  frame.draw_polyline({{0, 0}, {8, 8}}, red, Frame::hairline);
  const Frame::Vertex corners[] = {
      {.position = {0, 0}, .color = red, .texel = {0, 0}}, {{9, 0}}, {{0, 9}}};
  frame.draw_triangles(corners, red_square());
  frame.fill_polygon({{9, 0}, {9, 9}, {0, 9}}, blue);
  check(pixels_of(frame).pixel(2, 2) == red && pixels_of(frame).pixel(7, 7) == blue);
}

void sprites() {
  SpriteLayer layer;
  const SpriteId id = layer.add_sprite();
  const Box boxes[] = {{1, 2, 3, 4}};
  layer.set_sprites(
      0, SpriteLayer::Batch{
             .locations = boxes, .positions = {}, .textures = {}, .tints = {}, .rotations = {}});
  layer.set_sprite_pivot(id, {1, 1});
  layer.set_sprite_visible(id, false);
  layer.set_sprite_flash(id, blue);
  layer.set_sprite_effect(id, effects::grey());
  check(layer.sprite_location(id) == boxes[0] && layer.sprite_pivot(id) == Point{1, 1});
  check(!layer.sprite_visible(id) && layer.sprite_flash(id) == blue &&
        layer.sprite_effect(id) == effects::grey());
  check(layer.sprite_flip(id) == Flip::none && layer.sprite_rotation(id) == 0 &&
        layer.sprite_sort_offset(id) == 0 && layer.sprite_tint(id).a == 255);
  layer.set_sprite_pivot(id, std::nullopt);
  layer.set_sprite_effect(id, SpriteLayer::Effect{});
  check(!layer.sprite_pivot(id) && !layer.sprite_effect(id));
  layer.set_sprite_image(id, red_square());
  check(layer.sprite_image(id).value_or(SpriteLayer::Picture{}).image.width() == 4);
  check(layer.sprite_image(id).value_or(SpriteLayer::Picture{}).source == Rect{0, 0, 4, 4});
  layer.set_sprite_tile(id, Tileset(red_square(), {.tile_size = {2, 2}}), 3);
  check(layer.sprite_tile(id).value_or(SpriteLayer::TileRef{}).id == 3);
  check(layer.sprite_tile(id).value_or(SpriteLayer::TileRef{}).tileset.tile_count() == 4);
  check(layer.sprite_animation(id).poses().size() == 1 && layer.sprite_start_time(id) == 0);
}

void cameras_and_vectors() {
  Follower follower({0, 0}, {.rotation = 90});
  follower.shake(2, 0.5);
  check(follower.camera({0, 0, 8, 8}).rotation == 90);
  check(Camera{.rotation = 90}.to_screen({4, 0}) == Point{0, 4});

  Vec2 v = -(Vec2(Point{3, 0}) + Vec2{0, 4} - Vec2{});
  v *= 2;
  v /= 2;
  v += v * 1;
  v -= 1 * v / 2;
  check(v.length() == 5 && v.dot(v) == 25 && v.normalized().y == -0.8);
  Point point = v;
  point *= 4;
  point /= 2;
  check(0.5 * point == Point{-3, -4});
}

}  // namespace

int main() {
  inner_frames();
  every_effect();
  shapes();
  sprites();
  cameras_and_vectors();
}

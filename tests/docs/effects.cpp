#include <calque/effects.hpp>
#include <calque/lighting.hpp>
#include <calque/sprite_layer.hpp>

namespace docs::light_and_effects {

using namespace calque;

void on_pictures(Frame& frame, const Image& statue, Point at, SpriteLayer& actors, SpriteId guard) {
  frame.draw_image(statue, at, {.effect = effects::grey().then(effects::outline({255, 255, 255}))});
  actors.set_sprite_effect(guard, effects::palette({{{58, 92, 145}, {168, 64, 61}}}));
}

void pause(Frame& frame, const Map& map, const SpriteLayer& actors) {
  Frame scene = frame.blank();
  scene.draw(map, actors);
  frame.draw_over(scene, {.effect = effects::grey().then(effects::blur(6))});
}

void minimaps(Frame& frame, const Map& map) {
  Frame minimap({80, 60});
  minimap.set_camera({.zoom = 1.0 / 8});
  minimap.draw(map);

  frame.draw(minimap, Box{8, 8, 80, 60}, {.opacity = 0.8});

  Frame porthole = minimap;
  porthole.set_camera({});
  porthole.fill_circle({40, 30}, 30, {255, 255, 255}, {.blend = Blend::keep_inside});
  frame.draw(porthole, Box{8, 8, 80, 60});
}

void night(Frame& frame, const Map& map, const SpriteLayer& actors, Point hero) {
  Lighting lighting({.ambient = {40, 40, 90}});

  frame.draw(map, actors);
  lighting.set_map(map);
  lighting.draw(frame, {{.position = hero, .radius = 90, .color = {255, 200, 130}}});

  Frame fog = frame.blank();
  fog.clear({0, 0, 0, 220});
  fog.fill_polygon(lighting.visibility_polygon(hero, 64), {255, 255, 255}, {.blend = Blend::erase});
  frame.draw_over(fog);
}

Lighting without_water() {
  const auto casts_shadow = [](const Map& map, const Collider& solid) {
    return map.layer(solid.layer).name != "Water";
  };
  return Lighting({.solid = {"Walls", "Water"}, .casts_shadow = casts_shadow});
}

}  // namespace docs::light_and_effects

// Picking on a hexagonal map: point at a cell to learn about it, click a marked one to go there.
#include <calque/calque.hpp>
#include <iostream>
#include <map>

using namespace calque;

namespace {

constexpr Color ink{33, 24, 44};
constexpr int moves_in_a_turn = 3;

using Costs = std::map<GridPoint, int>;

/// Notes the cheapest way to every cell within a turn's reach. Tiles with no cost are impassable.
void explore(const Map& map, GridPoint cell, int spent, Costs& costs) {
  const auto known = costs.find(cell);
  if (spent > moves_in_a_turn || (known != costs.end() && known->second <= spent)) return;
  costs[cell] = spent;
  for (const GridPoint next : map.grid().neighbors(cell)) {
    const Property& cost = map.cell_property(next, "cost");
    if (cost.has_value()) explore(map, next, spent + cost.as_int(), costs);
  }
}

Costs reach_from(const Map& map, GridPoint cell) {
  Costs costs;
  explore(map, cell, 0, costs);
  return costs;
}

}  // namespace

int main() try {
  Gui gui({.title = "Hexes", .canvas = {384, 216}, .text_input = false});
  const auto assets = program_folder() / "assets/hexes";
  const Map map = load_map(assets / "island.tmx");
  const Image figure = load_image(assets / "scout.png");
  const Grid grid = map.grid();
  const Camera camera{.target = map.bounds().center() - Point{0, 18}, .anchor = {192, 108}};

  GridPoint scout{5, 6};
  GridPoint hovered = scout;
  Costs reach = reach_from(map, scout);

  const auto update = [&](const Tick& /*tick*/) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    hovered = grid.cell_at(camera.to_world(gui.mouse().position()));
    if (gui.mouse().pressed(MouseButton::left) && reach.contains(hovered)) {
      scout = hovered;
      reach = reach_from(map, scout);
    }
  };

  const auto render = [&](Frame& frame, double /*alpha*/) {
    frame.set_camera(camera);
    frame.draw(map);
    const TextOptions label{.color = {255, 240, 160}, .outline = ink, .align = TextAlign::center};
    for (const auto& [cell, cost] : reach) {
      const Point middle = grid.cell_box(cell).center();
      if (cost > 0) frame.draw_text(std::to_string(cost), middle - Point{0, 6}, label);
    }
    frame.draw_polygon(grid.cell_outline(hovered), {255, 255, 255});
    frame.draw_image(figure, grid.cell_box(scout).center() - Point{8, 19});

    frame.set_camera({});
    const std::string place = std::to_string(hovered.x) + ", " + std::to_string(hovered.y);
    frame.draw_text(map.tile_info(hovered).class_name + " at " + place, {6, 4}, {.outline = ink});
    frame.draw_text("Click a number to go there", {6, 200}, {.outline = ink});
  };

  run(gui, {}, update, render);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

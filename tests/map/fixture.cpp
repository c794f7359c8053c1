#include "map/fixture.hpp"

#include <calque/cpu_renderer.hpp>
#include <calque/image_file.hpp>

namespace calque {

std::ostream& operator<<(std::ostream& out, GridPoint cell) { return out << Point{cell.x, cell.y}; }

std::ostream& operator<<(std::ostream& out, const Cell& cell) {
  return out << "tile " << cell.id << " of " << cell.tileset << ", flip "
             << static_cast<int>(cell.flip);
}

std::ostream& operator<<(std::ostream& out, const Property& property) {
  return out << property.to_string() << " of type " << static_cast<int>(property.type());
}

namespace test {

Color tile_color(int id) {
  return {static_cast<std::uint8_t>(id * 16), static_cast<std::uint8_t>(240 - id * 16), 100};
}

Image map_sheet() {
  return paint({16, 16}, [](int x, int y) {
    return x % 4 == 1 && y % 4 == 0 ? white : tile_color(y / 4 * 4 + x / 4);
  });
}

int tile_at(const Image& picture, int x, int y) {
  const Color color = picture.pixel(x, y);
  return color == tile_color(color.r / 16) ? color.r / 16 : -1;
}

Ids tiles_in(const Image& picture) {
  Ids ids;
  for (int y = 2; y < picture.height(); y += 4) {
    for (int x = 2; x < picture.width(); x += 4) ids.push_back(tile_at(picture, x, y));
  }
  return ids;
}

Image picture_of(const Map& map, const MapDrawOptions& options) {
  const Box bounds = map.bounds();
  Frame frame({bounds.width.ceil(), bounds.height.ceil()});
  frame.set_camera({.target = bounds.position()});
  frame.draw(map, options);
  return CpuRenderer({.threads = 1}).render(frame);
}

std::string tmx(const std::string& body, const std::string& attributes) {
  return "<map " + attributes + " width='3' height='1' tilewidth='4' tileheight='4'>\n" + body +
         "</map>\n";
}

std::string sheet_tileset(const std::string& body, const std::string& attributes) {
  return "<tileset " + attributes +
         " firstgid='1' name='sheet' tilewidth='4' tileheight='4'><image source='sheet.png'/>" +
         body + "</tileset>\n";
}

std::string csv_layer(const std::string& name, const std::string& cells,
                      const std::string& attributes, const std::string& body) {
  return "<layer name='" + name + "' " + attributes + ">" + body + "<data encoding='csv'>" + cells +
         "</data></layer>\n";
}

std::string property(const std::string& name, const std::string& type, const std::string& value) {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
         "'/></properties>";
}

std::string tmj(const std::string& members) {
  return R"({"type": "map", "width": 3, "height": 1, "tilewidth": 4, "tileheight": 4,)"
         "\n" +
         members + "}";
}

MapFolder::MapFolder() { save_png(map_sheet(), folder / "sheet.png", {.threads = 1}); }

}  // namespace test
}  // namespace calque

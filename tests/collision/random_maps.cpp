#include "collision/random_maps.hpp"

#include <array>
#include <calque/image_file.hpp>
#include <calque/map_file.hpp>
#include <fstream>
#include <string>

#include "collision/dice.hpp"

namespace calque::test {
namespace {

constexpr int cells_across = 12;

constexpr std::array grids{"orientation='orthogonal'",
                           "orientation='isometric'",
                           "orientation='orthogonal'",
                           "orientation='staggered' staggeraxis='y' staggerindex='odd'",
                           "orientation='hexagonal' hexsidelength='8' staggeraxis='x' "
                           "staggerindex='even'",
                           "orientation='oblique' skewx='5'"};

std::string attribute(const std::string& name, Coord value) {
  return " " + name + "='" + std::to_string(value.pixels()) + "'";
}

std::string solid_property(const std::string& value) {
  return "<properties><property name='solid' type='bool' value='" + value + "'/></properties>";
}

/// An <object> of any kind whose position lies between `low` and `high`.
std::string random_shape(Dice& dice, int low, int high, const std::string& attributes) {
  std::string text = "<object" + attributes;
  for (const char* name : {"x", "y"}) text += attribute(name, dice.coord(low, high));
  if (dice.one_in(4)) text += attribute("rotation", dice.between(-180, 180));
  const int kind = dice.between(0, 5);
  if (kind < 3 || attributes.find("gid") != std::string::npos) {
    for (const char* name : {"width", "height"}) text += attribute(name, dice.coord(0, 16));
    return text + (kind == 0 ? "><ellipse/></object>" : "/>");
  }
  text += kind == 3 ? "><polyline points='0,0" : "><polygon points='0,0";
  for (int corners = dice.between(2, 4); corners > 0; --corners) {
    const Point corner = dice.point(-12, 12);
    text += " " + std::to_string(corner.x.pixels()) + "," + std::to_string(corner.y.pixels());
  }
  return text + "'/></object>";
}

std::string random_tileset(Dice& dice) {
  std::string text =
      "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='12' columns='12'>";
  if (dice.one_in(3)) text += "<tileoffset x='3' y='-2'/>";
  text += "<image source='sheet.png' width='192' height='16'/>";
  const std::array<std::string, 6> shapes{
      "<object width='16' height='16'/>",
      "<object y='16'><polygon points='0,0 16,-16 16,0'/></object>",
      random_shape(dice, 0, 12, ""),
      random_shape(dice, 0, 12, ""),
      random_shape(dice, 0, 4, ""),
      random_shape(dice, -50, 50, "")};
  for (std::size_t id = 0; id < shapes.size(); ++id) {
    text += "<tile id='" + std::to_string(id) + "'><objectgroup>" + shapes[id];
    text += (id == 4 ? shapes[2] : "") + "</objectgroup></tile>";
  }
  return text + "<tile id='6'>" + solid_property("true") + "</tile><tile id='7'>" +
         solid_property("false") +
         "</tile><tile id='8' type='rock'/><wangsets><wangset><wangcolor name='water'/>"
         "<wangtile tileid='9' wangid='0,1,0,0,0,1,0,1'/>"
         "<wangtile tileid='10' wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets></tileset>";
}

std::string random_layer(Dice& dice, const std::string& name) {
  std::string text = "<layer name='" + name + "' width='12' height='12'";
  if (dice.one_in(2)) text += attribute("offsetx", dice.coord(-9, 9));
  if (dice.one_in(2)) text += attribute("offsety", dice.coord(-9, 9));
  text += "><data encoding='csv'>";
  for (int cell = 0; cell < cells_across * cells_across; ++cell) {
    const auto flips = static_cast<unsigned>(dice.between(0, 7)) << 29;
    text += cell > 0 ? "," : "";
    text += std::to_string(dice.one_in(6) ? flips | static_cast<unsigned>(dice.between(1, 12)) : 0);
  }
  return text + "</data></layer>";
}

std::string random_objects(Dice& dice) {
  std::string text = "<objectgroup name='things'" + attribute("offsetx", dice.coord(-9, 9)) + ">";
  for (int id = 1; id <= 24; ++id) {
    std::string attributes = " id='" + std::to_string(id) + "'";
    if (dice.one_in(3)) attributes += " type='rock'";
    if (dice.one_in(4)) attributes += " gid='" + std::to_string(dice.between(1, 12)) + "'";
    text += random_shape(dice, 0, 192, attributes);
  }
  return text + "</objectgroup>";
}

/// FNV-1a, over whole numbers.
struct Digest {
  std::uint32_t value = 2166136261;

  void add(std::int64_t number) { value = (value ^ static_cast<std::uint32_t>(number)) * 16777619; }
  void add(const Box& box) {
    for (const Coord part : {box.x, box.y, box.width, box.height}) add(part.steps());
  }
};

}  // namespace

Map random_map(int seed, const std::filesystem::path& folder) {
  Dice dice(seed);
  std::string text = std::string("<map width='12' height='12' tilewidth='16' tileheight='16' ") +
                     grids[static_cast<std::size_t>(seed) % grids.size()] + ">";
  text += random_tileset(dice);
  text += random_layer(dice, "ground");
  text += random_layer(dice, "walls");
  text += random_objects(dice);
  std::ofstream(folder / "random.tmx") << text << "</map>";
  save_png(Image::from_premultiplied({192, 16}, std::vector<std::uint32_t>(std::size_t{192} * 16)),
           folder / "sheet.png");
  return load_map(folder / "random.tmx");
}

std::uint32_t digest_of_moves(int seed, const std::filesystem::path& folder) {
  const Map map = random_map(seed, folder);
  const std::array<CollisionOptions, 4> choices{{{},
                                                 {.solid = {"walls"}, .edges = true},
                                                 {.solid = {"rock", "water"}},
                                                 {.solid = {"things", "water"}, .edges = true}}};
  Dice dice(-seed);
  Digest digest;
  for (int actor = 0; actor < 40; ++actor) {
    const CollisionOptions& options = choices[static_cast<std::size_t>(actor) % choices.size()];
    Box box{dice.coord(-8, 200), dice.coord(-8, 200), dice.coord(0, 14), dice.coord(0, 14)};
    for (int move = 0; move < 12; ++move) {
      const int speed = dice.one_in(8) ? 300 : 12;
      Point by = dice.point(-speed, speed);
      if (dice.one_in(3)) (dice.one_in(2) ? by.x : by.y) = 0;
      const Slide slide = map.move_and_slide(box, by, options);
      box = slide.box;
      digest.add(box);
      for (const bool side : {slide.left, slide.right, slide.top, slide.bottom}) digest.add(side);
    }
    for (const Collider& found : map.colliders(box.grown(dice.coord(0, 30)), options)) {
      digest.add(found.layer);
      digest.add(found.shape.box);
      digest.add(found.cell ? found.cell->y * cells_across + found.cell->x : -1);
      for (const char digit : found.object) digest.add(digit);
      for (const Point corner : found.shape.outline()) digest.add(Box{corner.x, corner.y, 0, 0});
    }
  }
  return digest.value;
}

}  // namespace calque::test

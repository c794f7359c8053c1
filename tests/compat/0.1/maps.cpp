// Maps, worlds, properties and live reload.
#include <calque/calque.hpp>
#include <fstream>

#include "check.hpp"

using namespace calque;

namespace {

static_assert(have_defaults<Level, Enum, MapLayer, MapLimits, Property>);

constexpr std::string_view tmx = R"(<map class="cave" orientation="orthogonal" width="3" height="1"
 tilewidth="8" tileheight="8" backgroundcolor="#010203">
 <properties><property name="depth" type="int" value="7"/></properties>
 <tileset firstgid="1" name="rocks" tilewidth="8" tileheight="8"><image source="rocks.png"/>
  <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties>
  </tile></tileset>
 <layer name="Floor" width="3" height="1"><data encoding="csv">1,1,2</data></layer>
 <objectgroup name="Things"><object id="4" name="hero" x="1" y="2" width="3" height="4"/></objectgroup>
 <imagelayer name="Sky" visible="0"><image source="absent.png"/></imagelayer>
</map>)";

void enumerations() {
  check_order({MapFormat::none, MapFormat::tiled, MapFormat::ldtk});
  check_order({WarningKind::missing_file, WarningKind::unknown_tile, WarningKind::unsupported});
  check_order({LayerKind::tiles, LayerKind::objects, LayerKind::image, LayerKind::group});
  check_order({Side::north, Side::north_east, Side::east, Side::south_east, Side::south,
               Side::south_west, Side::west, Side::north_west, Side::above, Side::below,
               Side::overlapping});
  check_order({PropertyType::none, PropertyType::boolean, PropertyType::integer,
               PropertyType::number, PropertyType::string, PropertyType::color, PropertyType::file,
               PropertyType::object, PropertyType::cell, PropertyType::tile, PropertyType::list,
               PropertyType::members});
}

void properties() {
  Properties all(std::vector<Properties::Entry>{{"on", true}, {"count", 2}, {"share", 0.5}});
  all.set("name", "a");
  all.set("color", Color{1, 2, 3});
  all.set("file", FileRef{.path = "a.png"});
  all.set("object", ObjectRef{.id = "4", .level = ""});
  all.set("cell", GridPoint{1, 2});
  all.set("tile", TileRef{.tileset = 0, .source = {0, 0, 8, 8}});
  all.set("list", std::vector<Property>{std::int64_t{1}, std::string("b")});
  check(all["on"].as_bool() && all["count"].as_int() == 2 && all["share"].as_number() == 0.5);
  check(all["name"].as_string() == "a" && all["color"].as_color() == Color{1, 2, 3});
  check(all["file"].type() == PropertyType::file && all["object"].as_object().id == "4");
  check(all["cell"].as_cell() == GridPoint{1, 2} && all["tile"].as_tile().source.width == 8);
  check(all["list"].as_list().size() == 2 && all["count"].to_string() == "2");
  check(!all["other"].has_value() && all["other"].as_int(9) == 9);
  check(!all.empty() && all.end() - all.begin() == 10);
  const Property nested = Property(all).with_class_name("Bag");
  check(nested.class_name() == "Bag" && nested.as_members() == all && nested["on"] == all["on"]);
}

void ask(const Map& map) {
  check(map.format() == MapFormat::tiled && Map().format() == MapFormat::none && !map.infinite());
  check(map.grid() == map.grid("Floor") && map.cell_bounds() == Rect{0, 0, 3, 1});
  check(map.bounds() == Box{0, 0, 24, 8} && map.background() == Color{1, 2, 3});
  check(map.class_name() == "cave" && map.properties()["depth"].as_int() == 7);

  const MapTileset& rocks = map.tilesets()[0];
  check(rocks.name == "rocks" && rocks.class_name.empty() && rocks.file.empty());
  check(rocks.image_file.ends_with("rocks.png") && rocks.image.width() == 16);
  check(rocks.tiles.tile_count() == 2 && rocks.properties.empty());

  check(map.layers().size() == 3 && map.find_layer("Things") == 1);
  check(map.layer(LayerId(std::string("Sky"))).kind == LayerKind::image);
  check(map.cell({2, 0}) == Cell{1} && map.tile_info({2, 0}, 0).class_name == "wall");
  check(map.cell_property({2, 0}, "solid").as_bool() && map.terrain({0, 0}).name.empty());
  check(map.int_value({0, 0}) == 0);

  const MapObject hero = map.object("hero");
  check(hero.id == "4" && hero.layer == 1 && hero.position() == Point{1, 2});
  const ObjectQuery query{
      .id = "4", .name = "hero", .class_name = "", .layer = "Things", .area = map.bounds()};
  check(map.objects(query).size() == 1);

  const CollisionOptions solids{.solid = {"wall"}, .edges = false};
  const Collider wall = map.colliders(map.bounds(), solids).at(0);
  check(wall.shape.box.x == 16 && wall.layer == 0 && wall.cell && wall.object.empty());
  const Slide slide = map.move_and_slide(hero.shape.box, {99, 0}, solids);
  check(slide.box.x == 13 && slide.right && !slide.left && !slide.top && !slide.bottom);

  const Warning& warning = map.warnings()[0];
  check(warning.kind == WarningKind::missing_file && warning.file.ends_with("absent.png"));
  check(!warning.message.empty() && map.visible_warnings(map.bounds()).empty());
}

void edit(Map map) {
  map.set_tileset(0, map.tilesets()[0].tiles);
  map.set_cell({0, 0}, "Floor", std::nullopt);
  map.set_layer_visible("Things", false);
  map.set_layer("Sky", {.kind = LayerKind::image,
                        .name = "Sky",
                        .class_name = "",
                        .parent = -1,
                        .visible = false,
                        .offset = {},
                        .parallax = {},
                        .parallax_scale = 1,
                        .tint = {255, 255, 255},
                        .opacity = 1,
                        .blend = Blend::normal,
                        .properties = {},
                        .color = {},
                        .top_down = false,
                        .image = {},
                        .size = {},
                        .repeat_x = false,
                        .repeat_y = false,
                        .int_values = {}});
  [[maybe_unused]] const auto with_an_int_grid = [&] {
    const IntGridValue water{.value = 1, .name = "water", .group = "", .color = {}};
    map.set_int_value({0, 0}, "IntGrid", water.value);
  };

  const ObjectText label{.text = "a",
                         .font_family = "serif",
                         .size = 8,
                         .color = {},
                         .wrap = false,
                         .bold = false,
                         .italic = false,
                         .underline = false,
                         .strikeout = false,
                         .kerning = true,
                         .align = TextAlign::left,
                         .vertical_align = VerticalAlign::top};
  MapObject sign = map.add_object("Things", {.id = "",
                                             .name = "sign",
                                             .class_name = "",
                                             .layer = 0,
                                             .shape = {.box = {0, 0, 8, 8}},
                                             .anchor = {},
                                             .visible = true,
                                             .opacity = 1,
                                             .tile = {},
                                             .text = label,
                                             .icon = {},
                                             .tags = {},
                                             .properties = {}});
  sign.name = "post";
  map.set_object(sign);
  map.remove_object(map.object("post"));
  check(map.objects().size() == 1);

  Frame frame({24, 8});
  const MapDrawOptions options{.offset = {},
                               .tint = {255, 255, 255},
                               .opacity = 1,
                               .filter = Filter::nearest,
                               .background = true,
                               .parallax = true,
                               .sorted = {"Floor"}};
  frame.draw(map);
  frame.draw(map, options);
  frame.draw(map, SpriteLayer());
  frame.draw(map, SpriteLayer(), options);
  const Image shot = CpuRenderer().render(frame);
  check(shot.pixel(0, 0) == map.background() && shot.pixel(8, 0) == Color{255, 255, 255});
}

void load() {
  const std::vector<std::uint8_t> bytes(tmx.begin(), tmx.end());
  const FileResolver here = confined_to(".");
  const LoadMapOptions options{
      .level = "",
      .files = {.read = here.read, .list = here.list},
      .limits = {.cells = 99, .image_pixels = 999, .bytes = 99'999, .items = 99, .nesting = 9},
      .project = ""};
  ask(load_map(bytes, "cave.tmx", options));
  edit(load_map("cave.tmx"));

  World world = load_world("cave.tmx");
  check(load_world(bytes, "cave.tmx", options).levels.size() == 1 && world.warnings.empty());
  world.levels.push_back({.name = "sky",
                          .id = "1",
                          .world = "",
                          .position = {0, -8},
                          .depth = 0,
                          .neighbors = {Neighbor{.level = 0, .side = Side::south}},
                          .map = {}});
  world.enums.push_back(
      {.name = "Key", .values = {EnumValue{.name = "a", .color = {}, .icon = {}}}});
  check(world.level("sky").position.y == -8 && std::as_const(world).level("cave").depth == 0);
}

void follow() {
  Live<Map> map("cave.tmx", LiveOptions{.map = {}, .interval = 0, .print_errors = false});
  check(!map.reload() && map.error().empty());
  std::ofstream("cave.tmx") << "<map";
  check(!map.reload() && !map.error().empty() && map->class_name() == (*map).class_name());
  std::ofstream("cave.tmx") << tmx << '\n';
  check(map.reload() && Live<World>("cave.tmx")->levels.size() == 1);
  check(Live<Image>("rocks.png")->width() == 16);
}

}  // namespace

int main() {
  save_png(Image::from_premultiplied({16, 8}, std::vector<std::uint32_t>(128, 0xFFFFFFFF)),
           "rocks.png");
  std::ofstream("cave.tmx") << tmx;
  enumerations();
  properties();
  load();
  follow();
}

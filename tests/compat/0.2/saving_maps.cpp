// Saving maps, and what the readers gained in 0.2.
#include <calque/calque.hpp>
#include <calque/map_file.hpp>
#include <cstdint>
#include <string>
#include <vector>

using namespace calque;

int main() {
  constexpr std::int64_t seed = (std::int64_t{1} << 62) + 1;
  Map map(Grid{}, {4, 3});
  map.set_properties(Properties({{"seed", seed}}));
  const std::vector<Warning> lost = map.save("level.tmx");

  const Map::Saved saved = load_map("level.tmx").save_to_bytes("level.tmj");
  std::vector<std::string> files;
  const World world =
      load_world(saved.bytes, "level.tmj",
                 {.on_file = [&](const std::string& path) { files.push_back(path); }});

  const bool sound = lost.empty() && saved.warnings.empty() && world.properties.empty() &&
                     files == std::vector<std::string>{"level.tmj"} &&
                     world.levels[0].map.properties()["seed"].as_int64() == seed &&
                     Property().as_int64(5) == 5 && confined_to(".").folder.is_absolute();
  return sound ? 0 : 1;
}

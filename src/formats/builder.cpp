#include "formats/builder.hpp"

#include <charconv>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "core/pixel.hpp"

namespace calque::detail {

namespace {

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace

int ReadTileset::add_warning(const Warning& warning) {
  if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
  return static_cast<int>(warnings.size()) - 1;
}

void ReadTileset::set_tile(int id, Tile tile, int fault) {
  tileset.tiles.set_tile(id, std::move(tile));
  faults.resize(static_cast<std::size_t>(tileset.tiles.tile_count()), other_ids);
  faults[static_cast<std::size_t>(id)] = fault;
}

int MapBuilder::warn(const Warning& warning) {
  std::vector<Warning>& warnings = data().warnings;
  const auto [found, is_new] = warning_of_.try_emplace(warning.message, warnings.size());
  if (is_new) warnings.push_back(warning);
  return found->second;
}

int MapBuilder::add_tileset(const MapTileset& tileset, const Node& where) {
  std::vector<MapTileset>& tilesets = data().tilesets;
  if (tilesets.size() == TileLayer::max_tilesets) {
    where.reject(fmt::format("a map holds at most {} tilesets", TileLayer::max_tilesets),
                 ErrorCode::limit);
  }
  tilesets.push_back(tileset);
  return static_cast<int>(tilesets.size()) - 1;
}

void MapBuilder::add_object(StoredObject stored, ObjectList& list, const Node& where) {
  std::string& id = stored.object.id;
  std::int64_t& next = data().next_object_id;
  if (id.empty() || list.find(id) != nullptr) id = std::to_string(next);
  if (const auto number = parse_number(id); number && *number >= 0 && *number < 0x1p52) {
    next = std::max(next, static_cast<std::int64_t>(*number) + 1);
  }
  stored.object.layer = static_cast<int>(data().layers.size());
  where.blame([&] { list.put(std::move(stored)); });
}

Map MapBuilder::finish(Session& session, const Node& root, const std::string& home) {
  MapData& map = data();
  // A template may have brought a tileset along after some layers were made.
  int index = 0;
  for (Shared<LayerContent>& content : map.contents) {
    content.edit().source_layer = index++;
    for (TileLayer& plane : content.edit().planes) {
      for (auto i = static_cast<std::size_t>(plane.tileset_count()); i < map.tilesets.size(); ++i) {
        plane.add_tileset(map.tilesets[i].tiles);
      }
    }
  }
  map.choose_art(session.tint_art);

  source.loaded = map_;
  source.file = root.source();
  source.folder = session.folder();
  source.home = home;
  source.images = session.image_origins;
  data().source = std::make_shared<const MapSource>(std::move(source));
  return map_;
}

Image resampled(const Image& image, const std::array<double, 4>& crop, Size size) {
  const auto source = [](double start, double length, int i, int count, int side) {
    return static_cast<std::size_t>(
        std::clamp(start + (i + 0.5) * length / count, 0.0, side - 1.0));
  };
  const std::span<const Pixel> from = image.premultiplied();
  std::vector<Pixel> pixels;
  pixels.reserve(static_cast<std::size_t>(area(whole(size))));
  for (int y = 0; y < size.height; ++y) {
    const std::size_t row = source(crop[1], crop[3], y, size.height, image.height()) *
                            static_cast<std::size_t>(image.width());
    for (int x = 0; x < size.width; ++x) {
      pixels.push_back(from[row + source(crop[0], crop[2], x, size.width, image.width())]);
    }
  }
  return Image::from_premultiplied(size, std::move(pixels));
}

std::vector<std::uint32_t> read_csv(const Node& node, std::size_t count) {
  const std::string_view text = trim(node.text());
  std::vector<std::uint32_t> numbers;
  numbers.reserve(std::min(count, text.size() / 2 + 1));
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    while (is_space(*at)) ++at;
    std::uint32_t number = 0;
    auto [after, error] = std::from_chars(at, end, number);
    if (end - after >= 2 && after[0] == '.' && after[1] == '0')
      after += 2;  // as scripts write them
    while (after != end && is_space(*after)) ++after;
    if (error != std::errc() || (after != end && *after != ',')) {
      const std::string_view rest(at, end);
      node.reject(fmt::format("cell {} is {}, which is not a whole number from 0 to 4294967295",
                              numbers.size() + 1, quote(trim(rest.substr(0, rest.find(','))))));
    }
    if (numbers.size() == count) node.reject(fmt::format("there are more than {} cells", count));
    numbers.push_back(number);
    at = after == end ? end : after + 1;
  }
  if (numbers.size() != count) {
    node.reject(fmt::format("there are {} cells where there should be {}", numbers.size(), count));
  }
  return numbers;
}

}  // namespace calque::detail

#include "formats/tiled/tileset_list.hpp"

#include <fmt/format.h>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "core/tile_layer_data.hpp"
#include "core/tileset_data.hpp"
#include "formats/tiled/syntax.hpp"
#include "platform/paths.hpp"

namespace calque::detail::tiled {

namespace {

constexpr std::int64_t gid_limit = 1 << 28;  // the bits above are flips

bool same_info(const TileInfo& a, const TileInfo& b) {
  return a.class_name == b.class_name && a.properties == b.properties && a.shapes == b.shapes &&
         a.terrains == b.terrains && a.probability == b.probability;
}

/// Ignores the size that the tiles are drawn at, which may be the map's choice.
bool same_tileset(const MapTileset& a, const MapTileset& b) {
  if (a.properties != b.properties || a.tiles.tile_count() != b.tiles.tile_count() ||
      a.tiles.terrains().size() != b.tiles.terrains().size()) {
    return false;
  }
  const auto step = [](const TileStep& one) { return std::pair(one.id, one.seconds); };
  std::set<std::pair<const void*, const void*>> compared;
  for (int id = 0; id < a.tiles.tile_count(); ++id) {
    const Tile& x = a.tiles.tile(id);
    const Tile& y = b.tiles.tile(id);
    if (x.source != y.source || !std::ranges::equal(x.animation, y.animation, {}, step, step) ||
        !same_info(a.tiles.tile_info(id), b.tiles.tile_info(id)) ||
        (compared.emplace(data_of(x.image), data_of(y.image)).second &&
         !same_pixels(x.image, y.image))) {
      return false;
    }
  }
  return true;
}

}  // namespace

TilesetList::TilesetList(const MapSource* source, Describer& describer)
    : source_(source), describer_(describer), map_(describer.saving().map) {
  const std::size_t loaded = source != nullptr ? source->tilesets.size() : 0;
  if (source != nullptr) next_gid_ = std::int64_t{source->highest_gid} + 1;
  entries_.resize(map_.tilesets.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    const Tileset& tiles = map_.tilesets[i].tiles;
    if (i < loaded) {
      entry.about = source->tilesets[i];
      entry.changed = &data_of(tiles) != &data_of(source->loaded.tilesets()[i].tiles);
    }
    if (i >= loaded || entry.changed) entry.about.tiles = tiles;
    if (entry.about.entry) {
      next_gid_ = std::max(next_gid_, std::int64_t{entry.about.first_gid} + tiles.tile_count());
    }
  }
  for (std::size_t i = 0; i < loaded; ++i) {
    if (!entries_[i].about.entry || !outgrown(i)) continue;
    append(i);
    renumbered_ = true;
  }
  if (entries_.size() > loaded || std::ranges::any_of(entries_, &Entry::changed)) append_unlisted();
}

const std::vector<bool>& TilesetList::used(std::size_t index) {
  if (!used_.empty()) return used_[index];
  used_.resize(entries_.size());
  const auto use = [&](const Cell& cell) {
    std::vector<bool>& ids = used_[static_cast<std::size_t>(cell.tileset)];
    const auto id = static_cast<std::size_t>(cell.id);
    if (id >= ids.size()) ids.resize(id + 1);
    ids[id] = true;
  };
  for (const Shared<LayerContent>& content : map_.contents) {
    for (const TileLayer& plane : content->planes) {
      for_each_filled(Access::data(plane)->cells, all_cells,
                      [&](GridPoint, CellWord word) { use(unpack(word)); });
    }
    content->loose.for_each([&](const LooseTile& tile) { use(tile.cell); });
    content->objects.for_each({}, [&](const StoredObject& stored) {
      if (stored.object.tile) use(*stored.object.tile);
    });
  }
  return used_[index];
}

/// Whether the map shows a tile whose global id would be one of the next tileset's.
bool TilesetList::outgrown(std::size_t index) {
  const TilesetSource& own = entries_[index].about;
  std::int64_t room = gid_limit;
  for (const TilesetSource& other : source_->tilesets) {
    if (other.entry &&
        std::tie(other.first_gid, other.entry) > std::tie(own.first_gid, own.entry)) {
      room = std::min<std::int64_t>(room, other.first_gid - own.first_gid);
    }
  }
  return own.tiles.tile_count() > room &&
         (entries_[index].changed || std::ssize(used(index)) > room);
}

void TilesetList::append(std::size_t index) {
  Entry& entry = entries_[index];
  std::int64_t count =
      std::max<std::int64_t>(entry.about.tiles.tile_count(), std::ssize(used(index)));
  if (!entry.about.entry && !matches_its_file(index)) {
    entry.described = describe(map_, index);
    count =
        std::max(count, static_cast<std::int64_t>(entry.described->element["tilecount"].number()));
  }
  if (next_gid_ + count >= gid_limit) {
    fail(ErrorCode::limit, "{}: Tiled's tile ids end at 2^28, before the tileset {}",
         as_utf8(describer_.saving().path()), quote(map_.tilesets[index].name));
  }
  entry.about.first_gid = static_cast<std::uint32_t>(next_gid_);
  entry.appended = true;
  appended_.push_back(index);
  next_gid_ += std::max<std::int64_t>(count, 1);
}

void TilesetList::append_unlisted() {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (!entries_[i].about.entry && !entries_[i].appended) append(i);
  }
}

/// Whether naming `MapTileset::file` gives this tileset. One that the game took from another map is
/// compared with that file, which also tells how its tiles stand as objects.
bool TilesetList::matches_its_file(std::size_t index) {
  const MapTileset& tileset = map_.tilesets[index];
  if (tileset.file.empty()) return false;
  if (source_ != nullptr && index < source_->tilesets.size()) {
    return !entries_[index].changed &&
           tileset.properties == source_->loaded.tilesets()[index].properties;
  }
  // By the same path as the game's load if it can be, since properties may hold paths from there.
  const std::filesystem::path path = describer_.saving().locate(tileset.file);
  std::error_code ignored;
  const bool from_here = std::filesystem::equivalent(path, as_path(tileset.file), ignored);
  try {
    const LoadMapOptions options{.files = disk_files()};
    Session session(options);
    Library library(session);
    const auto document = session.open(from_here ? tileset.file : as_utf8(path));
    const TiledTileset read = read_tileset(document->root(), library);
    if (!same_tileset(read.tileset, tileset)) return false;
    entries_[index].about.alignment = read.alignment;
    entries_[index].about.tiles = read.tileset.tiles;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::io) return false;  // a file that is missing may be in an archive
  }
  return true;
}

DescribedTileset TilesetList::describe(const MapData& map, std::size_t index) {
  DescribedTileset described = describe_tileset(map, index, used(index), describer_);
  if (const std::optional<GridPoint> place = entries_[index].about.alignment) {
    const auto word = static_cast<std::size_t>(place->y) * 3 + static_cast<std::size_t>(place->x);
    described.element.set("objectalignment", alignment_words.begin()[word]);
  }
  return described;
}

std::uint32_t TilesetList::gid(const Cell& cell) {
  const Entry& entry = entries_[static_cast<std::size_t>(cell.tileset)];
  if (!entry.about.entry && !entry.appended) append_unlisted();
  int id = cell.id;
  if (entry.described && id < std::ssize(entry.described->ids)) {
    id = entry.described->ids[static_cast<std::size_t>(id)];
  }
  if (id < 0) return 0;
  const auto bit = [&](Flip flip, int position) {
    return has_flip(cell.flip, flip) ? 1U << position : 0U;
  };
  return (entry.about.first_gid + static_cast<std::uint32_t>(id)) | bit(Flip::horizontal, 31) |
         bit(Flip::vertical, 30) | bit(Flip::diagonal, 29) | bit(Flip::turn_120, 28);
}

void TilesetList::update(std::size_t index, Tree& part) {
  const MapData& loaded = data_of(source_->loaded);
  const MapTileset& now = map_.tilesets[index];
  const bool changed = entries_[index].changed;
  if (!changed && now.properties == loaded.tilesets[index].properties) return;
  const bool old_format = part["terraintypes"] || part["terrains"] || part["tileproperties"] ||
                          part["tiles"].kind() == NodeKind::object;
  if (now.file.empty() && !(changed && old_format)) {
    describer_.update(part, describe(loaded, index).element, describe(map_, index).element);
    return;
  }
  if (!now.file.empty()) {
    describer_.saving().lose(
        fmt::format("the tileset {} was edited, so the map now holds a copy of it; {} is as it was",
                    quote(now.name), now.file));
  }
  const Tree first_gid = part["firstgid"];
  part.replace(describer_.create(describe(map_, index).element));
  if (first_gid) part.set("firstgid", first_gid);
}

void TilesetList::write(Tree& map) {
  std::vector<Tree> parts = take_list(map, "tilesets", "tileset");
  const bool had_any = !parts.empty();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (const auto entry = entries_[i].about.entry) update(i, parts[*entry]);
  }
  std::set<std::size_t> moved;
  for (const std::size_t index : appended_) {
    Entry& entry = entries_[index];
    Tree first_gid = Tree(std::int64_t{entry.about.first_gid}).named("firstgid");
    if (entry.about.entry) {
      moved.insert(*entry.about.entry);
      parts.push_back(Tree(parts[*entry.about.entry]));
      parts.back().set("firstgid", std::move(first_gid));
      continue;
    }
    const std::string file = describer_.saving().reference_to(map_.tilesets[index].file);
    Tree element = entry.described ? std::move(entry.described->element)
                                   : Tree::element("tileset", {{"source", file}});
    element.children().insert(element.children().begin(), std::move(first_gid));
    parts.push_back(describer_.create(std::move(element)));
  }
  for (const std::size_t index : std::views::reverse(moved)) {
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(index));
  }
  refill_list(map, "tilesets", std::move(parts));
  if (had_any || appended_.empty() || !map.is_element()) return;
  // TMX must list them before the layers that use them.
  std::ranges::stable_partition(map.children(), [](const Tree& child) {
    return !child.is_element() || !is_among(child.name(), layer_elements);
  });
}

}  // namespace calque::detail::tiled

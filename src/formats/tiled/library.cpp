#include "formats/tiled/library.hpp"

#include <fmt/core.h>

#include "core/parse.hpp"
#include "formats/tiled/encoding.hpp"

namespace calque::detail::tiled {

namespace {

void measure_image(const Node& owner, Session& session) {
  if (const auto source = image_source(owner)) session.measure(*source);
}

void measure_tileset(const Node& tileset, Session& session) {
  measure_image(tileset, session);
  if (image_source(tileset)) return;
  for (const auto& [id, tile] : tile_entries(tileset)) measure_image(tile, session);
}

void measure_image_layers(const Node& parent, Session& session) {
  for (const Node& layer : layers_in(parent)) {
    if (kind_of(layer) == LayerKind::image) measure_image(layer, session);
    if (kind_of(layer) == LayerKind::group) measure_image_layers(layer, session);
  }
}

}  // namespace

std::vector<Node> layers_in(const Node& parent) {
  return parent.is_xml() ? parent.items() : parent["layers"].items();
}

std::optional<LayerKind> kind_of(const Node& layer) {
  const std::string_view word = layer.is_xml() ? layer.name() : layer["type"].text();
  if (word == "layer" || word == "tilelayer") return LayerKind::tiles;
  if (word == "objectgroup") return LayerKind::objects;
  if (word == "imagelayer") return LayerKind::image;
  if (word == "group") return LayerKind::group;
  return {};
}

TileUse GidTable::find(std::uint32_t gid) const {
  const auto bit = [gid](int position, Flip flip) {
    return (gid >> position & 1) != 0 ? flip : Flip::none;
  };
  TileUse use{.gid = gid & 0x0FFFFFFF,
              .flip = bit(31, Flip::horizontal) | bit(30, Flip::vertical) |
                      bit(29, Flip::diagonal) | bit(28, Flip::turn_120)};
  if (auto found = by_first_.upper_bound(use.gid); found != by_first_.begin()) {
    use.tileset = (--found)->second;
    use.id = static_cast<int>(use.gid - found->first);
  }
  return use;
}

void require_kind(const Node& root, std::string_view kind) {
  const std::string_view found = root.is_xml() ? root.name() : root["type"].text(kind);
  if (found != kind) root.reject(fmt::format("this is a {}, not a Tiled {}", quote(found), kind));
}

Fetched<std::unique_ptr<Document>>& Library::opened(const Node& reference) {
  const auto [found, is_new] = documents_.try_emplace(reference.path());
  if (is_new) found->second = session.follow(found->first, reference);
  return found->second;
}

void Library::measure_images(const Node& map) {
  for (const Node& entry : map.each("tilesets", "tileset")) {
    const Node source = entry["source"];
    if (source.text().empty()) {
      measure_tileset(entry, session);
    } else if (!tileset_files_.contains(source.path()) && !documents_.contains(source.path())) {
      const auto& document = opened(source).value;
      if (!document) continue;
      require_kind(document->root(), "tileset");
      measure_tileset(document->root(), session);
    }
  }
  measure_image_layers(map, session);
}

template <class Read>
std::optional<Warning> Library::with_file(const Node& reference, std::string_view kind, Read read) {
  const std::string path = reference.path();
  if (std::ranges::find(open_files_, path) != open_files_.end()) {
    reference.reject(fmt::format("this makes a cycle: {} leads back to itself", path));
  }
  session.require_nesting(open_files_.size() + 1, reference);
  const auto [document, warning] = std::move(opened(reference));
  documents_.erase(path);
  if (warning) return warning;
  require_kind(document->root(), kind);
  open_files_.push_back(path);
  read(document->root());
  open_files_.pop_back();
  return {};
}

const TiledTileset& Library::tileset(const Node& entry) {
  const Node source = entry["source"];
  if (source.text().empty()) return tilesets_.emplace_back(read_tileset(entry, *this));

  const std::string path = source.path();
  const TiledTileset*& known = tileset_files_[path];
  if (known != nullptr) return *known;
  const auto warning =
      with_file(source, "tileset", [&](const Node& root) { known = &tileset(root); });
  if (warning) {
    TiledTileset& missing = tilesets_.emplace_back();
    missing.tileset.file = path;
    missing.other_ids = missing.add_warning(*warning);
    known = &missing;
  } else if (known == &tilesets_.back() && known->tileset.file.empty()) {
    tilesets_.back().tileset.file = path;
  }
  return *known;
}

const ObjectSpec& Library::object_template(const Node& reference) {
  const std::string path = reference.path();
  if (const auto found = templates_.find(path); found != templates_.end()) return found->second;
  ObjectSpec spec;
  const auto warning = with_file(reference, "template", [&](const Node& root) {
    GidTable gids;
    if (const Node entry = root["tileset"]) {
      gids.add(static_cast<std::uint32_t>(entry["firstgid"].count(1)), tileset(entry));
    }
    spec = object(root["object"].required(), gids);
  });
  if (warning) spec.warning = warning;
  return templates_[path] = spec;
}

ObjectSpec Library::object(const Node& node, const GidTable& gids) {
  ObjectSpec spec;
  if (const Node reference = node["template"]; !reference.text().empty()) {
    spec = object_template(reference);
  }
  read_object(node, gids, *this, spec);
  // What a template hands to each of its objects is counted each time.
  const std::size_t letters =
      spec.name.size() + spec.class_name.size() +
      (spec.text ? spec.text->text.size() + spec.text->font_family.size() : 0);
  session.items.take(1 + spec.points.size() + letters / 64, node);
  return spec;
}

}  // namespace calque::detail::tiled

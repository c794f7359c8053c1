#include "formats/tiled/write_cells.hpp"

#include <fmt/format.h>

#include "core/parse.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

namespace {

void fill_holder(Tree& holder, const CellStore& store, const Rect& cells, const CellEncoding& how) {
  const std::vector<std::uint32_t> gids = words_in(store, cells);
  if (how.encoding == "csv") {
    holder.set_text(fmt::format("\n{}\n", encode_csv(gids, cells.width)));
  } else if (how.encoding == "base64") {
    holder.set_text(fmt::format("\n   {}\n  ", encode_binary(gids, how.compression)));
  } else {
    for (const std::uint32_t gid : gids) {
      Tree& tile = holder.add(Tree::element("tile"));
      if (gid != 0) tile.set("gid", std::int64_t{gid});
    }
  }
}

/// Returns the smallest area that holds all the chunks.
Rect add_chunks(Tree& data, const CellStore& gids, const CellEncoding& how) {
  const auto start = [](int cell, int side) { return cell - (cell % side + side) % side; };
  const auto [width, height] = how.chunk;
  std::set<std::pair<int, int>> corners;
  for_each_filled(gids, all_cells, [&](GridPoint at, CellWord /*gid*/) {
    corners.emplace(start(at.y, height), start(at.x, width));
  });
  Rect all;
  for (const auto& [y, x] : corners) {
    const Rect cells{x, y, width, height};
    fill_holder(data.add(Tree::element("chunk",
                                       {{"x", x}, {"y", y}, {"width", width}, {"height", height}})),
                gids, cells, how);
    all = unite(all, cells);
  }
  return all;
}

/// The size of the layer's first chunk, or Tiled's default if that is tiny or huge.
Size chunk_size_of(const Tree& layer) {
  const std::vector<Tree>& listed = layer["chunks"].children();
  const Tree& first = listed.empty() ? layer["data"]["chunk"] : listed[0];
  const double width = first["width"].number();
  const double height = first["height"].number();
  if (std::min(width, height) < 4 || std::max(width, height) > 256) return CellEncoding().chunk;
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

CellEncoding encoding_of(const Tree& layer) {
  const Tree& owner = layer.is_element() ? layer["data"] : layer;
  if (owner["encoding"].text() == "base64" && layer["data"].kind() != NodeKind::csv) {
    return {"base64", std::string(known_compression(owner["compression"].text())),
            chunk_size_of(layer)};
  }
  return {owner.is_element() && !owner["encoding"] ? "" : "csv", {}, chunk_size_of(layer)};
}

void write_cells(Tree& layer, const CellStore& gids, const CellEncoding& encoding, Saving& saving) {
  Tree data = Tree::element("data");
  if (!encoding.encoding.empty()) data.set("encoding", encoding.encoding);
  if (!encoding.compression.empty()) data.set("compression", encoding.compression);
  Rect cells = saving.map.cell_bounds;
  if (saving.map.infinite) {
    cells = add_chunks(data, gids, encoding);
  } else {
    require_listable(cells, saving);
    fill_holder(data, gids, cells, encoding);
    if (has_cells_outside(gids, cells)) {
      saving.lose(fmt::format("the layer {} has tiles outside the map, which is not infinite",
                              quote(layer["name"].text())));
    }
  }

  for (const char* name : {"x", "y"}) {
    if (layer[name].number() != 0) layer.set(name, 0);
  }
  if (!saving.map.infinite || !layer.is_element() || !layer["width"]) {
    layer.set("width", cells.width);
    layer.set("height", cells.height);
  }
  if (layer.is_element()) {
    layer.set("data", std::move(data));
    return;
  }
  Tree holder = Tree::element("layer", {{"width", cells.width}, {"height", cells.height}});
  holder.add(std::move(data));
  const Tree json = to_json(holder, saving);
  for (const char* name : {"encoding", "compression", "data", "chunks"}) {
    if (json[name]) layer.set(name, json[name]);
  }
  layer.erase(saving.map.infinite ? "data" : "chunks");
  if (!json["encoding"] && layer["encoding"]) layer.set("encoding", "csv");
  if (!saving.map.infinite) return;
  layer.set("startx", cells.x);
  layer.set("starty", cells.y);
}

}  // namespace calque::detail::tiled

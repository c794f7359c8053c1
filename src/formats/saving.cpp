#include "formats/saving.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <calque/map_file.hpp>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "map/tile_stacks.hpp"
#include "platform/paths.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

bool names_no_local_file(std::string_view path) {
  return path.empty() || is_url(path) || is_built_into_tiled(path);
}

}  // namespace

Saving::Saving(const MapData& saved_map, const fs::path& path, bool to_disk)
    : map(saved_map), source(map.source.get()), name_(as_utf8(path)), to_disk_(to_disk) {
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  folder_ = source != nullptr && !source->folder.empty() ? source->folder : here;
  path_ = ((to_disk ? here : folder_) / path).lexically_normal();
  in_place_ = source != nullptr && locate(source->file->path) == path_;
  moves_ =
      source != nullptr && !in_place_ && locate(source->home).parent_path() != path_.parent_path();
}

fs::path Saving::locate(std::string_view path) const {
  return (folder_ / as_path(path)).lexically_normal();
}

std::string Saving::reference_to(std::string_view path) const {
  // A path from another system, such as C:/art on Linux, has no way to it from here.
  if (names_no_local_file(path) || (is_absolute(path) && !as_path(path).has_root_directory())) {
    return std::string(path);
  }
  const fs::path way = locate(path).lexically_relative(path_.parent_path());
  return as_utf8(way.empty() ? locate(path) : way);
}

void Saving::move_reference(Tree* reference) const {
  if (!moves_ || reference == nullptr || reference->kind() == NodeKind::number) return;
  const std::string& text = reference->text();
  if (names_no_local_file(text) || is_absolute(text)) return;
  reference->set_text(reference_to(path_beside(source->home, text)));
}

Node Saving::parse(const SourceFile& file) {
  constexpr Document::Limits any_that_loaded{2016, UINT64_MAX, UINT64_MAX};
  return documents_.emplace_back(file.bytes, file.path, any_that_loaded).root();
}

void Saving::add_file(fs::path path, const Tree& root, const SourceFile* original) {
  auto [text, replaced] = root.print(original != nullptr ? original->text() : "");
  if (replaced) lose("broken UTF-8, or a control character that XML forbids, became U+FFFD");
  files.push_back({std::move(path), std::move(text)});
}

std::string Saving::add_image(std::string bytes, std::string_view extension) {
  std::string name = fmt::format("{}-{:08x}.{}", as_utf8(path_.stem()),
                                 libdeflate_crc32(0, bytes.data(), bytes.size()), extension);
  const fs::path path = path_.parent_path() / as_path(name);
  if (std::ranges::find(files, path, &File::path) == files.end()) {
    files.push_back({path, std::move(bytes)});
  }
  return name;
}

void Saving::lose(std::string_view what) {
  if (!reported_.emplace(what).second) return;
  warnings.push_back(
      {WarningKind::unsupported, printable(fmt::format("{}: {}", name_, what)), name_});
}

bool same_cells(const CellStore& a, const CellStore& b) {
  bool same = a.page_count() == b.page_count();
  a.for_each_page([&](GridPoint at, const Shared<CellPage>& page) {
    const Shared<CellPage>& other = b.page(at);
    same = same && other && (page == other || page->words == other->words);
  });
  return same;
}

std::vector<CellWord> words_in(const CellStore& store, const Rect& cells) {
  std::vector<CellWord> words;
  words.reserve(static_cast<std::size_t>(area(cells)));
  CellReader read(store);
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) words.push_back(read({x, y}));
  }
  return words;
}

std::string encode_csv(std::span<const std::uint32_t> numbers, int per_line) {
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) text += i % static_cast<std::size_t>(per_line) == 0 ? ",\n" : ",";
    text += fmt::format_int(numbers[i]).c_str();
  }
  return text;
}

bool has_cells_outside(const CellStore& store, const Rect& cells) {
  bool outside = false;
  for_each_filled(store, all_cells,
                  [&](GridPoint at, CellWord) { outside |= !cells.contains(at); });
  return outside;
}

bool same_tiles(const LayerContent& a, const LayerContent& b) {
  if (&a == &b) return true;
  const auto essence = [](const PlacedTile& tile) {
    return std::tie(tile.cell, tile.origin, tile.home, tile.offset, tile.alpha, tile.rule);
  };
  return std::ranges::equal(placed_tiles(a), placed_tiles(b), {}, essence, essence);
}

bool same_object(const MapObject& a, const MapObject& b) {
  const auto essence = [](const MapObject& object) {
    return std::tie(object.name, object.class_name, object.shape, object.anchor, object.visible,
                    object.opacity, object.tile, object.text, object.icon, object.tags,
                    object.properties);
  };
  return essence(a) == essence(b);
}

void require_listable(const Rect& cells, const Saving& saving) {
  if (static_cast<std::uint64_t>(area(cells)) <= MapLimits().cells) return;
  fail(ErrorCode::limit, "{}: a layer of {} x {} cells is over the limit of {} that can be saved",
       as_utf8(saving.path()), cells.width, cells.height, MapLimits().cells);
}

}  // namespace calque::detail

#include <fmt/core.h>

#include <numeric>

#include "core/parse.hpp"
#include "formats/tiled/library.hpp"
#include "formats/tiled/pattern.hpp"
#include "formats/tiled/reader.hpp"
#include "platform/paths.hpp"

namespace calque::detail::tiled {

namespace {

Level level_for(const std::string& path, Point position) {
  return {.name = as_utf8(as_path(path).stem()), .id = path, .position = position};
}

/// The maps that a world names, not yet read, and where it names each.
struct Listing {
  std::vector<Level> levels;
  std::vector<Node> places;
  std::vector<Warning> warnings;
};

/// Why Tiled would skip a pattern for its numbers, if it would.
std::string_view fault_in_numbers(const Node& pattern) {
  if (pattern["multiplierX"].number(1) == 0 || pattern["multiplierY"].number(1) == 0) {
    return "a multiplier is 0";
  }
  if (pattern["mapWidth"].number(1) <= 0 || pattern["mapHeight"].number(1) <= 0) {
    return "its maps have no size";
  }
  return {};
}

void list_matches(const Node& node, std::span<const std::string> names, Session& session,
                  Listing& listing) {
  const NameMatcher match = compile_pattern(node["regexp"]);
  const std::string_view fault =
      match ? fault_in_numbers(node) : "it is not a regular expression with two groups";
  if (!fault.empty()) {
    listing.warnings.push_back({WarningKind::unsupported,
                                node.describe(fmt::format("the pattern {} is skipped: {}",
                                                          quote(node["regexp"].text()), fault)),
                                node.file()});
    return;
  }
  session.items.take(names.size(), node);
  for (const std::string& name : names) {
    const auto at = match(name);
    if (!at) continue;
    const double x = at->x * node["multiplierX"].number(1) + node["offsetX"].number();
    const double y = at->y * node["multiplierY"].number(1) + node["offsetY"].number();
    if (!(std::abs(x) <= 0x1p30 && std::abs(y) <= 0x1p30)) {
      node.reject("this puts " + quote(name) + " beyond 2^30 pixels");
    }
    listing.levels.push_back(level_for(path_beside(node.file(), name), {x, y}));
    listing.places.push_back(node);
  }
}

Listing list_maps(const Node& root, Session& session) {
  Listing listing;
  for (const Node& map : root["maps"].items()) {
    const Node file = map["fileName"].required();
    listing.levels.push_back(level_for(file.path(), {map["x"].pixels(), map["y"].pixels()}));
    listing.places.push_back(file);
  }
  const Node patterns = root["patterns"];
  if (patterns.items().empty()) return listing;
  std::vector<std::string> names = session.list(path_beside(root.file(), "."), patterns);
  std::ranges::sort(names);
  for (const Node& pattern : patterns.items()) list_matches(pattern, names, session, listing);
  return listing;
}

/// Where `b` lies from `a`, if they touch.
std::optional<Side> side_of(const Box& a, const Box& b) {
  if (b.x > a.right() || a.x > b.right() || b.y > a.bottom() || a.y > b.bottom()) return {};
  using enum Side;
  constexpr std::array<std::array<Side, 3>, 3> sides{{{north_west, north, north_east},
                                                      {west, overlapping, east},
                                                      {south_west, south, south_east}}};
  const auto third = [](bool before, bool after) { return before ? 0U : after ? 2U : 1U; };
  return sides[third(b.bottom() == a.y, b.y == a.bottom())]
              [third(b.right() == a.x, b.x == a.right())];
}

void find_neighbors(std::vector<Level>& levels, Session& session, const Node& root) {
  std::vector<std::pair<Box, std::size_t>> boxes;
  boxes.reserve(levels.size());
  for (const Level& level : levels) {
    boxes.emplace_back(level.map.bounds().moved(level.position), boxes.size());
  }
  // Sweeps along the world's longer side, so that few maps are compared with each.
  Box all = boxes.empty() ? Box{} : boxes[0].first;
  for (const auto& entry : boxes) all = unite(all, entry.first);
  const bool wide = all.width >= all.height;
  const auto start = [wide](const auto& entry) { return wide ? entry.first.x : entry.first.y; };
  std::ranges::stable_sort(boxes, {}, start);
  std::uint64_t compared = 0;
  for (auto a = boxes.begin(); a != boxes.end(); ++a) {
    const Coord end = wide ? a->first.right() : a->first.bottom();
    for (auto b = a + 1; b != boxes.end() && start(*b) <= end; ++b) {
      if (++compared % 64 == 0) session.items.take(1, root);
      const auto side = side_of(a->first, b->first);
      if (!side) continue;
      session.items.take(1, root);
      levels[a->second].neighbors.push_back({static_cast<int>(b->second), *side});
      levels[b->second].neighbors.push_back(
          {static_cast<int>(a->second), *side_of(b->first, a->first)});
    }
  }
}

}  // namespace

World read_world(const Node& root, Session& session, bool one_level) {
  Library library(session);
  World world;
  if (root.is_xml() || (root["type"].text() != "world" && !root["maps"] && !root["patterns"])) {
    world.levels = {level_for(root.file(), {})};
    if (one_level) wanted_level(world.levels, session.options().level, root.file());
    world.levels[0].map = read_map(root, library);
    return world;
  }

  auto [levels, places, skipped] = list_maps(root, session);
  world.warnings = std::move(skipped);
  world.properties = library.properties.own(root);
  const std::size_t first =
      one_level ? wanted_level(levels, session.options().level, root.file()) : 0;
  for (std::size_t i = first; i < (one_level ? first + 1 : levels.size()); ++i) {
    const auto [document, warning] = session.follow(levels[i].id, places[i]);
    if (warning && one_level) throw Error(ErrorCode::io, warning->message);
    if (warning) {
      world.warnings.push_back(*warning);
    } else {
      levels[i].map = read_map(document->root(), library);
      world.levels.push_back(std::move(levels[i]));
    }
  }
  find_neighbors(world.levels, session, root);
  return world;
}

}  // namespace calque::detail::tiled

// Reads the rules of auto-layers.
#include "core/parse.hpp"
#include "core/pixel.hpp"
#include "core/tileset_data.hpp"
#include "formats/ldtk/definitions.hpp"

namespace calque::detail::ldtk {

namespace {

std::vector<int> read_numbers(const Node& list) {
  std::vector<int> numbers;
  for (const Node& item : list.items()) numbers.push_back(item.integer());
  return numbers;
}

/// Ids that no tileset can have are left out.
std::vector<int> read_tile_ids(const Node& list) {
  std::vector<int> ids;
  for (const Node& item : list.items()) {
    if (const int id = item.integer(-1); id >= 0 && id < Tileset::max_tiles) ids.push_back(id);
  }
  return ids;
}

void read_choices(const Node& node, AutoRule& rule) {
  for (const Node& choice : node["tileRectsIds"].items())
    rule.choices.push_back(read_tile_ids(choice));
  // Before LDtk 1.5, a rule had one stamp, or single tiles to choose from.
  const std::vector<int> ids = read_tile_ids(node["tileIds"]);
  if (ids.empty()) return;
  rule.choices.assign(rule.stamp ? 1 : 0, ids);
  for (std::size_t i = 0; !rule.stamp && i < ids.size(); ++i) rule.choices.push_back({ids[i]});
}

AutoRule read_rule(const Node& node) {
  const auto within = [&](std::string_view name, int limit) {
    return std::clamp(node[name].integer(), -limit, limit);
  };
  const auto part = [&](std::string_view name, double fallback) {
    return std::clamp(node[name].number(fallback), 0.0, 1.0);
  };
  constexpr int pixels = 1 << 20;
  AutoRule rule;
  rule.uid = node["uid"].count();
  rule.active = node["active"].flag(true);
  rule.size = node["size"].integer();
  rule.pattern = read_numbers(node["pattern"]);
  if (rule.size < 1 || rule.size > AutoRule::max_size || rule.size % 2 == 0 ||
      std::ssize(rule.pattern) != std::ptrdiff_t{rule.size} * rule.size) {
    node["pattern"].reject(
        "a rule's pattern must be a square of its size, which is odd and at most 15");
  }
  if (const Node outside = node["outOfBoundsValue"]) rule.outside_value = outside.integer();
  rule.flip_x = node["flipX"].flag();
  rule.flip_y = node["flipY"].flag();
  rule.flips_stack = static_cast<bool>(node["xOffset"]);  // which files of 1.0 and older lack
  rule.chance = part("chance", 1);
  rule.every = {std::max(node["xModulo"].integer(), 1), std::max(node["yModulo"].integer(), 1)};
  rule.start = {node["xOffset"].integer(), node["yOffset"].integer()};
  rule.checker = node["checker"]
                     .choice<AutoRule::Checker>({"None", "Horizontal", "Vertical"})
                     .value_or(rule.checker);
  if (node["perlinActive"].flag()) {
    rule.noise = {node["perlinSeed"].integer(),
                  std::clamp(node["perlinScale"].number(0.2), 0.0, 1024.0),
                  std::clamp(node["perlinOctaves"].integer(2), 0, 16)};
  }
  rule.stamp = node["tileMode"].text() == "Stamp";
  read_choices(node, rule);
  // The offsets came in the same release as this change.
  rule.flips_change_choice = static_cast<bool>(node["tileXOffset"]);
  rule.stamp_pivot = {part("pivotX", 0), part("pivotY", 0)};
  rule.offset = {{{within("tileXOffset", pixels), within("tileRandomXMin", pixels),
                   within("tileRandomXMax", pixels)},
                  {within("tileYOffset", pixels), within("tileRandomYMin", pixels),
                   within("tileRandomYMax", pixels)}}};
  rule.alpha = part("alpha", 1);
  rule.breaks = node["breakOnMatch"].flag();
  return rule;
}

AutoRuleGroup read_group(const Node& node) {
  AutoRuleGroup group{node["uid"].integer(),
                      node["active"].flag(true),
                      node["isOptional"].flag(),
                      {},
                      node["biomeRequirementMode"].integer()};
  for (const Node& biome : node["requiredBiomeValues"].items())
    group.biomes.push_back(biome.string());
  return group;
}

std::string biome_field(const Node& definition, const Node& project) {
  const Node uid = definition["biomeFieldUid"];
  if (!uid) return {};
  for (const Node& field : project["defs"]["levelFields"].items()) {
    if (field["uid"].text() == uid.text()) return field["identifier"].string();
  }
  return {};
}

std::shared_ptr<const AutoRules> read_layer_rules(const Node& definition, const Node& source,
                                                  const Definitions& definitions) {
  std::vector<AutoRule> rules;
  std::vector<AutoRuleGroup> groups;
  for (const Node& group : definition["autoRuleGroups"].items()) {
    for (const Node& rule : group["rules"].items()) {
      definitions.session.items.take(1, rule);
      rules.emplace_back(read_rule(rule)).group = groups.size();
    }
    groups.push_back(read_group(group));
  }
  if (rules.empty()) return nullptr;
  std::map<int, int> value_groups;
  for (const Node& value : source["intGridValues"].items()) {
    if (value["groupUid"]) value_groups[value["value"].integer()] = value["groupUid"].integer();
  }
  definitions.session.items.take(AutoRules::table_bytes(rules, value_groups) / 1024, definition);
  return std::make_shared<const AutoRules>(std::move(rules), std::move(groups), value_groups,
                                           biome_field(definition, definitions.root));
}

bool is_opaque(const Tile& tile) {
  if (tile.image.empty()) return false;
  const std::span<const Pixel> pixels = tile.image.premultiplied();
  for (int y = tile.source.y; y < tile.source.bottom(); ++y) {
    const auto row = pixels.subspan(
        static_cast<std::size_t>(std::int64_t{y} * tile.image.width() + tile.source.x),
        static_cast<std::size_t>(tile.source.width));
    if (std::ranges::any_of(row, [](Pixel pixel) { return alpha_of(pixel) != 255; })) return false;
  }
  return true;
}

/// The editor goes by the opaque tiles that it noted in the project, so those come first.
std::shared_ptr<const RuleSheet> read_sheet(const Atlas& atlas) {
  RuleSheet sheet{std::max(atlas.columns, 1), {}};
  for (const char opaque : atlas.opaque_tiles) sheet.opaque.push_back(opaque == '1');
  if (sheet.opaque.empty()) {
    for (const Tile& tile : data_of(atlas.tileset.tiles).tiles)
      sheet.opaque.push_back(is_opaque(tile));
  }
  return std::make_shared<const RuleSheet>(std::move(sheet));
}

}  // namespace

void read_rules(const Node& layer, const Node& definition, const Definitions& definitions,
                LdtkLayer& ldtk) {
  const std::string_view type = layer["__type"].text();
  const Node source_uid =
      type == "IntGrid" ? definition["uid"] : definition["autoSourceLayerDefUid"];
  const auto source = definitions.layers.find(source_uid.text());
  if (type == "Tiles" || source == definitions.layers.end() || ldtk.tileset < 0) return;

  const auto [rules, is_new] = definitions.rules.try_emplace(ldtk.uid);
  if (is_new) rules->second = read_layer_rules(definition, source->second, definitions);
  ldtk.rules = rules->second;
  if (!ldtk.rules) return;
  std::shared_ptr<const RuleSheet>& sheet = definitions.sheets[ldtk.tileset];
  if (!sheet) sheet = read_sheet(definitions.atlases[static_cast<std::size_t>(ldtk.tileset)]);
  ldtk.sheet = sheet;
  ldtk.source_uid = source_uid.integer();
  if (const Node blocker = definition["autoTilesKilledByOtherLayerUid"])
    ldtk.blocker_uid = blocker.integer();
  ldtk.optional_groups = read_numbers(layer["optionalRules"]);
  std::ranges::sort(ldtk.optional_groups);
}

}  // namespace calque::detail::ldtk

#include "autotile/rules.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <set>

#include "autotile/noise.hpp"
#include "core/fail.hpp"

namespace calque::detail {

namespace {

constexpr std::size_t mask_bits = 64;

/// The values that some rule can tell from others, in order.
std::vector<int> telling_values(std::span<const AutoRule> rules,
                                const std::map<int, int>& value_groups) {
  std::set<int> values{0};
  for (const auto& [value, group] : value_groups) values.insert(value);
  for (const AutoRule& rule : rules) {
    for (const int wanted : rule.pattern) {
      if (std::abs(wanted) < AutoRule::first_group) values.insert(std::abs(wanted));
    }
  }
  return {values.begin(), values.end()};
}

/// Whether a value fits one number of a pattern, which is not 0.
bool fits_pattern(int wanted, int value, const std::map<int, int>& value_groups) {
  const int what = std::abs(wanted);
  bool is = value == what;
  if (what == AutoRule::anything) {
    is = value != 0;
  } else if (what >= AutoRule::first_group) {
    const auto group = value_groups.find(value);
    is = group != value_groups.end() && group->second == what / AutoRule::first_group - 1;
  }
  return is == (wanted > 0);
}

bool biomes_allow(const AutoRuleGroup& group, const Property& field) {
  const std::span<const Property> biomes =
      field.type() == PropertyType::list ? field.as_list() : std::span(&field, 1);
  const auto has = [&](const std::string& biome) {
    return std::ranges::any_of(biomes,
                               [&](const Property& one) { return one.to_string() == biome; });
  };
  if (group.biome_mode == 0) return std::ranges::any_of(group.biomes, has);
  return group.biome_mode == 1 && std::ranges::all_of(group.biomes, has);
}

/// Whether a rule's spacing, chance and noise let it into a cell.
bool applies_at(const AutoRule& rule, std::int64_t seed, GridPoint at) {
  if (rule.every != GridPoint{1, 1}) {
    const int column = rule.checker == AutoRule::Checker::horizontal
                           ? at.x + at.y / rule.every.y % 2
                           : at.x - rule.start.x;
    const int row = rule.checker == AutoRule::Checker::vertical ? at.y + at.x / rule.every.x % 2
                                                                : at.y - rule.start.y;
    if (column % rule.every.x != 0 || row % rule.every.y != 0) return false;
  }
  if (rule.chance < 1 && random_below(100, seed + rule.uid, at) >= rule.chance * 100) return false;
  return !rule.noise || perlin_noise(seed + rule.noise->seed, at.x * rule.noise->scale,
                                     at.y * rule.noise->scale, rule.noise->octaves) >= 0;
}

int offset_along(const AutoRule::Offset& offset, std::int64_t seed, GridPoint at) {
  const int count = offset.most - offset.least + 1;
  if (!offset.is_random() || count == 0) return offset.fixed;
  return offset.fixed + offset.least + random_below(count, seed, at);
}

/// Adds the tiles of one match.
void place_choice(const AutoRule& rule, Flip flip, const RuleSetting& setting, GridPoint at,
                  std::vector<RuleTile>& tiles) {
  const std::int64_t seed = std::int64_t{setting.seed} + rule.uid;
  const int flips = static_cast<int>(flip);
  const int choice = random_below(static_cast<int>(rule.choices.size()),
                                  seed + (rule.flips_change_choice ? flips : 0), at);
  const std::vector<int>& ids = rule.choices[static_cast<std::size_t>(choice)];
  const GridPoint moved{offset_along(rule.offset[0], seed + flips, at),
                        offset_along(rule.offset[1], seed + 1, at)};

  const auto in_sheet = [&](int id) {
    return std::array{id % setting.sheet.columns, id / setting.sheet.columns};
  };
  std::array first{INT_MAX, INT_MAX};
  std::array last{0, 0};
  for (std::size_t axis = 0; rule.stamp && axis < 2; ++axis) {
    for (const int id : ids) {
      first[axis] = std::min(first[axis], in_sheet(id)[axis]);
      last[axis] = std::max(last[axis], in_sheet(id)[axis]);
    }
  }
  const auto in_stamp = [&](int id, std::size_t axis) {
    if (!rule.stamp) return 0;
    const double cells = in_sheet(id)[axis] - first[axis] -
                         rule.stamp_pivot[axis] * (last[axis] - first[axis]) + setting.pivot[axis];
    return static_cast<int>(std::clamp(cells * setting.cell_side, -0x1p28, 0x1p28));
  };
  const auto mirrored = [&](Flip way, int pixels) {
    return has_flip(flip, way) ? -pixels : pixels;
  };
  for (const int id : ids) {
    tiles.push_back({&rule,
                     id,
                     flip,
                     {mirrored(Flip::horizontal, moved.x + in_stamp(id, 0)),
                      mirrored(Flip::vertical, moved.y + in_stamp(id, 1))}});
  }
}

/// Whether these tiles, which one rule has placed, leave nothing to see of the rules after it.
bool hides_later_rules(std::span<const RuleTile> tiles, const RuleSheet& sheet) {
  return std::ranges::any_of(tiles, [&](const RuleTile& tile) {
    const auto id = static_cast<std::size_t>(tile.id);
    const auto moves = [](const AutoRule::Offset& one) {
      return one.fixed != 0 || one.is_random();
    };
    return id < sheet.opaque.size() && sheet.opaque[id] && tile.rule->alpha >= 1 &&
           std::ranges::none_of(tile.rule->offset, moves);
  });
}

}  // namespace

std::uint64_t AutoRules::table_bytes(std::span<const AutoRule> rules,
                                     const std::map<int, int>& value_groups) {
  std::uint64_t places = 0;
  for (const AutoRule& rule : rules) places = std::max<std::uint64_t>(places, rule.pattern.size());
  const std::uint64_t tables = rules.size() * 4 / mask_bits + 1;
  return tables * places * (telling_values(rules, value_groups).size() + 2) * sizeof(std::uint64_t);
}

AutoRules::AutoRules(std::vector<AutoRule> rules, std::vector<AutoRuleGroup> groups,
                     const std::map<int, int>& value_groups, std::string biome_field)
    : rules_(std::move(rules)),
      groups_(std::move(groups)),
      biome_field_(std::move(biome_field)),
      values_(telling_values(rules_, value_groups)) {
  if (values_.size() > max_values) {
    fail(ErrorCode::out_of_range, "a layer's rules tell at most {} values apart", max_values);
  }
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    const AutoRule& rule = rules_[index];
    rule_of_uid_.emplace(rule.uid, index);
    if (!rule.active || rule.choices.empty() || rule.chance <= 0) continue;
    for (const Flip flip :
         {Flip::none, Flip::horizontal, Flip::vertical, Flip::horizontal | Flip::vertical}) {
      if (has_flip(flip, Flip::horizontal) && !rule.flip_x) continue;
      if (has_flip(flip, Flip::vertical) && !rule.flip_y) continue;
      variants_.push_back({index, flip});
      fill_table(variants_.size() - 1, value_groups);
    }
  }
}

void AutoRules::fill_table(std::size_t variant, const std::map<int, int>& value_groups) {
  tables_.resize(variant / mask_bits + 1);
  Table& table = tables_.back();
  const AutoRule& rule = rules_[variants_[variant].rule];
  const Flip flip = variants_[variant].flip;
  for (int i = 0; i < std::ssize(rule.pattern); ++i) {
    const int wanted = rule.pattern[static_cast<std::size_t>(i)];
    if (wanted == 0) continue;
    const GridPoint place{
        (i % rule.size - rule.size / 2) * (has_flip(flip, Flip::horizontal) ? -1 : 1),
        (i / rule.size - rule.size / 2) * (has_flip(flip, Flip::vertical) ? -1 : 1)};
    radius_ = std::max({radius_, std::abs(place.x), std::abs(place.y)});
    const auto row =
        static_cast<std::size_t>(std::ranges::find(table.places, place) - table.places.begin());
    if (row == table.places.size()) {
      table.places.push_back(place);
      table.accepts.resize(table.accepts.size() + class_count(), ~std::uint64_t{0});
    }
    const auto refuse_unless = [&](std::size_t value_class, std::optional<int> value) {
      if (value && fits_pattern(wanted, *value, value_groups)) return;
      table.accepts[row * class_count() + value_class] &=
          ~(std::uint64_t{1} << variant % mask_bits);
    };
    refuse_unless(outside, rule.outside_value);
    for (std::size_t known = 0; known < values_.size(); ++known)
      refuse_unless(known + 1, values_[known]);
    refuse_unless(values_.size() + 1, INT_MIN);  // a value that nothing names
  }
}

const AutoRule* AutoRules::find(int uid) const {
  const auto found = rule_of_uid_.find(uid);
  return found != rule_of_uid_.end() ? &rules_[found->second] : nullptr;
}

AutoRules::ValueClass AutoRules::class_of(int value) const {
  // Most layers number their values 0, 1, 2...
  const auto guess = static_cast<std::size_t>(value);
  if (guess < values_.size() && values_[guess] == value) return static_cast<ValueClass>(guess + 1);
  const auto found = std::ranges::lower_bound(values_, value);
  const bool known = found != values_.end() && *found == value;
  return static_cast<ValueClass>((known ? found : values_.end()) - values_.begin() + 1);
}

RuleMask AutoRules::enabled(std::span<const int> optional_groups, const Properties& level) const {
  std::vector<bool> applied;
  for (const AutoRuleGroup& group : groups_) {
    if (group.active && !group.biomes.empty() && !biome_field_.empty()) {
      applied.push_back(biomes_allow(group, level[biome_field_]));
    } else {
      applied.push_back((group.active && !group.optional) ||
                        std::ranges::binary_search(optional_groups, group.uid));
    }
  }
  RuleMask mask(tables_.size());
  for (std::size_t variant = 0; variant < variants_.size(); ++variant) {
    if (!applied[rules_[variants_[variant].rule].group]) continue;
    mask[variant / mask_bits] |= std::uint64_t{1} << variant % mask_bits;
  }
  return mask;
}

void AutoRules::run(const RuleSetting& setting, GridPoint at, const ValueClass* middle, int stride,
                    std::vector<RuleTile>& tiles) const {
  tiles.clear();
  const AutoRule* last_rule = nullptr;  // whose tiles come first in `tiles`, if it placed any
  std::ptrdiff_t last_count = 0;
  bool last_applies = false;
  for (std::size_t word = 0; word < tables_.size(); ++word) {
    std::uint64_t matches = setting.enabled[word];
    const std::uint64_t* accepts = tables_[word].accepts.data();
    for (const GridPoint place : tables_[word].places) {
      matches &= accepts[middle[place.y * stride + place.x]];
      accepts += class_count();
    }
    for (; matches != 0; matches &= matches - 1) {
      const auto [index, flip] =
          variants_[word * mask_bits + static_cast<std::size_t>(std::countr_zero(matches))];
      const AutoRule& rule = rules_[index];
      if (&rule != last_rule) {
        if (hides_later_rules({tiles.begin(), tiles.begin() + last_count}, setting.sheet)) return;
        last_rule = &rule;
        last_count = 0;
        last_applies = applies_at(rule, setting.seed, at);
      }
      if (!last_applies) continue;
      // A rule's tiles go under those of the rules before it, and over its own earlier ones.
      const std::ptrdiff_t before = std::ssize(tiles);
      place_choice(rule, flip, setting, at, tiles);
      std::rotate(tiles.begin() + last_count, tiles.begin() + before, tiles.end());
      last_count += std::ssize(tiles) - before;
      if (rule.breaks) return;
      last_applies = rule.flips_stack;
    }
  }
}

}  // namespace calque::detail

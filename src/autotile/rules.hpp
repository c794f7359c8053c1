#pragma once

#include <array>
#include <calque/flip.hpp>
#include <calque/properties.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// LDtk's auto-layer rules: a pure function from the IntGrid values around a cell to its tiles.
namespace calque::detail {

/// A pattern of values to look for, and the tiles to place where it is found.
struct AutoRule {
  /// In a pattern: any value but 0. Other numbers from `first_group` up stand for groups of values.
  static constexpr int anything = 1000001;
  static constexpr int first_group = 1000;
  static constexpr int max_size = 15;

  enum class Checker { none, horizontal, vertical };
  /// A tile's offset along one axis, in pixels: a fixed part, and a range to add at random.
  struct Offset {
    int fixed = 0;
    int least = 0;
    int most = 0;

    bool is_random() const { return least != 0 || most != 0; }
  };

  int uid = 0;
  std::size_t group = 0;
  bool active = true;
  int size = 1;              ///< Odd.
  std::vector<int> pattern;  ///< Row by row. 0 is "whatever", and a negative number is "not".
  std::optional<int> outside_value;  ///< Without one, a pattern that looks outside never matches.
  bool flip_x = false;
  bool flip_y = false;
  bool flips_stack = true;  ///< Whether several flips may match in one cell. Not so in old files.

  double chance = 1;
  GridPoint every{1, 1};  ///< It applies to every so many columns and rows...
  GridPoint start;        ///< ...counted from this cell.
  Checker checker = Checker::none;
  struct Noise {
    int seed = 0;
    double scale = 0.2;
    int octaves = 2;
  };
  std::optional<Noise> noise;

  std::vector<std::vector<int>> choices;  ///< Of tile ids. One is picked at random.
  bool flips_change_choice = true;        ///< Not so in old files.
  bool stamp = false;  ///< Whether the tiles of a choice lie as in the sheet, or all in the cell.
  std::array<double, 2> stamp_pivot{};
  std::array<Offset, 2> offset{};
  double alpha = 1;
  bool breaks = true;  ///< Whether a match keeps the rules after it out of the cell.
};

struct AutoRuleGroup {
  int uid = 0;
  bool active = true;
  bool optional = false;
  std::vector<std::string> biomes;  ///< If any, it applies only to levels that have...
  int biome_mode = 0;               ///< ...one of them (0), or all (1).
};

/// What the rules need to know of the tileset that they draw from.
struct RuleSheet {
  int columns = 1;
  std::vector<bool> opaque;  ///< By id. An opaque tile keeps later rules out of its cell.
};

/// A bit for each way that a rule can match: as it is, and in each flip that it allows.
using RuleMask = std::vector<std::uint64_t>;

/// What a layer of one level brings to the rules.
struct RuleSetting {
  const RuleSheet& sheet;
  const RuleMask& enabled;
  int seed = 0;
  int cell_side = 16;
  std::array<double, 2> pivot{};
};

struct RuleTile {
  const AutoRule* rule = nullptr;
  int id = 0;
  Flip flip = Flip::none;
  GridPoint offset;  ///< In pixels, from the corner of the cell that matched.
};

/// The rules of a layer, compiled. Values that no rule tells apart form a class. For each place in
/// the neighbourhood and each class, a table holds the rules that accept that class there, so
/// matching all of them takes one AND for each place.
class AutoRules {
 public:
  using ValueClass = std::uint16_t;
  static constexpr ValueClass outside = 0;
  static constexpr std::size_t max_values = 4096;

  /// The first rule is tried first, and its tiles lie on top. `value_groups` has the uid of each
  /// value's group, and `biome_field` names the level's property that lists its biomes.
  AutoRules(std::vector<AutoRule> rules, std::vector<AutoRuleGroup> groups,
            const std::map<int, int>& value_groups, std::string biome_field);
  /// At most this many bytes are taken by the table for these rules.
  static std::uint64_t table_bytes(std::span<const AutoRule> rules,
                                   const std::map<int, int>& value_groups);

  /// How many cells from the middle the widest pattern looks.
  int radius() const { return radius_; }
  /// Tiles of a higher rank are drawn later.
  int rank_of(const AutoRule& rule) const { return static_cast<int>(&rules_.back() - &rule); }
  /// Null if there is no such rule.
  const AutoRule* find(int uid) const;
  ValueClass class_of(int value) const;
  /// The rules that apply to a level with these properties. `optional_groups` is sorted.
  RuleMask enabled(std::span<const int> optional_groups, const Properties& level) const;

  /// The tiles for the cell `at`, bottom first. The classes of its neighbourhood lie in rows of
  /// `stride`, with the cell itself at `middle`.
  void run(const RuleSetting& setting, GridPoint at, const ValueClass* middle, int stride,
           std::vector<RuleTile>& tiles) const;

 private:
  struct Variant {
    std::size_t rule = 0;
    Flip flip = Flip::none;
  };

  void fill_table(std::size_t variant, const std::map<int, int>& value_groups);
  std::size_t class_count() const { return values_.size() + 2; }

  std::vector<AutoRule> rules_;
  std::vector<AutoRuleGroup> groups_;
  std::string biome_field_;
  std::map<int, std::size_t> rule_of_uid_;
  int radius_ = 0;
  std::vector<int> values_;  // sorted; the classes are `outside`, these, and all other values
  std::vector<Variant> variants_;

  /// The table for 64 variants. It leaves out the places that none of them looks at.
  struct Table {
    std::vector<GridPoint> places;
    std::vector<std::uint64_t> accepts;  ///< By place, then by class.
  };
  std::vector<Table> tables_;
};

}  // namespace calque::detail

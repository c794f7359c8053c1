#include "text/bidi.hpp"

#include <optional>
#include <span>

#include "text/unicode.hpp"

namespace calque::detail {

namespace {

constexpr int max_bidi_level = 125;
constexpr std::size_t max_open_brackets = 63;

template <class... Classes>
constexpr bool is_one_of(BidiClass type, Classes... classes) {
  return ((type == classes) || ...);
}

constexpr bool opens_isolate(BidiClass type) {
  return type >= BidiClass::LRI && type <= BidiClass::FSI;
}
constexpr bool opens_embedding(BidiClass type) {
  return type >= BidiClass::LRE && type <= BidiClass::RLO;
}
constexpr bool is_isolate_control(BidiClass type) { return type >= BidiClass::LRI; }
/// The characters that take no part once the explicit levels are known (X9).
constexpr bool is_skipped(BidiClass type) {
  return opens_embedding(type) || is_one_of(type, BidiClass::PDF, BidiClass::BN);
}

constexpr BidiClass direction_of(int level) { return level % 2 == 0 ? BidiClass::L : BidiClass::R; }

/// L or R. Numbers pull their neighbours to the right-to-left side, and neutrals have no side.
constexpr std::optional<BidiClass> side_of(BidiClass type) {
  using enum BidiClass;
  if (type == L) return L;
  return is_one_of(type, R, EN, AN) ? std::optional(R) : std::nullopt;
}

/// The characters of one level that are resolved together: an "isolating run sequence".
class RunSequence {
 public:
  /// `before` and `after` are the directions around it.
  RunSequence(int level, BidiClass before, BidiClass after)
      : own_(direction_of(level)), before_(before), after_(after) {}

  void add(char32_t character, BidiClass type) {
    text_.push_back(character);
    types_.push_back(type);
  }

  /// Gives each character one of L, R, EN and AN.
  const std::vector<BidiClass>& resolve() {
    resolve_accents_and_arabic();
    resolve_number_signs();
    for (const auto& [open, close] : bracket_pairs()) resolve_brackets(open, close);
    resolve_neutrals();
    return types_;
  }

 private:
  using enum BidiClass;

  /// Calls `visit(begin, end)` for each longest stretch of types that satisfy `wanted`.
  template <class Wanted, class Visit>
  void for_each_stretch(Wanted wanted, Visit visit) {
    for (std::size_t begin = 0, end = 0; begin < types_.size(); begin = ++end) {
      while (end < types_.size() && wanted(types_[end])) ++end;
      if (end > begin) visit(begin, end);
    }
  }

  BidiClass type_before(std::size_t index) const { return index > 0 ? types_[index - 1] : before_; }
  BidiClass type_at(std::size_t index) const {
    return index < types_.size() ? types_[index] : after_;
  }
  void fill(std::size_t begin, std::size_t end, BidiClass type) {
    std::ranges::fill(std::span(types_).subspan(begin, end - begin), type);
  }

  /// W1 to W3.
  void resolve_accents_and_arabic() {
    BidiClass previous = before_;
    BidiClass last_letter = before_;
    for (BidiClass& type : types_) {
      if (type == NSM) type = is_isolate_control(previous) ? ON : previous;
      previous = type;
      if (is_one_of(type, L, R, AL)) last_letter = type;
      if (type == EN && last_letter == AL) type = AN;
      if (type == AL) type = R;
    }
  }

  /// W4 to W7. The signs that remain count as neutrals from here on.
  void resolve_number_signs() {
    for (std::size_t i = 1; i + 1 < types_.size(); ++i) {
      const BidiClass number = types_[i - 1];
      const bool joins = (number == EN && is_one_of(types_[i], ES, CS)) ||  //
                         (number == AN && types_[i] == CS);
      if (joins && types_[i + 1] == number) types_[i] = number;
    }
    for_each_stretch([](BidiClass type) { return type == ET; },
                     [&](std::size_t begin, std::size_t end) {
                       if (type_before(begin) == EN || type_at(end) == EN) fill(begin, end, EN);
                     });
    BidiClass last_letter = before_;
    for (BidiClass& type : types_) {
      if (is_one_of(type, L, R)) last_letter = type;
      if (type == EN && last_letter == L) type = L;
    }
  }

  /// BD16, in the order of the opening brackets.
  std::vector<std::pair<std::size_t, std::size_t>> bracket_pairs() const {
    // Two pairs of angle brackets are the same characters under different numbers.
    const auto canonical = [](char32_t closer) { return closer == 0x232A ? U'\u3009' : closer; };
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::vector<std::pair<char32_t, std::size_t>> open;  // the awaited closer, and the opener
    for (std::size_t i = 0; i < text_.size(); ++i) {
      const auto bracket = types_[i] == ON ? as_bracket(text_[i]) : std::nullopt;
      if (!bracket) continue;
      if (bracket->opens) {
        if (open.size() == max_open_brackets) return {};
        open.emplace_back(canonical(bracket->other), i);
        continue;
      }
      const auto match = std::find_if(open.rbegin(), open.rend(), [&](const auto& opener) {
        return opener.first == canonical(text_[i]);
      });
      if (match == open.rend()) continue;
      pairs.emplace_back(match->second, i);
      open.erase(match.base() - 1, open.end());
    }
    std::ranges::sort(pairs);
    return pairs;
  }

  /// N0: a pair of brackets takes its side from what it holds, and failing that from what precedes.
  void resolve_brackets(std::size_t open, std::size_t close) {
    std::optional<BidiClass> side;
    for (std::size_t i = open + 1; i < close && side != own_; ++i) {
      if (const auto inside = side_of(types_[i])) side = inside;
    }
    if (!side) return;
    if (side != own_) {
      std::size_t i = open;
      while (!side_of(type_before(i))) --i;
      side = side_of(type_before(i));
    }
    for (std::size_t i : {open, close}) {
      do {
        types_[i++] = *side;
      } while (i < text_.size() && traits_of(text_[i]).bidi_class() == NSM);
    }
  }

  /// N1 and N2.
  void resolve_neutrals() {
    for_each_stretch([](BidiClass type) { return !side_of(type); },
                     [&](std::size_t begin, std::size_t end) {
                       const auto side = side_of(type_before(begin));
                       fill(begin, end, side == side_of(type_at(end)) ? *side : own_);
                     });
  }

  BidiClass own_;
  BidiClass before_;
  BidiClass after_;
  std::u32string text_;
  std::vector<BidiClass> types_;
};

/// The embeddings and isolates that are open at a point of the text (X1 to X7).
class DirectionStack {
 public:
  struct Entry {
    int level = 0;
    std::optional<BidiClass> forced = {};  ///< What an override makes of every character.
    bool isolate = false;
  };

  explicit DirectionStack(int paragraph_level) : entries_{{paragraph_level}} {}

  const Entry& top() const { return entries_.back(); }

  /// Follows one character. An FSI that found no letter counts as an LRI.
  void follow(BidiClass type) {
    if (opens_embedding(type) || opens_isolate(type)) open(type);
    if (type == PDF) close_embedding();
    if (type == PDI) close_isolate();
  }

 private:
  using enum BidiClass;

  void open(BidiClass type) {
    const int level = is_one_of(type, RLE, RLO, RLI) ? (top().level + 1) | 1  //
                                                     : (top().level + 2) & ~1;
    if (level <= max_bidi_level && excess_isolates_ == 0 && excess_embeddings_ == 0) {
      entries_.push_back({.level = level, .isolate = opens_isolate(type)});
      if (is_one_of(type, LRO, RLO)) entries_.back().forced = direction_of(level);
      isolates_ += opens_isolate(type) ? 1 : 0;
    } else if (opens_isolate(type)) {
      ++excess_isolates_;
    } else if (excess_isolates_ == 0) {
      ++excess_embeddings_;
    }
  }

  void close_embedding() {
    if (excess_isolates_ > 0) return;
    if (excess_embeddings_ > 0) {
      --excess_embeddings_;
    } else if (!top().isolate && entries_.size() > 1) {
      entries_.pop_back();
    }
  }

  void close_isolate() {
    if (excess_isolates_ > 0) {
      --excess_isolates_;
    } else if (isolates_ > 0) {
      excess_embeddings_ = 0;
      while (!top().isolate) entries_.pop_back();
      entries_.pop_back();
      --isolates_;
    }
  }

  std::vector<Entry> entries_;
  int isolates_ = 0;
  // Those that were opened past the deepest level, and so have no entry.
  int excess_isolates_ = 0;
  int excess_embeddings_ = 0;
};

class BidiResolver {
 public:
  explicit BidiResolver(std::u32string_view text) : text_(text), characters_(text.size()) {}

  BidiLevels resolve() {
    find_isolates();
    find_explicit_levels();
    BidiLevels result{paragraph_, std::vector<BidiLevel>(text_.size())};
    for (const auto& sequence : run_sequences()) resolve_sequence(sequence, result.characters);
    settle_spaces(result.characters);
    return result;
  }

 private:
  using enum BidiClass;

  struct Character {
    BidiClass own_type = L;
    BidiClass type = L;           ///< After overrides.
    BidiLevel level = 0;          ///< From the direction controls alone.
    std::size_t isolate_end = 0;  ///< Where the isolate that it opens is closed; 0 if nowhere.
  };

  /// Pairs the isolates (BD9). The paragraph and each FSI take their first letter's direction (P2).
  void find_isolates() {
    std::vector<std::size_t> open;
    std::optional<BidiClass> first_letter;
    for (std::size_t i = 0; i < text_.size(); ++i) {
      const BidiClass type = characters_[i].own_type = traits_of(text_[i]).bidi_class();
      if (opens_isolate(type)) {
        open.push_back(i);
      } else if (open.empty()) {
        if (!first_letter && is_one_of(type, L, R, AL)) first_letter = type;
      } else if (Character& opener = characters_[open.back()]; type == PDI) {
        opener.isolate_end = i;
        open.pop_back();
      } else if (opener.own_type == FSI && is_one_of(type, L, R, AL)) {
        opener.own_type = type == L ? LRI : RLI;
      }
    }
    paragraph_ = first_letter.value_or(L) == L ? 0 : 1;
  }

  void find_explicit_levels() {
    DirectionStack stack(paragraph_);
    for (std::size_t i = 0; i < text_.size(); ++i) {
      Character& character = characters_[i];
      // An isolate's own two controls lie outside it.
      if (character.own_type == PDI) stack.follow(PDI);
      character.level =
          character.own_type == B ? paragraph_ : static_cast<BidiLevel>(stack.top().level);
      character.type = stack.top().forced.value_or(character.own_type);
      if (character.own_type != PDI) stack.follow(character.own_type);
      if (!is_skipped(character.own_type)) kept_.push_back(i);
    }
  }

  /// BD13, as indices into `kept_`. A sequence continues after the isolates that interrupt it.
  std::vector<std::vector<std::size_t>> run_sequences() const {
    std::vector<std::vector<std::size_t>> sequences;
    std::vector<std::size_t> interrupted;
    const auto awaited_by = [&](std::size_t sequence) {
      return characters_[kept_[sequences[sequence].back()]].isolate_end;
    };
    for (std::size_t k = 0; k < kept_.size();) {
      std::size_t sequence = sequences.size();
      if (!interrupted.empty() && awaited_by(interrupted.back()) == kept_[k]) {
        sequence = interrupted.back();
        interrupted.pop_back();
      } else {
        sequences.emplace_back();
      }
      for (const int level = level_at(k); k < kept_.size() && level_at(k) == level; ++k) {
        sequences[sequence].push_back(k);
      }
      if (awaited_by(sequence) != 0) interrupted.push_back(sequence);
    }
    return sequences;
  }

  /// The paragraph's level beyond either end of `kept_`.
  int level_at(std::size_t k) const {
    return k < kept_.size() ? characters_[kept_[k]].level : paragraph_;
  }

  /// X10, then I1 and I2.
  void resolve_sequence(const std::vector<std::size_t>& members, std::vector<BidiLevel>& levels) {
    const int level = level_at(members.front());
    const bool left_open = opens_isolate(characters_[kept_[members.back()]].own_type);
    const int level_after = left_open ? paragraph_ : level_at(members.back() + 1);
    RunSequence sequence(level, direction_of(std::max(level, level_at(members.front() - 1))),
                         direction_of(std::max(level, level_after)));
    for (const std::size_t k : members) sequence.add(text_[kept_[k]], characters_[kept_[k]].type);

    auto member = members.begin();
    for (const BidiClass type : sequence.resolve()) {
      int raise = type == direction_of(level) ? 0 : 1;
      if (level % 2 == 0 && is_one_of(type, EN, AN)) raise = 2;
      levels[kept_[*member++]] = static_cast<BidiLevel>(level + raise);
    }
  }

  /// Skipped characters join the one before them. Tabs, and the spaces before a tab or the end, go
  /// the paragraph's way (L1).
  void settle_spaces(std::vector<BidiLevel>& levels) const {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (is_skipped(characters_[i].own_type)) levels[i] = i > 0 ? levels[i - 1] : paragraph_;
    }
    bool trailing = true;
    for (std::size_t i = levels.size(); i-- > 0;) {
      const BidiClass type = characters_[i].own_type;
      const bool blank = type == WS || is_isolate_control(type) || is_skipped(type);
      trailing = is_one_of(type, S, B) || (trailing && blank);
      if (trailing) levels[i] = paragraph_;
    }
  }

  std::u32string_view text_;
  std::vector<Character> characters_;
  std::vector<std::size_t> kept_;  ///< The characters that are not skipped.
  BidiLevel paragraph_ = 0;
};

}  // namespace

BidiLevels find_bidi_levels(std::u32string_view text) {
  const bool mixed = std::ranges::any_of(text, [](char32_t character) {
    using enum BidiClass;
    const BidiClass type = traits_of(character).bidi_class();
    return is_one_of(type, R, AL, AN) || type >= LRE;
  });
  return mixed ? BidiResolver(text).resolve() : BidiLevels{0, std::vector<BidiLevel>(text.size())};
}

std::u32string direction_closers(std::u32string_view text) {
  constexpr char32_t end_embedding = 0x202C;
  constexpr char32_t end_isolate = 0x2069;
  std::u32string closers;
  std::size_t isolates = 0;
  for (const char32_t character : text) {
    const BidiClass type = traits_of(character).bidi_class();
    if (opens_isolate(type)) {
      closers.push_back(end_isolate);
      ++isolates;
    } else if (opens_embedding(type)) {
      closers.push_back(end_embedding);
    } else if (character == end_embedding && closers.ends_with(end_embedding)) {
      closers.pop_back();
    } else if (character == end_isolate && isolates > 0) {
      closers.resize(closers.rfind(end_isolate));
      --isolates;
    }
  }
  return {closers.rbegin(), closers.rend()};
}

}  // namespace calque::detail

#include "text/character_boxes.hpp"

#include <algorithm>

#include "text/unicode.hpp"

namespace calque::detail {

namespace {

/// In the steps of a Coord. 0 between `from` and `to`.
std::int64_t distance_to(Coord at, int from, int to) {
  return std::max({Coord(from) - at, at - Coord(to), Coord()}).steps();
}

}  // namespace

CharacterBoxes::CharacterBoxes(const TextLayout& layout, const StyledText& text)
    : characters_(text.characters().size() + 1) {
  lines_.reserve(layout.lines.size());
  for (const TextLine& line : layout.lines) {
    const std::size_t begin = line.characters.begin;
    const std::size_t end = line.characters.end + (&line == &layout.lines.back() ? 1 : 0);
    // A character that is not drawn lies at the start or at the end of its line.
    const int far_edge = clamp_to_text_side(line.box.x + nearest_pixel(line.width));
    for (std::size_t i = begin; i < end; ++i) {
      const int x = (i < line.shown_end) != line.right_to_left ? line.box.x : far_edge;
      characters_[i] = {x,
                        x,
                        static_cast<std::uint32_t>(lines_.size()),
                        text.style_at(i).span,
                        line.right_to_left,
                        i == length() || layout.starts_cluster[i]};
    }
    measure_glyphs(line);
    for (TextRange group{begin, begin}; group.end < line.shown_end; group.begin = group.end) {
      ++group.end;
      while (group.end < line.shown_end && !characters_[group.end].has_glyph) ++group.end;
      share_boxes(group, text.characters());
    }
    const std::size_t carets_end = end > length() ? end : std::min(line.shown_end + 1, end);
    lines_.push_back({line.box.y, line.box.height, {begin, carets_end}});
  }
}

void CharacterBoxes::measure_glyphs(const TextLine& line) {
  Subpixels pen = line.box.x * subpixels_per_pixel;
  for (const ShapedGlyph& glyph : line.glyphs) {
    Character& character = characters_[glyph.character];
    if (!character.has_glyph) character.left = nearest_pixel(pen);
    pen += glyph.advance;
    character.right = std::max(character.left, nearest_pixel(pen));
    character.right_to_left = glyph.right_to_left;
    character.has_glyph = true;
  }
}

/// The group's first character has been measured for all of it. A ligature's letters get equal
/// parts of that, an accent gets its letter's box, and what is invisible gets no width.
void CharacterBoxes::share_boxes(TextRange group, std::u32string_view text) {
  if (group.size() == 1) return;
  const Character whole = characters_[group.begin];
  const auto takes_room = [&](std::size_t i) {
    const bool control = traits_of(text[i]).bidi_class() == BidiClass::BN || text[i] < U' ';
    return characters_[i].starts_cluster && !traits_of(text[i]).invisible() && !control;
  };
  std::int64_t parts = 1;
  for (std::size_t i = group.begin + 1; i < group.end; ++i) parts += takes_room(i) ? 1 : 0;
  const auto edge = [&](std::int64_t part) {
    const auto offset = static_cast<int>(part * (whole.right - whole.left) / parts);
    return whole.right_to_left ? whole.right - offset : whole.left + offset;
  };

  std::int64_t from = 0;
  std::int64_t to = 0;
  for (std::size_t i = group.begin; i < group.end; ++i) {
    if (characters_[i].starts_cluster) from = to;
    if (i == group.begin || takes_room(i)) ++to;
    characters_[i].left = std::min(edge(from), edge(to));
    characters_[i].right = std::max(edge(from), edge(to));
    characters_[i].right_to_left = whole.right_to_left;
  }
}

std::size_t CharacterBoxes::memory() const {
  return characters_.size() * sizeof(Character) + lines_.size() * sizeof(Line);
}

Rect CharacterBoxes::box(std::size_t index) const {
  const Character& character = characters_[index];
  const Line& line = lines_[character.line];
  return {character.left, line.top, character.right - character.left, line.height};
}

Rect CharacterBoxes::caret(std::size_t index) const {
  const Rect around = box(index);
  return {characters_[index].right_to_left ? around.right() : around.x, around.y, 0, around.height};
}

std::optional<std::size_t> CharacterBoxes::character_at(Point point) const {
  for (const Line& line : lines_) {
    if (point.y < line.top || point.y >= line.top + line.height) continue;
    for (std::size_t i = line.carets.begin; i < line.carets.end; ++i) {
      if (box(i).to_box().contains(point)) return i;
    }
  }
  return {};
}

std::size_t CharacterBoxes::caret_at(Point point) const {
  const int row = std::clamp<Coord>(point.y, -2 * max_text_side, 2 * max_text_side).floor();
  const Line& line = *std::ranges::min_element(lines_, {}, [&](const Line& candidate) {
    return distance_to(row, candidate.top, candidate.top + candidate.height - 1);
  });
  const auto distance = [&](std::size_t i) { return distance_to(point.x, caret(i).x, caret(i).x); };
  std::size_t nearest = line.carets.begin;
  for (std::size_t i = nearest + 1; i < line.carets.end; ++i) {
    if (characters_[i].starts_cluster && distance(i) < distance(nearest)) nearest = i;
  }
  return nearest;
}

}  // namespace calque::detail

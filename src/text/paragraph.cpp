#include "text/paragraph.hpp"

#include <algorithm>
#include <utility>

#include "text/unicode.hpp"

namespace calque::detail {

namespace {

// Shaping takes quadratic time on endless accents, joiners or syllables. These two limits keep
// layout linear, and no real text comes near the first or shows a seam from the second.

/// Further accents on one letter are not drawn.
constexpr std::size_t max_cluster_length = 32;
/// A run ends after this many characters at a space, and after twice as many anywhere.
constexpr std::size_t long_run = 256;

constexpr Subpixels spaces_in_a_tab = 4;

/// Fonts have no glyphs for control characters: a tab becomes a space, and the rest take no room.
/// Nor does a soft hyphen, where a line would otherwise end with no hyphen to show for it.
char32_t shapeable(char32_t character) {
  constexpr char32_t soft_hyphen = 0xAD;
  if (character == U'\t') return U' ';
  const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
  return control || character == soft_hyphen ? word_joiner : character;
}

/// Whether a character belongs to the cluster so far. These are the rules of Unicode Annex #29, but
/// that nothing is joined to the front of a letter.
bool continues_cluster(std::u32string_view cluster, char32_t character) {
  const CharacterTraits traits = traits_of(character);
  if (traits.attaches()) return true;
  if (is_flag_letter(character)) return cluster.size() == 1 && is_flag_letter(cluster.front());
  return cluster.back() == zero_width_joiner && traits.pictograph() &&
         traits_of(cluster.front()).pictograph();
}

}  // namespace

Paragraph::Paragraph(const StyledText& whole, TextRange range)
    : whole_(whole),
      offset_(range.begin),
      text_(whole.characters().substr(range.begin, range.size())),
      characters_(range.size()) {
  std::ranges::transform(text_, text_.begin(), shapeable);
  find_clusters();
  find_faces();
  find_scripts();
  find_levels();
}

void Paragraph::find_clusters() {
  for (std::size_t start = 0, i = 1; i < text_.size(); ++i) {
    if (!continues_cluster(text().substr(start, i - start), text_[i]) ||
        style_at(start).has_picture()) {
      start = i;
    }
    characters_[i].cluster = start;
    if (i - start >= max_cluster_length) text_[i] = word_joiner;
  }
}

void Paragraph::find_faces() {
  for (std::size_t begin = 0, end = 1; begin < text_.size(); begin = end++) {
    while (end < text_.size() && !starts_cluster(end)) ++end;
    if (!style_at(begin).has_picture()) choose_faces({begin, end});
  }
}

void Paragraph::choose_faces(TextRange cluster) {
  const FontData& font = data_of(style_at(cluster.begin).font);
  Face* face = nullptr;
  if (!traits_of(text_[cluster.begin]).invisible()) {
    face =
        &font.face_for(text().substr(cluster.begin, std::min(cluster.size(), max_cluster_length)));
  } else {
    // Joiners and the like have no shape of their own, but steer those of their neighbours.
    face = cluster.begin > 0 ? characters_[cluster.begin - 1].face : nullptr;
    if (face == nullptr) face = font.faces.front().get();
  }
  for (std::size_t i = cluster.begin; i < cluster.end; ++i) {
    // Where no face has a whole emoji sequence, its pictures may come from several.
    const std::u32string_view part = text().substr(i, 1);
    if (i > cluster.begin && traits_of(text_[i]).pictograph() && !face->covers(part)) {
      face = &font.face_for(part);
    }
    characters_[i].face = face;
  }
}

/// Spaces, digits and accents take the script before them, or at the start the one after.
void Paragraph::find_scripts() {
  Script current = any_script;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    const Face* face = characters_[i].face;
    const Script script = face != nullptr ? face->script_of(text_[i]) : any_script;
    if (script != any_script && std::exchange(current, script) == any_script) {
      for (Character& before : std::span(characters_).first(i)) before.script = script;
    }
    characters_[i].script = current;
  }
}

/// A direction control ends with its span, so that a player's name cannot turn the rest of a line
/// around. The algorithm is therefore run on a text in which each span closes what it opened.
void Paragraph::find_levels() {
  std::u32string closed;
  std::vector<std::size_t> places;  // of each character in `closed`
  places.reserve(text_.size());
  for (std::size_t span_start = 0, i = 0; i < text_.size(); ++i) {
    if (style_at(i).span != style_at(span_start).span) {
      closed += direction_closers(text().substr(span_start, i - span_start));
      span_start = i;
    }
    places.push_back(closed.size());
    closed += text_[i];
  }
  const BidiLevels levels = find_bidi_levels(closed);
  right_to_left_ = levels.paragraph != 0;
  for (Character& character : characters_) {
    character.level = levels.characters[places[character.cluster]];
  }
}

/// Whether the character after a run may be shaped with it.
bool Paragraph::continues_run(TextRange run) const {
  const Character& last = characters_[run.end - 1];
  const Character& next = characters_[run.end];
  if (next.face == nullptr || next.face != last.face || next.script != last.script ||
      next.level != last.level) {
    return false;
  }
  if (run.size() < long_run) return true;
  if (text_[run.end - 1] == word_joiner) return false;
  return !starts_cluster(run.end) || (run.size() < 2 * long_run && text_[run.end - 1] != U' ');
}

std::vector<ShapedGlyph> Paragraph::shape(TextRange line) const {
  std::vector<TextRange> runs;
  for (std::size_t i = line.begin; i < line.end; ++i) {
    if (runs.empty() || !continues_run(runs.back())) runs.push_back({i, i});
    ++runs.back().end;
  }
  reorder_from_left(runs, [&](TextRange run) { return characters_[run.begin].level; });

  std::vector<ShapedGlyph> glyphs;
  glyphs.reserve(line.size());
  for (const TextRange run : runs) shape_run(run, line, glyphs);
  for (ShapedGlyph& glyph : glyphs) {
    const std::size_t index = line.begin + glyph.character;
    if (whole_.characters()[offset_ + index] == U'\t') glyph.advance *= spaces_in_a_tab;
    glyph.character = characters_[index].cluster;
  }
  return glyphs;
}

/// The glyphs' characters count from the start of the line.
void Paragraph::shape_run(TextRange run, TextRange line, std::vector<ShapedGlyph>& glyphs) const {
  const Character& first = characters_[run.begin];
  const bool right_to_left = first.level % 2 != 0;
  if (first.face == nullptr) {
    glyphs.push_back({.right_to_left = right_to_left,
                      .character = run.begin - line.begin,
                      .advance = style_at(run.begin).picture_size.width * subpixels_per_pixel});
    return;
  }
  // Letters join and kern across a change of colour, but one glyph cannot have two colours.
  std::vector<std::size_t> no_ligature;
  for (std::size_t i = run.begin + 1; i < run.end; ++i) {
    if (style_at(i).colors.letters != style_at(i - 1).colors.letters) {
      no_ligature.push_back(i - line.begin);
    }
  }
  first.face->shape({text().substr(line.begin, line.size()),
                     {run.begin - line.begin, run.end - line.begin},
                     first.script,
                     right_to_left,
                     no_ligature},
                    glyphs);
}

}  // namespace calque::detail

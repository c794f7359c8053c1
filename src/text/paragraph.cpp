#include "text/paragraph.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace calque::detail {

namespace {

constexpr char32_t zero_width_joiner = 0x200D;

hb_unicode_general_category_t category_of(char32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

bool is_mark(char32_t character) {
  const auto category = category_of(character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

/// Joiners and the like have no shape of their own, but steer those of their neighbours.
bool stays_with_previous(std::u32string_view text, std::size_t i) {
  return i > 0 && (text[i - 1] == zero_width_joiner ||
                   category_of(text[i]) == HB_UNICODE_GENERAL_CATEGORY_FORMAT);
}

bool is_shared(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

}  // namespace

Paragraph::Paragraph(std::u32string_view text, const FontData& font)
    : text_(text), styles_(text.size()) {
  if (text.empty()) return;
  find_faces(font);
  find_scripts();
  find_levels();
}

void Paragraph::find_faces(const FontData& font) {
  for (std::size_t begin = 0, end = 1; begin < text_.size(); begin = end++) {
    while (end < text_.size() && is_mark(text_[end])) ++end;
    const bool invisible = category_of(text_[begin]) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
    Face* face = begin > 0 ? styles_[begin - 1].face : font.faces.front().get();
    if (!invisible && !(stays_with_previous(text_, begin) && face->has(text_[begin]))) {
      face = &font.face_for(text_.substr(begin, end - begin));
    }
    for (std::size_t i = begin; i < end; ++i) styles_[i].face = face;
  }
}

/// Spaces, digits and marks take the script before them, or at the start the one after.
void Paragraph::find_scripts() {
  hb_script_t current = HB_SCRIPT_COMMON;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text_[i]);
    if (!is_shared(script) && is_shared(std::exchange(current, script))) {
      for (std::size_t before = 0; before < i; ++before) styles_[before].script = script;
    }
    styles_[i].script = current;
  }
}

void Paragraph::find_levels() {
  const std::vector<FriBidiChar> characters(text_.begin(), text_.end());
  const auto count = static_cast<FriBidiStrIndex>(characters.size());
  std::vector<FriBidiCharType> types(characters.size());
  std::vector<FriBidiBracketType> brackets(characters.size());
  std::vector<FriBidiLevel> levels(characters.size());
  fribidi_get_bidi_types(characters.data(), count, types.data());
  fribidi_get_bracket_types(characters.data(), count, types.data(), brackets.data());
  FriBidiParType direction = FRIBIDI_PAR_ON;  // that of its first letter
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction,
                                          levels.data()) == 0) {
    throw std::bad_alloc();
  }
  for (std::size_t i = 0; i < levels.size(); ++i) styles_[i].level = levels[i];
}

std::vector<Stretch> Paragraph::runs_from_left(Stretch line) const {
  std::vector<Stretch> runs;
  FriBidiLevel deepest = 0;
  for (std::size_t i = line.begin; i < line.end; ++i) {
    if (runs.empty() || styles_[i] != styles_[i - 1]) runs.push_back({i, i});
    ++runs.back().end;
    deepest = std::max(deepest, styles_[i].level);
  }
  // Rule L2 of Unicode's bidirectional algorithm.
  for (FriBidiLevel level = deepest; level > 0; --level) {
    const auto inside = [&](Stretch run) { return styles_[run.begin].level >= level; };
    for (auto run = runs.begin(); run != runs.end();) {
      const auto first = std::find_if(run, runs.end(), inside);
      run = std::find_if_not(first, runs.end(), inside);
      std::reverse(first, run);
    }
  }
  return runs;
}

std::vector<ShapedGlyph> Paragraph::shape(Stretch line) const {
  std::vector<ShapedGlyph> glyphs;
  glyphs.reserve(line.end - line.begin);
  const std::vector<std::uint32_t> context(text_.begin() + line.begin, text_.begin() + line.end);
  const Owned<hb_buffer_t, hb_buffer_destroy> owned(hb_buffer_create());
  hb_buffer_t* buffer = owned.get();
  for (const Stretch run : runs_from_left(line)) {
    const Style& style = styles_[run.begin];
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, context.data(), static_cast<int>(context.size()),
                        static_cast<unsigned>(run.begin - line.begin),
                        static_cast<int>(run.end - run.begin));
    hb_buffer_set_script(buffer, style.script);
    hb_buffer_set_direction(buffer, style.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    style.face->shape(buffer);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
      glyphs.push_back({style.face, infos[i].codepoint, line.begin + infos[i].cluster,
                        positions[i].x_advance, positions[i].x_offset, -positions[i].y_offset});
    }
  }
  return glyphs;
}

}  // namespace calque::detail

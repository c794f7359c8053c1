#include "text/lines.hpp"

#include <linebreak.h>

#include <algorithm>
#include <utility>

namespace calque::detail {

namespace {

constexpr std::u32string_view line_ends = U"\n\r\v\f\u0085\u2028\u2029";
constexpr char32_t soft_hyphen = 0xAD;
constexpr Fine spaces_in_a_tab = 4;

/// Fonts have no glyphs for control characters: a tab becomes a space, and the rest take no room.
/// Nor does a soft hyphen, where a line would otherwise end with no hyphen to show for it.
std::u32string printable(std::u32string_view text) {
  std::u32string result(text);
  for (char32_t& character : result) {
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    if (control || character == soft_hyphen) character = character == U'\t' ? U' ' : U'\u2060';
  }
  return result;
}

/// For each character, whether Unicode's rules let a line end after it.
std::vector<char> find_breaks(std::u32string_view text) {
  [[maybe_unused]] static const bool ready = (init_linebreak(), true);
  const std::vector<utf32_t> characters(text.begin(), text.end());
  std::vector<char> breaks(text.size());
  set_linebreaks_utf32(characters.data(), characters.size(), "", breaks.data());
  for (char& kind : breaks) kind = static_cast<char>(kind != LINEBREAK_NOBREAK);
  return breaks;
}

/// Fills each line as far as it goes. A word that is too long is cut between its letters.
std::vector<Stretch> wrap(std::u32string_view text, const Line& unbroken, Fine limit) {
  std::vector<Fine> widths(text.size());  // 0 inside a ligature or a letter with its marks
  for (const ShapedGlyph& glyph : unbroken.glyphs) widths[glyph.character] += glyph.advance;
  const std::vector<char> breaks = find_breaks(text);

  std::vector<Stretch> lines;
  for (std::size_t begin = 0; begin < text.size();) {
    std::size_t end = begin;
    std::size_t last_break = begin;
    for (Fine width = 0; end < text.size(); ++end) {
      width += widths[end];
      // Spaces may hang past the limit, since they are dropped from the end of a line.
      const bool may_start_line =
          end > begin && text[end] != U' ' && (widths[end] > 0 || text[end - 1] == U' ');
      if (width > limit && may_start_line) break;
      if (breaks[end] != 0) last_break = end + 1;
    }
    if (end < text.size() && last_break > begin) end = last_break;
    lines.push_back({std::exchange(begin, end), end});
    Stretch& line = lines.back();
    while (line.end > line.begin && text[line.end - 1] == U' ') --line.end;
  }
  return lines;
}

Line shape_line(const Paragraph& paragraph, Stretch stretch, std::u32string_view as_written) {
  Line line{paragraph.shape(stretch)};
  for (ShapedGlyph& glyph : line.glyphs) {
    if (as_written[glyph.character] == U'\t') glyph.advance *= spaces_in_a_tab;
    line.width += glyph.advance;
  }
  return line;
}

void justify(Line& line, std::u32string_view text, Fine width) {
  const auto is_space = [&](const ShapedGlyph& glyph) { return text[glyph.character] == U' '; };
  auto spaces = std::count_if(line.glyphs.begin(), line.glyphs.end(), is_space);
  for (ShapedGlyph& glyph : line.glyphs) {
    if (!is_space(glyph)) continue;
    const Fine share = (width - line.width) / spaces--;
    glyph.advance += share;
    line.width += share;
  }
}

std::vector<Line> lines_of_paragraph(std::u32string_view as_written, const TextOptions& options) {
  const std::u32string text = printable(as_written);
  const Paragraph paragraph(text, data_of(options.font));
  const Fine limit = options.wrap_width * fine_pixel;
  std::vector<Line> lines{shape_line(paragraph, {0, text.size()}, as_written)};
  if (limit == 0 || lines.front().width <= limit) return lines;

  // Each line is shaped again, as letters join and kern differently at its ends.
  const std::vector<Stretch> stretches = wrap(text, lines.front(), limit);
  lines.clear();
  for (const Stretch stretch : stretches) {
    lines.push_back(shape_line(paragraph, stretch, as_written));
    if (options.align == TextAlign::justify && lines.size() < stretches.size()) {
      justify(lines.back(), text, limit);
    }
  }
  return lines;
}

}  // namespace

std::u32string decode_utf8(std::string_view utf8) {
  if (utf8.empty()) return {};
  const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), utf8.data(), static_cast<int>(utf8.size()), 0, -1);
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  std::u32string text;
  for (const hb_glyph_info_t& info : std::span(infos, count)) text.push_back(info.codepoint);
  return text;
}

std::vector<Line> make_lines(std::u32string_view text, const TextOptions& options) {
  std::vector<Line> lines;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(line_ends, begin), text.size());
    for (Line& line : lines_of_paragraph(text.substr(begin, end - begin), options)) {
      for (ShapedGlyph& glyph : line.glyphs) glyph.character += begin;
      lines.push_back(std::move(line));
    }
    begin = end + (text.substr(end).starts_with(U"\r\n") ? 2 : 1);
  }
  return lines;
}

}  // namespace calque::detail

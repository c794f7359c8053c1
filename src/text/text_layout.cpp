#include "text/text_layout.hpp"

#include <cmath>
#include <utility>

#include "text/line_breaks.hpp"
#include "text/paragraph.hpp"

namespace calque::detail {

namespace {

constexpr std::u32string_view line_ends = U"\n\r\v\f\u0085\u2028\u2029";

/// For each character, whether a line may start with it by Unicode's rules.
std::vector<bool> find_line_starts(const Paragraph& paragraph) {
  const std::u32string_view text = paragraph.text();
  std::u32string bases;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (paragraph.starts_cluster(i)) bases += text[i];
  }
  const std::vector<bool> breaks = find_line_breaks(bases);
  std::vector<bool> starts(text.size());
  for (std::size_t cluster = 0, i = 1; i < text.size(); ++i) {
    if (paragraph.starts_cluster(i)) starts[i] = breaks[cluster++];
  }
  return starts;
}

/// Fills each line as far as it goes. A word that is too long is cut between its letters.
std::vector<TextRange> wrap(const Paragraph& paragraph, const TextLine& unbroken, Subpixels limit) {
  const std::u32string_view text = paragraph.text();
  std::vector<Subpixels> widths(text.size());  // 0 inside a ligature or a cluster
  for (const ShapedGlyph& glyph : unbroken.glyphs) widths[glyph.character] += glyph.advance;
  const std::vector<bool> line_starts = find_line_starts(paragraph);

  std::vector<TextRange> lines;
  for (std::size_t begin = 0; begin < text.size(); begin = lines.back().end) {
    std::size_t end = begin + 1;
    std::size_t last_break = begin;
    for (Subpixels width = widths[begin]; end < text.size(); ++end) {
      if (line_starts[end]) last_break = end;
      width += widths[end];
      // A space may hang past the limit, since it is dropped from the end of a line. One that
      // carries an accent is not.
      const bool hangs =
          text[end] == U' ' && (end + 1 == text.size() || paragraph.starts_cluster(end + 1));
      const bool may_cut =
          !hangs && paragraph.starts_cluster(end) && (widths[end] > 0 || text[end - 1] == U' ');
      if (width > limit && may_cut) break;
    }
    lines.push_back({begin, end < text.size() && last_break > begin ? last_break : end});
  }
  return lines;
}

TextLine shape_line(const Paragraph& paragraph, TextRange characters, std::size_t shown_end) {
  TextLine line;
  line.characters = characters;
  line.shown_end = shown_end;
  line.glyphs = paragraph.shape({characters.begin, shown_end});
  line.right_to_left = paragraph.right_to_left();
  for (const ShapedGlyph& glyph : line.glyphs) line.width += glyph.advance;
  return line;
}

void justify(TextLine& line, std::u32string_view text, Subpixels width) {
  const auto is_space = [&](const ShapedGlyph& glyph) { return text[glyph.character] == U' '; };
  auto spaces = std::ranges::count_if(line.glyphs, is_space);
  for (ShapedGlyph& glyph : line.glyphs) {
    if (!is_space(glyph)) continue;
    const Subpixels share = (width - line.width) / spaces--;
    glyph.advance += share;
    line.width += share;
  }
}

std::vector<TextLine> lines_of(const Paragraph& paragraph, const TextOptions& options) {
  const std::u32string_view text = paragraph.text();
  const Subpixels limit = options.wrap_width * subpixels_per_pixel;
  std::vector<TextLine> lines;
  lines.push_back(shape_line(paragraph, {0, text.size()}, text.size()));
  if (limit == 0 || lines.front().width <= limit) return lines;

  // Each line is shaped again, as letters join and kern differently at its ends.
  const std::vector<TextRange> ranges = wrap(paragraph, lines.front(), limit);
  lines.clear();
  for (const TextRange range : ranges) {
    std::size_t shown_end = range.end;
    while (shown_end > range.begin && text[shown_end - 1] == U' ') --shown_end;
    lines.push_back(shape_line(paragraph, range, shown_end));
    if (options.align == TextAlign::justify && lines.size() < ranges.size()) {
      justify(lines.back(), text, limit);
    }
  }
  return lines;
}

void add_paragraph(TextLayout& layout, const StyledText& text, TextRange range,
                   const TextOptions& options) {
  const Paragraph paragraph(text, range);
  for (std::size_t i = 0; i < range.size(); ++i) {
    layout.starts_cluster[range.begin + i] = paragraph.starts_cluster(i);
  }
  for (TextLine& line : lines_of(paragraph, options)) {
    line.characters = {range.begin + line.characters.begin, range.begin + line.characters.end};
    line.shown_end += range.begin;
    for (ShapedGlyph& glyph : line.glyphs) glyph.character += range.begin;
    layout.lines.push_back(std::move(line));
  }
}

/// From the baseline: the tallest of the line's fonts and pictures set its top and its bottom.
Rect vertical_extent(const TextLine& line, const StyledText& text) {
  Rect extent;
  const TextStyle* last = nullptr;
  // An empty line is as high as the font of its line break.
  const std::size_t end = std::max(line.shown_end, line.characters.begin + 1);
  for (std::size_t i = line.characters.begin; i < end; ++i) {
    const TextStyle& style = text.style_at(i);
    if (std::exchange(last, &style) == &style) continue;
    extent = unite(extent, {0, -style.metrics().ascent, 1, style.metrics().line_height});
    if (style.has_picture() && i < line.shown_end) {
      extent = unite(extent, {0, style.picture_top(), 1, style.picture_size.height});
    }
  }
  return extent;
}

/// Where something of this length starts, when the text's position is at its centre or its end.
int start_of(int length, bool center, bool end) {
  if (center) return -length / 2;
  return end ? -length : 0;
}

void place_lines(TextLayout& layout, const StyledText& text, const TextOptions& options) {
  Rect& bounds = layout.bounds;
  std::int64_t top = 0;
  for (TextLine& line : layout.lines) {
    const Rect extent = vertical_extent(line, text);
    Rect& box = line.box;
    box.width = clamp_to_text_side(floor_div(
        std::max<Subpixels>(line.width, 0) + subpixels_per_pixel - 1, subpixels_per_pixel));
    box.x =
        start_of(box.width, options.align == TextAlign::center, options.align == TextAlign::right);
    box.y = clamp_to_text_side(top);
    box.height = clamp_to_text_side(top + extent.height) - box.y;
    line.baseline = box.y - extent.y;
    top += std::lround(extent.height * options.line_spacing);

    bounds.x = std::min(bounds.x, box.x);
    bounds.width = std::max(bounds.width, box.width);
    bounds.height = std::max(bounds.height, box.bottom());
  }
  bounds.y = start_of(bounds.height, options.vertical_align == VerticalAlign::center,
                      options.vertical_align == VerticalAlign::bottom);
  for (TextLine& line : layout.lines) {
    line.box.y += bounds.y;
    line.baseline += bounds.y;
  }
}

}  // namespace

TextLayout lay_out(const StyledText& text, const TextOptions& options) {
  const std::u32string_view characters = text.characters();
  TextLayout layout;
  layout.starts_cluster.resize(characters.size());
  for (std::size_t begin = 0; begin <= characters.size();) {
    const std::size_t end = std::min(characters.find_first_of(line_ends, begin), characters.size());
    add_paragraph(layout, text, {begin, end}, options);
    begin = end + (characters.substr(end).starts_with(U"\r\n") ? 2 : 1);
    layout.lines.back().characters.end = std::min(begin, characters.size());
    if (end < characters.size()) layout.starts_cluster[end] = true;
  }
  place_lines(layout, text, options);
  return layout;
}

}  // namespace calque::detail

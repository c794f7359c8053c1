#include <algorithm>

#include "core/fail.hpp"
#include "map/object_list.hpp"
#include "text/paint_area.hpp"

namespace calque::detail {

#ifdef CALQUE_MAP_TEXT

Image paint_text(const ObjectText& text, Size size,
                 const std::function<void(std::uint64_t)>& spend) {
  if (text.text.empty() || size.width <= 0 || size.height <= 0) return {};
  // Every character is laid out, whether it shows or not, and that costs about as much as this.
  constexpr std::uint64_t pixels_per_byte = 16;
  if (spend) spend(text.text.size() * pixels_per_byte);
  const Font font = find_font(text.font_family, {.size = static_cast<double>(text.size),
                                                 .bold = text.bold,
                                                 .italic = text.italic,
                                                 .kerning = text.kerning});
  const TextOptions options{.font = font,
                            .color = text.color,
                            .wrap_width = text.wrap ? size.width : 0,
                            .align = text.align,
                            .vertical_align = text.vertical_align,
                            .underline = text.underline,
                            .strikeout = text.strikeout};
  const int halves_across = text.align == TextAlign::justify ? 0 : static_cast<int>(text.align);
  const int halves_down = static_cast<int>(text.vertical_align);
  const Rect area{-size.width * halves_across / 2, -size.height * halves_down / 2, size.width,
                  size.height};
  return paint_text_area(text.text, options, area, spend);
}

#else

Image paint_text(const ObjectText& /*text*/, Size /*size*/,
                 const std::function<void(std::uint64_t)>& /*spend*/) {
  fail(ErrorCode::unavailable, "this Calque was built without text");
}

#endif

}  // namespace calque::detail

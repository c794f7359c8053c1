#pragma once

#include "formats/document.hpp"

// Colours as Tiled reads them. It ignores one that it does not understand, and so do these.
namespace calque::detail::tiled {

/// #RGB, #RRGGBB, #AARRGGBB, #RRRGGGBBB, #RRRRGGGGBBBB, or a name such as "skyblue".
std::optional<Color> color_from(std::string_view text);
std::optional<Color> read_color(const Node& node);
/// An image's transparent colour. In XML, and only there, it needs no # and cannot be a name.
std::optional<Color> read_color_key(const Node& node);
/// #RRGGBB, or #AARRGGBB if it is not opaque.
std::string color_text(Color color);

}  // namespace calque::detail::tiled

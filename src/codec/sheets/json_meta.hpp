#pragma once

#include "codec/sheets/json.hpp"
#include "codec/sheets/sheet_data.hpp"

// Reads what a sheet's JSON says besides where its frames are.
namespace calque::detail::sheets {

/// Splits "hero/walk_07.png" into "hero/walk" and 7. A name with no number has 0.
std::pair<std::string_view, std::uint64_t> stem_and_number(std::string_view name);

/// Reads {"x", "y", "w", "h"}.
Rect rect_from(const Json& json);

/// Reads the tags, layers, slices and user data in Aseprite's "meta". Returns the tags.
std::vector<Tag> read_aseprite_meta(const Json& meta, SpriteSheetData& sheet);

/// Returns TexturePacker's pivot and nine-patch for a frame of this size. The bounds are empty if
/// the frame has neither.
SliceKey read_pivot_and_borders(const Json& frame, Size canvas);

/// Makes animations from the lists of frame names in `listed`, or, if that is empty, from names
/// that differ only in the number at their end.
void add_animations_by_name(std::span<const Json> listed, SpriteSheetData& sheet);

}  // namespace calque::detail::sheets

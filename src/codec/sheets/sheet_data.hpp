#pragma once

#include <calque/sprite_sheet.hpp>
#include <map>
#include <memory>

#include "codec/decoders.hpp"
#include "codec/sheets/layer_names.hpp"
#include "codec/sheets/tags.hpp"

namespace calque::detail {

namespace sheets {

using UserData = SpriteSheet::UserData;

/// Deeper properties in user data are refused.
inline constexpr int max_property_depth = 128;

/// A slice's shape, from one frame until its next key.
struct SliceKey {
  Rect bounds;  ///< Empty while the slice is absent.
  Rect center;
  std::optional<Point> pivot;
};

struct KeyedSlice {
  std::string name;
  UserData user_data;
  std::map<int, SliceKey> keys;  ///< By frame.
};

struct SheetLayer : LayerName {
  UserData user_data;
  std::map<int, std::shared_ptr<const UserData>> cels;  ///< By frame. Linked cels share theirs.
};

}  // namespace sheets

struct SpriteSheetData : Counted {
  std::string name;  ///< The file's, for messages.
  std::vector<Pose> frames;
  std::map<std::string, std::size_t, std::less<>> frame_names;
  std::map<std::string, Animation> animations;
  std::vector<sheets::KeyedSlice> slices;
  std::vector<sheets::SheetLayer> layers;
  std::map<std::string, sheets::UserData, std::less<>> tag_data;
  sheets::UserData user_data;
};

namespace sheets {

/// Whether a caller needs more than the frames and the animations.
enum class Extras { skip, read };

void read_aseprite_sheet(const ImageFile& file, Extras extras, SpriteSheetData& sheet);
void read_json_sheet(const ImageFile& file, const SpriteSheet::ReadFile& read_picture,
                     SpriteSheetData& sheet);

}  // namespace sheets

}  // namespace calque::detail

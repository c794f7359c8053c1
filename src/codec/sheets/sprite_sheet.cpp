#include <algorithm>

#include "codec/sheets/sheet_data.hpp"
#include "core/access.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;
using namespace detail::sheets;

namespace {

const SpriteSheetData& contents_of(const SpriteSheet& sheet) {
  static const SpriteSheetData empty = [] {
    SpriteSheetData data;
    data.name = "an empty SpriteSheet";
    return data;
  }();
  const auto& data = Access::data(sheet);
  return data ? *data : empty;
}

const Pose& checked_frame(const SpriteSheetData& sheet, int frame) {
  if (frame < 0 || frame >= std::ssize(sheet.frames)) {
    fail(ErrorCode::out_of_range, "{}: there is no frame {}; it has {} frames", sheet.name, frame,
         sheet.frames.size());
  }
  return sheet.frames[static_cast<std::size_t>(frame)];
}

/// Looks a name up in one of the sheet's maps, or throws.
template <class Map, class Name>
const auto& named(const SpriteSheetData& sheet, const Map& map, const char* kind,
                  const Name& name) {
  const auto found = map.find(name);
  if (found == map.end()) {
    fail_unknown_name(sheet.name, kind, name, map, [](const auto& entry) { return entry.first; });
  }
  return found->second;
}

const SheetLayer& layer_named(const SpriteSheetData& sheet, std::string_view path) {
  for (std::size_t i = 0; i < sheet.layers.size(); ++i) {
    if (layer_has_path(sheet.layers, i, path)) return sheet.layers[i];
  }
  fail_unknown_name(sheet.name, "layer", path, sheet.layers,
                    [](const SheetLayer& layer) { return layer.name; });
}

std::optional<SpriteSheet::Slice> slice_in_frame(const KeyedSlice& slice, int frame) {
  const auto next_key = slice.keys.upper_bound(frame);
  if (next_key == slice.keys.begin()) return std::nullopt;
  const SliceKey& key = std::prev(next_key)->second;
  if (key.bounds.empty()) return std::nullopt;
  return SpriteSheet::Slice{slice.name, key.bounds, key.center, key.pivot, slice.user_data};
}

const UserData& no_user_data() {
  static const UserData none;
  return none;
}

}  // namespace

const std::map<std::string, Animation>& SpriteSheet::animations() const {
  return contents_of(*this).animations;
}

const Animation& SpriteSheet::animation(std::string_view name) const {
  return named(contents_of(*this), animations(), "animation", std::string(name));
}

std::span<const Pose> SpriteSheet::frames() const { return contents_of(*this).frames; }

const Pose& SpriteSheet::frame(std::string_view name) const {
  const SpriteSheetData& sheet = contents_of(*this);
  return sheet.frames[named(sheet, sheet.frame_names, "frame", name)];
}

std::vector<SpriteSheet::Slice> SpriteSheet::slices(int frame) const {
  const SpriteSheetData& sheet = contents_of(*this);
  checked_frame(sheet, frame);
  std::vector<Slice> present;
  for (const KeyedSlice& keyed : sheet.slices) {
    if (auto found = slice_in_frame(keyed, frame)) present.push_back(std::move(*found));
  }
  return present;
}

std::optional<SpriteSheet::Slice> SpriteSheet::slice(std::string_view name, int frame) const {
  const SpriteSheetData& sheet = contents_of(*this);
  checked_frame(sheet, frame);
  for (const KeyedSlice& keyed : sheet.slices) {
    if (keyed.name != name) continue;
    if (auto found = slice_in_frame(keyed, frame)) return found;
  }
  return std::nullopt;
}

Panel SpriteSheet::panel(std::string_view slice_name, int frame) const {
  const SpriteSheetData& sheet = contents_of(*this);
  const std::optional<Slice> found = slice(slice_name, frame);
  if (!found) {
    fail_unknown_name(fmt::format("{}, frame {}", sheet.name, frame), "slice", slice_name,
                      slices(frame), [](const Slice& other) { return other.name; });
  }
  const Pose& pose = checked_frame(sheet, frame);
  if (!encloses(whole(pose.source.size()), found->bounds)) {
    fail(ErrorCode::out_of_range, "{}: the slice {} is not wholly inside frame {}", sheet.name,
         quote(slice_name), frame);
  }
  // A slice that is no nine-patch stretches as a whole.
  return {pose.image, found->center.empty() ? whole(found->bounds.size()) : found->center,
          moved(found->bounds, pose.source.x, pose.source.y)};
}

std::vector<std::string> SpriteSheet::layers() const {
  const SpriteSheetData& sheet = contents_of(*this);
  std::vector<std::string> names(sheet.layers.size());
  std::ranges::transform(sheet.layers, names.begin(), &SheetLayer::name);
  return names;
}

const SpriteSheet::UserData& SpriteSheet::user_data() const { return contents_of(*this).user_data; }

const SpriteSheet::UserData& SpriteSheet::tag_data(std::string_view tag) const {
  const SpriteSheetData& sheet = contents_of(*this);
  named(sheet, sheet.animations, "tag", std::string(tag));
  const auto found = sheet.tag_data.find(tag);
  return found != sheet.tag_data.end() ? found->second : no_user_data();
}

const SpriteSheet::UserData& SpriteSheet::layer_data(std::string_view layer) const {
  return layer_named(contents_of(*this), layer).user_data;
}

const SpriteSheet::UserData& SpriteSheet::cel_data(std::string_view layer, int frame) const {
  const SpriteSheetData& sheet = contents_of(*this);
  checked_frame(sheet, frame);
  const auto& cels = layer_named(sheet, layer).cels;
  const auto found = cels.find(frame);
  return found != cels.end() ? *found->second : no_user_data();
}

}  // namespace calque

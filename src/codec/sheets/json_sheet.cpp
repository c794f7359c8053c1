// Reads the sheets that Aseprite and TexturePacker export: a picture, and JSON whose "frames" are
// an array or an object. TexturePacker's layout for Phaser lists several under "textures".
#include <algorithm>
#include <array>

#include "codec/sheets/json_meta.hpp"
#include "codec/sheets/packed_frame.hpp"
#include "core/rects.hpp"
#include "platform/paths.hpp"

namespace calque::detail::sheets {

namespace {

aseprite::BlendMode blend_mode_of(const Json& layer) {
  // In the order of BlendMode.
  constexpr std::array<std::string_view, 19> names{
      "normal",         "multiply",    "screen",     "overlay",        "darken",
      "lighten",        "color_dodge", "color_burn", "hard_light",     "soft_light",
      "difference",     "exclusion",   "hsl_hue",    "hsl_saturation", "hsl_color",
      "hsl_luminosity", "addition",    "subtract",   "divide"};
  const Json* name = layer.find("blendMode");
  if (name == nullptr) return aseprite::BlendMode::normal;
  const auto index = std::ranges::find(names, name->as_string()) - names.begin();
  if (index == std::ssize(names)) name->reject("is no blend mode of Aseprite's");
  return static_cast<aseprite::BlendMode>(index);
}

/// Old versions of Aseprite wrote the picture's whole path on the artist's machine.
std::filesystem::path picture_path(std::string_view sheet_name, const Json* image) {
  if (image == nullptr) return as_path(sheet_name).replace_extension(".png");
  std::string name = image->as_string();
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with('/') || name.find(':') == 1) name.erase(0, name.rfind('/') + 1);
  return as_path(sheet_name).parent_path() / as_path(name);
}

PackedFrame packed_frame_from(const Json& json, const Image& picture) {
  PackedFrame frame;
  frame.picture = picture;
  frame.area = rect_from(json["frame"]);  // Its size is the upright one.
  if (const Json* kept = json.find("spriteSourceSize")) {
    frame.offset = {(*kept)["x"].as_int(), (*kept)["y"].as_int()};
    // Aseprite counts its "inner padding" into the frame's area, on every side.
    const Size size = kept->find("w") ? rect_from(*kept).size() : frame.area.size();
    const int padding = frame.area.width - size.width;
    if (padding > 0 && padding % 2 == 0 && padding == frame.area.height - size.height) {
      frame.area = {frame.area.x + padding / 2, frame.area.y + padding / 2, size.width,
                    size.height};
    }
  }
  const Json* canvas = json.find("sourceSize");
  frame.canvas = canvas
                     ? Size{(*canvas)["w"].as_int(), (*canvas)["h"].as_int()}
                     : Size{frame.offset.x + frame.area.width, frame.offset.y + frame.area.height};
  if (const Json* rotated = json.find("rotated")) frame.rotated = rotated->as_bool();
  if (frame.rotated) std::swap(frame.area.width, frame.area.height);
  if (frame.area.size() != Size{} && !encloses(whole(picture.size()), frame.area)) {
    json.reject(fmt::format("is not inside the picture, which has {} x {} pixels", picture.width(),
                            picture.height()));
  }
  if (const Json* duration = json.find("duration")) {
    const double milliseconds = duration->as_number();
    if (milliseconds < 0 || milliseconds > 1e9) duration->reject("must be from 0 to 10^9 ms");
    frame.seconds = std::max(milliseconds, 1.0) / 1000;
  }
  return frame;
}

class JsonSheetReader {
 public:
  JsonSheetReader(const ImageFile& file, const SpriteSheet::ReadFile& read_picture,
                  SpriteSheetData& sheet)
      : file_(file), read_picture_(read_picture), sheet_(sheet), unpacker_(file) {}

  void read(const Json& root) {
    const Json* meta = root.find("meta");
    if (meta != nullptr) tags_ = read_aseprite_meta(*meta, sheet_);
    if (root.find("textures") == nullptr) read_entries(root, meta ? meta->find("image") : nullptr);
    for (const Json& page : root.items_of("textures")) read_entries(page, &page["image"]);
    if (entries_.empty()) root.reject("has no frames");

    if (meta != nullptr) find_split_layers(meta->items_of("layers"));
    const bool split_by_tags = number_by_split_tags();
    if (!split_by_tags) number_in_order();
    make_frames();
    check_tags(split_by_tags);

    // Only Aseprite times its frames.
    const bool timed = entries_.front().json->find("duration") != nullptr;
    const std::span<const Json> listed = root.items_of("animations");
    if (!tags_.empty() || (timed && listed.empty())) {
      sheet_.animations = animations_for(tags_, sheet_.frames, file_.name);
    } else {
      add_animations_by_name(listed, sheet_);
    }
  }

 private:
  /// One item of "frames".
  struct Entry {
    const Json* json;
    std::string_view name;
    PackedFrame packed;
    std::size_t layer = 0;
    int number = 0;  ///< Of the sprite's frame that it shows.
  };
  using Names = std::map<std::string_view, std::size_t>;

  Image load_picture(const Json* image) {
    if (!read_picture_) {
      fail(ErrorCode::invalid_argument,
           "{}: this sheet's picture is another file: load it by its path, or give "
           "load_sprite_sheet a function that reads files",
           file_.name);
    }
    const std::string path = as_utf8(picture_path(file_.name, image));
    const LoadImageOptions options{file_.options.max_pixels, file_.options.color_key};
    try {
      Image picture = load_image(read_picture_(path), path, options);
      unpacker_.count_pixels(picture.size());
      return picture;
    } catch (const Error& error) {
      fail(error.code(), "{} (the picture of {})", printable(error.what()), file_.name);
    }
  }

  void read_entries(const Json& page, const Json* image) {
    const std::span<const Json> frames = page["frames"].items();
    const Image picture = load_picture(image);
    for (const Json& json : frames) {
      const Json* filename = json.find("filename");
      entries_.push_back(
          {&json, filename ? filename->as_string() : json.key(), packed_frame_from(json, picture)});
    }
  }

  /// With "Split Layers", Aseprite exports each layer of each frame, named "hero (hat) 3.aseprite".
  void find_split_layers(std::span<const Json> layers) {
    Names names;
    for (std::size_t i = 0; i < layers.size(); ++i) names[sheet_.layers[i].name] = i;
    std::vector<std::size_t> found;
    for (const Entry& entry : entries_) {
      const std::string_view head = entry.name.substr(0, entry.name.rfind(')'));
      const std::optional<std::size_t> layer = name_after('(', head, names);
      if (!layer) return;
      found.push_back(*layer);
    }
    split_by_layers_ = true;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      entries_[i].layer = found[i];
      entries_[i].packed.blend = blend_mode_of(layers[found[i]]);
    }
  }

  /// Looks up the end of `text`, from each `mark` on.
  static std::optional<std::size_t> name_after(char mark, std::string_view text,
                                               const Names& names) {
    for (auto at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
      if (const auto found = names.find(text.substr(at + 1)); found != names.end())
        return found->second;
    }
    return std::nullopt;
  }

  /// When it exports one tag, or with "Split Tags", Aseprite names frames "hero #walk 0.aseprite",
  /// but its tags and slices still count the frames of the whole sprite. Returns whether this is
  /// such a sheet.
  bool number_by_split_tags() {
    Names names;
    for (std::size_t i = 0; i < tags_.size(); ++i) names.emplace(tags_[i].name, i);
    std::map<std::pair<std::size_t, std::size_t>, int> counts;  // By tag and layer.
    for (Entry& entry : entries_) {
      auto tag = name_after('#', entry.name.substr(0, entry.name.rfind(' ')), names);
      if (!tag) tag = name_after('#', entry.name.substr(0, entry.name.rfind('.')), names);
      if (!tag || tags_[*tag].last > max_aseprite_frames) return false;
      entry.number = tags_[*tag].first + counts[{*tag, entry.layer}]++;
    }
    return std::ranges::all_of(counts, [&](const auto& count) {
      const Tag& tag = tags_[count.first.first];
      return count.second == tag.last - tag.first + 1;
    });
  }

  void number_in_order() {
    std::map<std::size_t, int> counts;  // By layer.
    for (Entry& entry : entries_) entry.number = counts[entry.layer]++;
    // Frames that were left out would shift every tag after them.
    const auto [first_stem, first] = stem_and_number(entries_.front().name);
    const auto [last_stem, last] = stem_and_number(entries_.back().name);
    const bool numbered_by_aseprite =
        first_stem == last_stem && entries_.back().name.find(".ase") != std::string_view::npos;
    if (!tags_.empty() && numbered_by_aseprite && last >= first + entries_.size()) {
      file_.reject(json_format, fmt::format("the numbers of its frames have gaps: {}", export_all));
    }
    for (const auto& [layer, count] : counts) {
      if (count == counts.begin()->second) continue;
      file_.reject(json_format,
                   fmt::format("its layers have different numbers of frames: {}", export_all));
    }
  }

  /// Returns, for each layer, whether the options choose it or a group around it.
  std::vector<bool> chosen_layers() const {
    if (!split_by_layers_) {
      fail(ErrorCode::invalid_argument,
           "{}: its layers are merged: to choose among them, export it with Split Layers",
           file_.name);
    }
    std::vector<bool> chosen = find_layers(sheet_.layers, file_.options.layers, file_.name);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (sheet_.layers[i].parent && chosen[*sheet_.layers[i].parent]) chosen[i] = true;
    }
    return chosen;
  }

  void make_frames() {
    if (!file_.options.layers.empty()) {
      const std::vector<bool> chosen = chosen_layers();
      for (Entry& entry : entries_) {
        if (!chosen[entry.layer]) entry.packed.area = {};
      }
    }
    std::map<int, std::map<std::size_t, const Entry*>> frames;  // By number, then by layer.
    for (const Entry& entry : entries_) {
      frames[entry.number].emplace(entry.layer, &entry);
      sheet_.frame_names.emplace(entry.name, entry.number);
    }
    KeyedSlice whole_frame{"frame", {}, {}};
    for (const auto& [number, entries] : frames) {
      std::vector<PackedFrame> layers;
      for (const auto& [layer, entry] : entries) layers.push_back(entry->packed);
      // A frame that was not exported keeps its number, and has no picture.
      while (std::ssize(sheet_.frames) <= number) {
        sheet_.frames.push_back({.frame = static_cast<int>(sheet_.frames.size())});
      }
      sheet_.frames.back() = unpacker_.unpack(layers);
      sheet_.frames.back().frame = number;
      whole_frame.keys[number] =
          read_pivot_and_borders(*entries.begin()->second->json, layers[0].canvas);
    }
    sheet_.slices.push_back(std::move(whole_frame));
  }

  /// Drops the tags that were left out on purpose, and throws for others that lack frames.
  void check_tags(bool split_by_tags) {
    // How many frames before each one have no picture.
    std::vector<int> gaps{0};
    for (const Pose& frame : sheet_.frames)
      gaps.push_back(gaps.back() + (frame.image.empty() ? 1 : 0));
    const auto lacks_frames = [&](const Tag& tag) {
      return tag.last >= std::ssize(sheet_.frames) ||
             gaps[static_cast<std::size_t>(tag.last) + 1] !=
                 gaps[static_cast<std::size_t>(tag.first)];
    };
    if (split_by_tags) std::erase_if(tags_, lacks_frames);
    const auto broken = std::ranges::find_if(tags_, lacks_frames);
    if (broken == tags_.end()) return;
    file_.reject(json_format,
                 fmt::format("the tag {} ends at frame {}, but there are only {} frames: {}",
                             quote(broken->name), broken->last, sheet_.frames.size(), export_all));
  }

  static constexpr int max_aseprite_frames = 65535;
  static constexpr std::string_view export_all = "export all frames, with Ignore Empty off";

  const ImageFile& file_;
  const SpriteSheet::ReadFile& read_picture_;
  SpriteSheetData& sheet_;
  FrameUnpacker unpacker_;
  std::vector<Tag> tags_;
  std::vector<Entry> entries_;
  bool split_by_layers_ = false;
};

}  // namespace

void read_json_sheet(const ImageFile& file, const SpriteSheet::ReadFile& read_picture,
                     SpriteSheetData& sheet) {
  JsonSheetReader(file, read_picture, sheet).read(*Json::parse(file));
}

}  // namespace calque::detail::sheets

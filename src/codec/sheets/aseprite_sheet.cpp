// Turns an Aseprite document into a sheet, and reads its slices and user data.
#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "codec/aseprite/document.hpp"
#include "codec/sheets/sheet_data.hpp"

namespace calque::detail::sheets {

namespace {

Rect read_rect(ByteReader& in) { return {in.i32(), in.i32(), in.i32(), in.i32()}; }

/// Reads the typed properties that Aseprite's scripts store in user data.
class PropertyReader {
 public:
  explicit PropertyReader(ByteReader in) : in_(in) {}

  /// Returns the user's own properties. The other sets are private to extensions.
  Properties read_user_set() {
    for (std::uint32_t sets = in_.u32(); sets > 0 && !lost_; --sets) {
      const bool users_own = in_.u32() == 0;
      Properties properties = read_members(0);
      if (users_own) return properties;
    }
    return {};
  }

 private:
  // clang-format off
  enum Type {
    mixed, boolean, int8, uint8, int16, uint16, int32, uint32, int64, uint64, fixed, float32, float64,
    string, point, size, rect, list, members, uuid,
  };
  // clang-format on

  Properties read_members(int depth) {
    std::vector<Properties::Entry> entries;
    for (std::uint32_t left = in_.u32(); left > 0 && !lost_; --left) {
      std::string name = aseprite::read_string(in_);
      Property value = read_value(in_.u16(), depth);
      if (value.has_value()) entries.emplace_back(std::move(name), std::move(value));
    }
    return Properties(std::move(entries));
  }

  Property read_list(int depth) {
    std::uint32_t left = in_.u32();
    const int type = in_.u16();
    std::vector<Property> items;
    for (; left > 0 && !lost_; --left)
      items.push_back(read_value(type == mixed ? in_.u16() : type, depth));
    return items;
  }

  Property read_ints(std::initializer_list<const char*> names) {
    Properties fields;
    for (const char* name : names) fields.set(name, in_.i32());
    return fields;
  }

  Property read_uuid() {
    std::string text;
    for (int i = 0; i < 16; ++i) {
      if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
      text += fmt::format("{:02x}", in_.u8());
    }
    return text;
  }

  Property read_value(int type, int depth) {
    if (depth > max_property_depth) in_.reject("its properties are nested too deep");
    switch (type) {
      case boolean:
        return in_.u8() != 0;
      case int8:
        return int{static_cast<std::int8_t>(in_.u8())};
      case uint8:
        return int{in_.u8()};
      case int16:
        return in_.i16();
      case uint16:
        return int{in_.u16()};
      case int32:
        return in_.i32();
      case uint32:
        return std::int64_t{in_.u32()};
      case int64:
      case uint64:  // Aseprite's scripts read it as signed too.
        return static_cast<std::int64_t>(in_.u64());
      case fixed:
        return in_.i32() / 65536.0;
      case float32:
        return double{std::bit_cast<float>(in_.u32())};
      case float64:
        return std::bit_cast<double>(in_.u64());
      case string:
        return aseprite::read_string(in_);
      case point:
        return read_ints({"x", "y"});
      case size:
        return read_ints({"width", "height"});
      case rect:
        return read_ints({"x", "y", "width", "height"});
      case list:
        return read_list(depth + 1);
      case members:
        return read_members(depth + 1);
      case uuid:
        return read_uuid();
      default:
        lost_ = true;
        return {};
    }
  }

  ByteReader in_;
  /// A value of an unknown type has an unknown size, so what follows it cannot be found.
  bool lost_ = false;
};

UserData read_user_data(const ImageFile& file, Bytes chunk) {
  enum Flags { has_text = 1, has_color = 2, has_properties = 4 };
  UserData data;
  if (chunk.empty()) return data;
  ByteReader in(file, "Aseprite", chunk);
  const std::uint32_t flags = in.u32();
  if ((flags & has_text) != 0) data.text = aseprite::read_string(in);
  if ((flags & has_color) != 0) data.color = Color{in.u8(), in.u8(), in.u8(), in.u8()};
  if ((flags & has_properties) != 0) {
    in.skip(4);
    data.properties = PropertyReader(in).read_user_set();
  }
  return data;
}

KeyedSlice read_slice(const ImageFile& file, const aseprite::SliceChunk& chunk) {
  enum Flags { nine_patch = 1, has_pivot = 2 };
  ByteReader in(file, "Aseprite", chunk.body);
  std::uint32_t keys = in.u32();
  const std::uint32_t flags = in.u32();
  in.skip(4);
  KeyedSlice slice{aseprite::read_string(in), read_user_data(file, chunk.user_data), {}};
  for (; keys > 0; --keys) {
    SliceKey& key = slice.keys[in.i32()];
    key.bounds = read_rect(in);
    if ((flags & nine_patch) != 0) key.center = read_rect(in);
    if ((flags & has_pivot) != 0) key.pivot = Point{in.i32(), in.i32()};
  }
  return slice;
}

void read_extras(const ImageFile& file, const aseprite::Document& document,
                 SpriteSheetData& sheet) {
  sheet.user_data = read_user_data(file, document.user_data);
  for (std::size_t i = 0; i < document.tags.size(); ++i) {
    sheet.tag_data.emplace(document.tags[i].name, read_user_data(file, document.tag_user_data[i]));
  }
  for (const aseprite::SliceChunk& chunk : document.slices) {
    sheet.slices.push_back(read_slice(file, chunk));
  }
  for (const aseprite::Layer& layer : document.layers) {
    sheet.layers.push_back({{layer.name, layer.parent}, read_user_data(file, layer.user_data), {}});
  }
  std::map<const std::uint8_t*, std::shared_ptr<const UserData>> by_chunk;
  for (std::size_t frame = 0; frame < document.frames.size(); ++frame) {
    for (const auto& [layer, cel] : document.frames[frame].cels) {
      if (cel.user_data.empty()) continue;
      std::shared_ptr<const UserData>& data = by_chunk[cel.user_data.data()];
      if (!data) data = std::make_shared<UserData>(read_user_data(file, cel.user_data));
      sheet.layers[static_cast<std::size_t>(layer)].cels[static_cast<int>(frame)] = data;
    }
  }
}

}  // namespace

void read_aseprite_sheet(const ImageFile& file, Extras extras, SpriteSheetData& sheet) {
  aseprite::Document document = aseprite::parse(file, std::numeric_limits<int>::max());
  for (Bitmap& bitmap : aseprite::flatten(document, file)) {
    const int milliseconds = std::max(document.frames[sheet.frames.size()].milliseconds, 1);
    sheet.frames.push_back({file.to_image(bitmap),
                            {0, 0, document.size.width, document.size.height},
                            milliseconds / 1000.0,
                            static_cast<int>(sheet.frames.size())});
    bitmap = {};
  }
  for (Tag& tag : document.tags) {
    tag.last = std::min(tag.last, sheet.frames.back().frame);
    tag.first = std::min(tag.first, tag.last);
  }
  sheet.animations = animations_for(document.tags, sheet.frames, file.name);
  if (extras == Extras::read) read_extras(file, document, sheet);
}

}  // namespace calque::detail::sheets

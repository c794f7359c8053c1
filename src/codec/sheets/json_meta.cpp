#include "codec/sheets/json_meta.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/rects.hpp"

namespace calque::detail::sheets {

namespace {

Property property_from(const Json& json) {
  switch (json.type()) {
    case Json::Type::boolean:
      return json.as_bool();
    case Json::Type::string:
      return json.as_string();
    case Json::Type::number: {
      const double number = json.as_number();
      const bool is_whole = number == std::floor(number) && std::abs(number) <= 0x1p53;
      return is_whole ? Property(static_cast<std::int64_t>(number)) : Property(number);
    }
    case Json::Type::array: {
      std::vector<Property> items(json.items().size());
      std::ranges::transform(json.items(), items.begin(), property_from);
      return items;
    }
    case Json::Type::object: {
      std::vector<Properties::Entry> entries;
      for (const Json& item : json.items()) entries.emplace_back(item.key(), property_from(item));
      return Properties(std::move(entries));
    }
    default:
      return {};
  }
}

/// Aseprite writes #RRGGBBAA, where the map editors put alpha first.
Color color_from(const Json& json) {
  std::string text = json.as_string();
  if (text.size() == 9) std::rotate(text.begin() + 1, text.end() - 2, text.end());
  const std::optional<Color> color = parse_color(text);
  if (!color) json.reject("must be a colour such as #ff8000ff");
  return *color;
}

UserData user_data_of(const Json& owner) {
  UserData data;
  if (const Json* text = owner.find("data")) data.text = text->as_string();
  if (const Json* color = owner.find("color")) data.color = color_from(*color);
  const Json* properties = owner.find("properties");
  if (properties != nullptr && properties->type() == Json::Type::object) {
    data.properties = property_from(*properties).as_members();
  }
  return data;
}

Tag tag_from(const Json& json) {
  Tag tag{json["name"].as_string(), json["from"].as_int(), json["to"].as_int()};
  if (tag.first < 0 || tag.last < tag.first) {
    json.reject(fmt::format("cannot go from frame {} to frame {}", tag.first, tag.last));
  }
  if (const Json* direction = json.find("direction")) {
    const std::string& name = direction->as_string();
    tag.reverse = name == "reverse" || name == "pingpong_reverse";
    tag.ping_pong = name == "pingpong" || name == "pingpong_reverse";
    if (!tag.reverse && !tag.ping_pong && name != "forward") {
      direction->reject("must be forward, reverse, pingpong or pingpong_reverse, not " +
                        quote(name));
    }
  }
  if (const Json* repeat = json.find("repeat")) {
    tag.passes = repeat->as_int();
    if (tag.passes < 0) repeat->reject("cannot be negative");
  }
  return tag;
}

KeyedSlice slice_from(const Json& json) {
  KeyedSlice slice{json["name"].as_string(), user_data_of(json), {}};
  for (const Json& item : json.items_of("keys")) {
    SliceKey& key = slice.keys[item["frame"].as_int()];
    key.bounds = rect_from(item["bounds"]);
    if (const Json* center = item.find("center")) key.center = rect_from(*center);
    if (const Json* pivot = item.find("pivot")) {
      key.pivot = Point{(*pivot)["x"].as_int(), (*pivot)["y"].as_int()};
    }
  }
  return slice;
}

void read_layers(std::span<const Json> layers, SpriteSheetData& sheet) {
  std::map<std::string, std::size_t> groups;
  for (const Json& json : layers) {
    SheetLayer& layer = sheet.layers.emplace_back();
    layer.name = json["name"].as_string();
    layer.user_data = user_data_of(json);
    if (const Json* group = json.find("group")) {
      const auto found = groups.find(group->as_string());
      if (found != groups.end()) layer.parent = found->second;
    }
    if (json.find("opacity") == nullptr) groups[layer.name] = sheet.layers.size() - 1;
    for (const Json& cel : json.items_of("cels")) {
      layer.cels[cel["frame"].as_int()] = std::make_shared<UserData>(user_data_of(cel));
    }
  }
}

}  // namespace

std::pair<std::string_view, std::uint64_t> stem_and_number(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t dot = name.find_last_of("./");
  const bool has_extension = dot != std::string_view::npos && name[dot] == '.' &&
                             name.find_first_not_of(digits, dot + 1) != std::string_view::npos;
  if (has_extension) name = name.substr(0, dot);
  const std::string_view stem = name.substr(0, name.find_last_not_of(digits) + 1);
  std::uint64_t number = 0;
  std::from_chars(name.data() + stem.size(), name.data() + name.size(), number);
  return {stem.substr(0, stem.find_last_not_of("_-./ ") + 1), number};
}

Rect rect_from(const Json& json) {
  return {json["x"].as_int(), json["y"].as_int(), json["w"].as_int(), json["h"].as_int()};
}

std::vector<Tag> read_aseprite_meta(const Json& meta, SpriteSheetData& sheet) {
  std::vector<Tag> tags;
  for (const Json& json : meta.items_of("frameTags")) {
    tags.push_back(tag_from(json));
    sheet.tag_data.emplace(tags.back().name, user_data_of(json));
  }
  for (const Json& json : meta.items_of("slices")) sheet.slices.push_back(slice_from(json));
  read_layers(meta.items_of("layers"), sheet);
  return tags;
}

SliceKey read_pivot_and_borders(const Json& frame, Size canvas) {
  SliceKey key;
  for (const char* name : {"pivot", "anchor"}) {
    const Json* pivot = frame.find(name);
    if (pivot == nullptr) continue;
    const double x = (*pivot)["x"].as_number() * canvas.width;
    const double y = (*pivot)["y"].as_number() * canvas.height;
    if (std::max(std::abs(x), std::abs(y)) > 1 << 22) pivot->reject("is too far from its frame");
    key.pivot = Point{x, y};
  }
  if (const Json* center = frame.find("scale9Borders")) key.center = rect_from(*center);
  if (const Json* borders = frame.find("borders")) {
    const int left = (*borders)["left"].as_int();
    const int top = (*borders)["top"].as_int();
    key.center = {left, top, canvas.width - left - (*borders)["right"].as_int(),
                  canvas.height - top - (*borders)["bottom"].as_int()};
  }
  if (key.pivot || !key.center.empty()) key.bounds = whole(canvas);
  return key;
}

void add_animations_by_name(std::span<const Json> listed, SpriteSheetData& sheet) {
  for (const Json& list : listed) {
    std::vector<Pose> poses;
    for (const Json& name : list.items()) {
      const auto found = sheet.frame_names.find(name.as_string());
      if (found == sheet.frame_names.end()) name.reject("names no frame of this sheet");
      poses.push_back(sheet.frames[found->second]);
    }
    sheet.animations.emplace(list.key(), Animation(std::move(poses)));
  }
  if (!listed.empty()) return;

  std::map<std::string_view, std::multimap<std::uint64_t, std::size_t>> sequences;
  for (const auto& [name, frame] : sheet.frame_names) {
    const auto [stem, number] = stem_and_number(name);
    sequences[stem].emplace(number, frame);
  }
  for (const auto& [stem, frames] : sequences) {
    std::vector<Pose> poses;
    for (const auto& [number, frame] : frames) poses.push_back(sheet.frames[frame]);
    sheet.animations.emplace(stem, Animation(std::move(poses)));
  }
  sheet.animations.emplace("", Animation(sheet.frames));
}

}  // namespace calque::detail::sheets

#pragma once

#include "formats/saving.hpp"

// From TMX to Tiled's JSON and back. Both report what has no counterpart in the other.
namespace calque::detail::tiled {

/// For any element of TMX that is an object in JSON: a map, a layer, a tileset and so on.
Tree to_json(const Tree& element, Saving& saving);
Tree to_xml(const Tree& map, Saving& saving);

/// Whether the reader took a value of the source JSON for the path of a file.
bool names_file(const Tree& value, const Saving& saving);
/// Removes the attributes of an element that say what TMX assumes anyway.
void drop_defaults(Tree& element);

/// Moves out what `owner` lists: in XML its elements with one of these `tags`, and in JSON the
/// items of its `member`. `refill_list` must follow.
std::vector<Tree> take_list(Tree& owner, std::string_view member, std::string_view tags);
void refill_list(Tree& owner, std::string_view member, std::vector<Tree> items);

/// A kind of element, and the JSON member that lists those of its kind.
struct Listed {
  std::string_view tag;
  std::string_view member;
  bool wrapped = false;  ///< Whether TMX too has them in a list, which is named `wrapper`.
  std::string_view wrapper = member;
};
/// In the order that TMX needs. Layers come after these.
inline constexpr Listed listed_elements[] = {{"tileset", "tilesets"},
                                             {"terrain", "terrains", true, "terraintypes"},
                                             {"tile", "tiles"},
                                             {"wangset", "wangsets", true},
                                             {"wangcolor", "colors"},
                                             {"wangcornercolor", "cornercolors"},
                                             {"wangedgecolor", "edgecolors"},
                                             {"wangtile", "wangtiles"},
                                             {"frame", "animation", true},
                                             {"object", "objects"}};

/// Whether `word` is one of `words`, which are parted by spaces.
bool is_among(std::string_view word, std::string_view words);
/// Elements that are an object of the same name in JSON.
inline constexpr std::string_view single_elements =
    "editorsettings chunksize export tileoffset grid transformations";
/// Empty elements that are a member with the value true in JSON.
inline constexpr std::string_view flag_elements = "ellipse point capsule";
inline constexpr std::string_view layer_elements = "layer objectgroup imagelayer group";

}  // namespace calque::detail::tiled

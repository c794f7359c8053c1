#pragma once

#include "formats/saving.hpp"

// Saving an LDtk level edits the text of its project. Only what belongs to the level can change:
// layers, entities, fields and tilesets are defined once for all levels.
namespace calque::detail::ldtk {

/// The map must be from LDtk.
void write_project(Saving& saving);

/// What the parts of a level's writer share.
struct LevelContext {
  Saving& saving;
  const Tree& project;
  std::string level_iid;
  /// The iids for the entities that the game added, by their `MapObject::id`.
  std::map<std::string, std::string> new_iids = {};
  /// The iid of the layer of each entity in this level.
  std::map<std::string, std::string> layer_iids = {};

  const std::string& iid_of(const std::string& id) const {
    const auto found = new_iids.find(id);
    return found != new_iids.end() ? found->second : id;
  }
};

/// Writes the differences between the map as loaded and as it is now into a level.
void write_level(Tree& level, const Tree& project, Saving& saving);
void write_entities(Tree& layer, const ObjectList& loaded, const ObjectList& now, Point in_world,
                    LevelContext& context);
/// Sets the fields of a level or an entity that differ between `loaded` and `now`.
void write_fields(Tree& owner, const Tree& definitions, const Properties& loaded,
                  const Properties& now, LevelContext& context);
/// A field with the value that its definition gives it.
Tree default_field(const Tree& definition);

/// The item of a list whose `member` is `text`, or a null Tree.
const Tree& item_with(const Tree& list, std::string_view member, std::string_view text);

}  // namespace calque::detail::ldtk

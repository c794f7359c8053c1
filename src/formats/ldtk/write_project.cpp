// Puts an edited level into its project, and the project into its new place.
#include <fmt/format.h>

#include "core/parse.hpp"
#include "formats/ldtk/writer.hpp"
#include "platform/files.hpp"

namespace calque::detail::ldtk {

namespace fs = std::filesystem;

namespace {

std::span<Tree> items_of(Tree* owner, std::string_view member) {
  Tree* list = owner != nullptr ? owner->find(member) : nullptr;
  return list != nullptr ? list->children() : std::span<Tree>();
}

/// Of all worlds, in the order that they are loaded in.
std::vector<Tree*> levels_of(Tree& project) {
  std::vector<Tree*> levels;
  for (Tree& level : items_of(&project, "levels")) levels.push_back(&level);
  for (Tree& world : items_of(&project, "worlds")) {
    for (Tree& level : items_of(&world, "levels")) levels.push_back(&level);
  }
  return levels;
}

const std::string& id_of(const Tree& level) { return level[level["iid"] ? "iid" : "uid"].text(); }

bool is_external(const Tree& level) {
  return !level["layerInstances"] && !level["externalRelPath"].text().empty();
}

void move_editor_value(Tree* value, const Saving& saving) {
  for (Tree& path : items_of(value, "params")) saving.move_reference(&path);
}

void move_fields(Tree& owner, const Saving& saving) {
  for (Tree& field : items_of(&owner, "fieldInstances")) {
    if (field["__type"].text().find("FilePath") == std::string::npos) continue;
    saving.move_reference(field.find("__value"));
    for (Tree& path : items_of(&field, "__value")) saving.move_reference(&path);
    for (Tree& value : items_of(&field, "realEditorValues")) move_editor_value(&value, saving);
  }
}

void move_level(Tree& level, const Saving& saving) {
  if (!saving.moves()) return;
  saving.move_reference(level.find("bgRelPath"));
  move_fields(level, saving);
  for (Tree& layer : items_of(&level, "layerInstances")) {
    saving.move_reference(layer.find("__tilesetRelPath"));
    for (Tree& entity : items_of(&layer, "entityInstances")) move_fields(entity, saving);
  }
}

void move_definitions(Tree* definitions, const Saving& saving) {
  const auto move_defaults = [&](std::span<Tree> fields) {
    for (Tree& field : fields) {
      if (field["type"].text() == "F_Path")
        move_editor_value(field.find("defaultOverride"), saving);
    }
  };
  for (Tree& tileset : items_of(definitions, "tilesets"))
    saving.move_reference(tileset.find("relPath"));
  for (Tree& type : items_of(definitions, "externalEnums")) {
    saving.move_reference(type.find("externalRelPath"));
  }
  for (Tree& entity : items_of(definitions, "entities"))
    move_defaults(items_of(&entity, "fieldDefs"));
  move_defaults(items_of(definitions, "levelFields"));
}

class ProjectWriter {
 public:
  explicit ProjectWriter(Saving& saving)
      : saving_(saving),
        source_(*saving.source),
        project_(Tree::read(saving.parse(*source_.file))) {}

  void write() {
    move_definitions(project_.find("defs"), saving_);
    const std::vector<Tree*> levels = levels_of(project_);
    for (Tree* level : levels) move_level(*level, saving_);
    Tree& own = *levels[source_.level];
    write_level(own, project_, saving_);
    if (source_.level_file) write_own_file(own);

    // Other levels may have been saved there since this one was loaded.
    std::map<std::string, Tree*> saved;
    Tree there = project_on_disk(id_of(own));
    for (Tree* level : levels_of(there)) saved[id_of(*level)] = level;
    if (there && saving_.in_place()) {
      saved.at(id_of(own))->replace(own);
      saving_.add_file(saving_.path(), there, source_.file.get());
      return;
    }
    for (Tree* level : levels) {
      if (level == &own) continue;
      if (const auto found = saved.find(id_of(*level)); found != saved.end()) {
        level->replace(*found->second);
      } else if (is_external(*level) && !saving_.in_place()) {
        bring_along(*level);
      }
    }
    saving_.add_file(saving_.path(), project_, source_.file.get());
  }

 private:
  /// A null Tree if the file is absent or is not JSON.
  Tree read_json(const fs::path& path) {
    try {
      std::error_code ignored;
      if (!fs::is_regular_file(path, ignored)) return {};
      const Node root = saving_.parse({as_utf8(path), read_file(path)});
      return root.is_xml() ? Tree() : Tree::read(root);
    } catch (const Error&) {
      return {};
    }
  }

  /// The file that this save replaces, if it is a version of the same project with this level.
  Tree project_on_disk(const std::string& level_id) {
    if (!saving_.to_disk() || level_id.empty()) return {};
    Tree there = read_json(saving_.path());
    const auto is_own = [&](const Tree* level) { return id_of(*level) == level_id; };
    const bool same = there["iid"] == project_["iid"] &&
                      (saving_.in_place() || there["defs"] == project_["defs"]) &&
                      std::ranges::any_of(levels_of(there), is_own);
    return same ? std::move(there) : Tree();
  }

  /// Points a level at a file in the folder that LDtk keeps beside a project, and returns its path.
  fs::path relocate(Tree& level) {
    fs::path name = as_path(path_beside("", level["externalRelPath"].text())).filename();
    while (name == ".." || !level_files_.insert(name).second) name = fs::path("_") += name;
    const fs::path relative = saving_.path().stem() / name;
    level.set("externalRelPath", as_utf8(relative));
    return saving_.path().parent_path() / relative;
  }

  /// `listed` is what the project says of a level that has a file of its own.
  void write_own_file(Tree& listed) {
    Tree level = Tree::read(saving_.parse(*source_.level_file));
    move_level(level, saving_);
    write_level(level, project_, saving_);
    if (saving_.to_disk()) {
      saving_.add_file(
          saving_.in_place() ? saving_.locate(source_.level_file->path) : relocate(listed), level,
          source_.level_file.get());
    } else {
      level.erase("__header__");
      listed.replace(std::move(level));
    }
  }

  /// Copies another level's file to the new place, since the paths in it start from its project.
  void bring_along(Tree& listed) {
    const std::string file = path_beside(source_.file->path, listed["externalRelPath"].text());
    Tree level;
    if (saving_.to_disk() && !source_.folder.empty() && lies_by_project(saving_.locate(file))) {
      level = read_json(saving_.locate(file));
    }
    if (level) {
      move_level(level, saving_);
      saving_.add_file(relocate(listed), level, source_.file.get());
      return;
    }
    listed.set("externalRelPath", saving_.reference_to(file));
    if (!saving_.moves()) return;
    saving_.lose(fmt::format("the level {} stays in {}, whose paths start from the old place",
                             quote(listed["identifier"].text()), file));
  }

  /// A project may name any file, and a save copies none from outside the project's folder.
  bool lies_by_project(const fs::path& file) const {
    std::error_code error;
    const fs::path way =
        fs::relative(file, saving_.locate(source_.file->path).parent_path(), error);
    return !way.empty() && *way.begin() != "..";
  }

  Saving& saving_;
  const MapSource& source_;
  Tree project_;
  std::set<fs::path> level_files_;
};

}  // namespace

const Tree& item_with(const Tree& list, std::string_view member, std::string_view text) {
  static const Tree absent;
  for (const Tree& item : list.children()) {
    if (item[member].text() == text) return item;
  }
  return absent;
}

void write_project(Saving& saving) { ProjectWriter(saving).write(); }

}  // namespace calque::detail::ldtk

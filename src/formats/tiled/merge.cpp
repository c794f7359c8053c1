#include "formats/tiled/merge.hpp"

#include <map>
#include <set>

namespace calque::detail::tiled {

namespace {

bool is_property(const Tree& item, const Tree& parent) {
  return item.name() == "property" || (!parent.is_element() && parent.name() == "properties");
}

bool is_tile(const Tree& item, const Tree& parent) {
  return parent.is_element() ? item.is_element() && item.name() == "tile"
                             : parent.name() == "tiles";
}

/// What tells a child from its siblings.
std::string key_of(const Tree& child, const Tree& parent) {
  if (parent.kind() == NodeKind::object) return child.name();
  if (is_property(child, parent)) return '=' + child["name"].text();
  return is_tile(child, parent) ? '#' + child["id"].text() : child.name();
}

std::map<std::string, std::size_t> index_of(const Tree& parent) {
  std::map<std::string, std::size_t> index;
  for (std::size_t i = 0; i < parent.children().size(); ++i) {
    index[key_of(parent.children()[i], parent)] = i;
  }
  return index;
}

/// Whether its children are merged one by one. Anything else is replaced whole.
bool has_parts(const Tree& child, const Tree& parent) {
  if (child.is_scalar()) return false;
  if (parent.kind() != NodeKind::object && is_property(child, parent)) {
    return child["type"].text() == "class";
  }
  if (child.name() == "properties" || child.name() == "tiles") return true;
  return is_tile(child, parent) || (child.name() == "value" && child.kind() == NodeKind::object);
}

void add_part(Tree& target, Tree child) {
  std::vector<Tree>& children = target.children();
  if (target.is_element() && child.name() == "properties") {  // where Tiled puts them
    children.insert(std::ranges::find_if(children, &Tree::is_element), std::move(child));
  } else {
    target.add(std::move(child));
  }
}

class Merge {
 public:
  Merge(Tree& target, const Tree& before, const Tree& after)
      : target_(target), before_(before), after_(after) {}

  bool run() {
    const auto kept = index_of(after_);
    const auto old = index_of(before_);
    for (const Tree& now : after_.children()) {
      const auto found = old.find(key_of(now, after_));
      update(found != old.end() ? &before_.children()[found->second] : nullptr, now);
    }
    for (const Tree& gone : before_.children()) {
      if (!kept.contains(key_of(gone, before_))) remove(gone);
    }
    std::erase_if(target_.children(),
                  [&](const Tree& child) { return removed_.contains(key_of(child, target_)); });
    return complete_;
  }

 private:
  Tree* own(const std::string& key) {
    const auto found = own_.find(key);
    return found != own_.end() ? &target_.children()[found->second] : nullptr;
  }

  void update(const Tree* old, const Tree& now) {
    if (old != nullptr && *old == now) return;
    std::string key = key_of(now, after_);
    // Tiled 1.9 alone calls the type of an object or a tile its class.
    if (key == "type" && own(key) == nullptr && own("class") != nullptr) key = "class";
    Tree* mine = own(key);
    const bool by_parts = old != nullptr && has_parts(*old, before_) && has_parts(now, after_);
    if (mine == nullptr) {
      Tree added = now;
      if (by_parts && now.name() == "properties") {
        // All the old ones are inherited, so only the changed ones become its own.
        added.children().clear();
        complete_ &= merge(added, *old, now);
        if (added.children().empty()) return;
      }
      add_part(target_, std::move(added));
      own_ = index_of(target_);
    } else if (by_parts && mine->kind() == now.kind()) {
      complete_ &= merge(*mine, *old, now);
    } else {
      mine->replace(now);
      if (key == "properties") removed_.insert("propertytypes");  // of JSON before Tiled 1.2
    }
  }

  void remove(const Tree& gone) {
    const std::string key = key_of(gone, before_);
    Tree* mine = own(key);
    if (key == "properties" && (mine == nullptr || mine->kind() == gone.kind())) {
      for (const Tree& property : gone.children()) {
        complete_ &= mine != nullptr && index_of(*mine).contains(key_of(property, gone));
      }
    }
    complete_ &= mine != nullptr || !is_property(gone, before_);
    removed_.insert(key);
  }

  Tree& target_;
  const Tree& before_;
  const Tree& after_;
  std::map<std::string, std::size_t> own_ = index_of(target_);
  std::set<std::string> removed_;
  bool complete_ = true;
};

}  // namespace

bool merge(Tree& target, const Tree& before, const Tree& after) {
  return Merge(target, before, after).run();
}

}  // namespace calque::detail::tiled

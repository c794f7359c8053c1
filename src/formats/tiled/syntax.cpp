#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    const std::string_view first = words.substr(0, words.find(' '));
    if (first == word) return true;
    words.remove_prefix(std::min(words.size(), first.size() + 1));
  }
  return false;
}

bool names_file(const Tree& value, const Saving& saving) {
  const std::optional<std::size_t> offset = value.offset();
  return offset && saving.source->file_values.contains(*offset);
}

void drop_defaults(Tree& element) {
  const std::string& tag = element.name();
  const bool layer = is_among(tag, layer_elements);
  std::erase_if(element.children(), [&](const Tree& attribute) {
    const std::string& name = attribute.name();
    const std::string& text = attribute.text();
    if (attribute.is_element()) return false;
    if (text == "0") {
      return is_among(name,
                      "rotation offsetx offsety margin spacing parallaxoriginx "
                      "parallaxoriginy") ||
             (layer && is_among(name, "x y")) ||
             (tag == "object" && is_among(name, "width height"));
    }
    return (text.empty() && is_among(name, "name type class")) ||
           (text == "1" && is_among(name, "opacity parallaxx parallaxy")) ||
           (text == "true" && is_among(name, "visible kerning")) ||
           (text == "false" && is_among(name, "wrap bold italic underline strikeout")) ||
           (text == "topdown" && name == "draworder");
  });
}

std::vector<Tree> take_list(Tree& owner, std::string_view member, std::string_view tags) {
  if (owner.is_element()) {
    return owner.take(
        [&](const Tree& child) { return child.is_element() && is_among(child.name(), tags); });
  }
  Tree* list = owner.find(member);
  return list != nullptr ? list->take([](const Tree&) { return true; }) : std::vector<Tree>();
}

void refill_list(Tree& owner, std::string_view member, std::vector<Tree> items) {
  Tree* list = owner.is_element() ? &owner : owner.find(member);
  if (list != nullptr) {
    list->refill(std::move(items));
  } else if (!items.empty()) {
    owner.set(member, Tree::array(std::move(items)));
  }
}

}  // namespace calque::detail::tiled

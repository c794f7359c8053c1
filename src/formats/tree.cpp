#include "formats/tree.hpp"

#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>
#include <utility>

#include "core/parse.hpp"

namespace calque::detail {

/// Parses the file once more, since a Document drops its spaces and comments.
class XmlTreeReader {
 public:
  static Tree read(const SourceFile& file) {
    pugi::xml_document xml;
    // It parsed before, so only memory can fail.
    if (xml.load_buffer(file.bytes.data(), file.bytes.size(),
                        pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments |
                            pugi::parse_pi | pugi::parse_doctype)
            .status == pugi::status_out_of_memory) {
      throw std::bad_alloc();
    }
    Tree root;
    std::string others;
    for (const pugi::xml_node node : xml.children()) {
      if (node == xml.document_element()) {
        root = read_element(node, std::exchange(others, {}));
      } else if (node.type() != pugi::node_element) {
        others += markup_of(node) + '\n';
      }
    }
    root.after_ = others;
    return root;
  }

 private:
  static std::string markup_of(pugi::xml_node node) {
    if (node.type() == pugi::node_comment) return fmt::format("<!--{}-->", node.value());
    if (node.type() == pugi::node_doctype) return fmt::format("<!DOCTYPE {}>", node.value());
    if (node.type() == pugi::node_pi) return fmt::format("<?{} {}?>", node.name(), node.value());
    return escaped_for_xml(node.value(), false);
  }

  static Tree read_element(pugi::xml_node node, std::string before) {
    Tree element = Tree::element(node.name());
    element.before_ = std::move(before);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.add(Tree(attribute.value()).named(attribute.name()));
    }
    std::string between;
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.add(read_element(child, std::exchange(between, {})));
        continue;
      }
      between += markup_of(child);
      if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
        element.text_ += child.value();
      }
    }
    if (std::ranges::any_of(element.children_, &Tree::is_element) && trim(element.text_).empty()) {
      element.text_.clear();
    }
    if (!node.first_child().empty()) element.before_end_ = std::move(between);
    return element;
  }
};

Tree::Tree(double value)
    : kind_(NodeKind::number),
      text_(std::isfinite(value) && value != 0 ? fmt::format("{}", value) : "0") {}

// Three decimals tell any two steps of a Coord apart, and fewer often do.
Tree::Tree(Coord value) : Tree(std::round(value.pixels() * 1000) / 1000) {
  for (const double scale : {100.0, 10.0}) {
    const double rounded = std::round(value.pixels() * scale) / scale;
    if (Coord(rounded) == value) text_ = Tree(rounded).text_;
  }
}

Tree::Tree(const Node& json) : kind_(json.kind()), name_(json.name()), source_(json) {
  folded_ = kind_ == NodeKind::object || kind_ == NodeKind::array;
  if (!folded_) text_ = json.text();
}

Tree Tree::element(std::string name, std::initializer_list<Member> attributes) {
  Tree tree = object(attributes);
  tree.kind_ = NodeKind::element;
  tree.name_ = std::move(name);
  return tree;
}

Tree Tree::object(std::initializer_list<Member> members) {
  Tree tree;
  tree.kind_ = NodeKind::object;
  for (const auto& [name, value] : members) tree.add(Tree(value).named(name));
  return tree;
}

Tree Tree::array(std::vector<Tree> items) {
  Tree tree;
  tree.kind_ = NodeKind::array;
  tree.children_ = std::move(items);
  return tree;
}

Tree Tree::packed_array(std::string text) {
  Tree tree(std::move(text));
  tree.kind_ = NodeKind::csv;
  return tree;
}

Tree Tree::real(double value) {
  Tree tree(value);
  if (tree.text_.find_first_of(".e") == std::string::npos) tree.text_ += ".0";
  return tree;
}

Tree Tree::read(const Node& root) {
  return root.is_xml() ? XmlTreeReader::read(*root.source()) : Tree(root);
}

void Tree::unfold() const {
  if (!std::exchange(folded_, false) || !source_) return;
  const std::string_view file = source_->source()->text();
  std::size_t at = source_->offset() + 1;
  for (const Node& item : source_->items()) {
    if (!children_.empty()) at = file.find(',', at) + 1;
    children_.push_back(Tree(item));
    children_.back().before_ = file.substr(at, item.offset() - at);
    at = item.offset() + item.spelling().size();
  }
  if (children_.empty()) return;
  before_end_ = file.substr(at, source_->offset() + source_->spelling().size() - 1 - at);
}

Tree Tree::named(std::string_view name) && {
  name_ = name;
  before_.reset();
  return std::move(*this);
}

double Tree::number(double fallback) const { return parse_number(text_).value_or(fallback); }

std::optional<std::size_t> Tree::offset() const {
  return source_ ? std::optional(source_->offset()) : std::nullopt;
}

const std::vector<Tree>& Tree::children() const {
  unfold();
  return children_;
}

std::vector<Tree>& Tree::children() {
  unfold();
  return children_;
}

Tree* Tree::find(std::string_view name) {
  const auto found = std::ranges::find(children(), name, &Tree::name_);
  return found != children_.end() ? &*found : nullptr;
}

const Tree& Tree::operator[](std::string_view name) const {
  static const Tree absent;
  const auto found = std::ranges::find(children(), name, &Tree::name_);
  return found != children_.end() ? *found : absent;
}

Tree& Tree::add(Tree child) {
  // Scripts write an empty object as [], and leave a list out as null.
  if (!is_element() && kind_ != NodeKind::object && children().empty()) {
    kind_ = child.name_.empty() ? NodeKind::array : NodeKind::object;
  }
  return children().emplace_back(std::move(child));
}

Tree& Tree::set(std::string_view name, Tree value) {
  Tree* old = find(name);
  if (old == nullptr) return add(std::move(value).named(name));
  if (*old != value) old->replace(std::move(value));
  return *old;
}

void Tree::erase(std::string_view name) {
  std::erase_if(children(), [&](const Tree& child) { return child.name_ == name; });
}

void Tree::replace(Tree value) {
  value.name_ = std::move(name_);
  value.before_ = std::move(before_);
  *this = std::move(value);
}

void Tree::set_text(std::string text) {
  std::erase_if(children(), [](const Tree& child) { return child.is_element(); });
  text_ = std::move(text);
  source_.reset();
  before_end_.reset();
}

std::vector<Tree> Tree::take(const std::function<bool(const Tree&)>& wanted) {
  std::vector<Tree> items;
  for (Tree& child : children()) {
    if (!wanted(child)) continue;
    items.push_back(std::exchange(child, {}));
    child.taken_ = true;
    // A list that the file wrote as an object becomes an array.
    if (kind_ == NodeKind::object) items.back() = Tree(std::move(items.back())).named("");
  }
  return items;
}

void Tree::refill(std::vector<Tree> items) {
  auto next = items.begin();
  auto rest = children().end();
  for (auto slot = children_.begin(); slot != children_.end() && next != items.end(); ++slot) {
    if (!slot->taken_) continue;
    *slot = std::move(*next++);
    rest = slot + 1;
  }
  children_.insert(rest, std::move_iterator(next), std::move_iterator(items.end()));
  std::erase_if(children_, [](const Tree& child) { return child.taken_; });
  if (!is_element() && !children_.empty()) kind_ = NodeKind::array;
}

bool operator==(const Tree& a, const Tree& b) {
  if (a.kind_ != b.kind_ || a.text_ != b.text_) return false;
  if (a.folded_ && b.folded_ && a.source_ && b.source_ &&
      a.source_->spelling() == b.source_->spelling()) {
    return true;
  }
  return std::ranges::equal(a.children(), b.children(), [](const Tree& x, const Tree& y) {
    return x.name_ == y.name_ && x == y;
  });
}

}  // namespace calque::detail

#pragma once

#include <functional>

#include "formats/document.hpp"

namespace calque::detail {

/// An XML element or a JSON value that can be edited and printed. One that was read from a file
/// remembers the spaces and comments around its parts, so what is not edited prints as it was.
///
///     Tree layer = Tree::element("layer");
///     layer.set("opacity", 0.5);
///     layer.add(Tree::element("data")).set_text("1,2,3");
///
/// An element's children are its attributes and its elements. The document must outlive a Tree
/// that was read from it.
class Tree {
 public:
  /// JSON's null.
  Tree() = default;
  Tree(std::string text) : kind_(NodeKind::string), text_(std::move(text)) {}
  Tree(std::string_view text) : Tree(std::string(text)) {}
  Tree(const char* text) : Tree(std::string(text)) {}
  Tree(bool value) : kind_(NodeKind::boolean), text_(value ? "true" : "false") {}
  Tree(int value) : Tree(std::int64_t{value}) {}
  Tree(std::int64_t value) : kind_(NodeKind::number), text_(std::to_string(value)) {}
  Tree(double value);
  Tree(Coord value);

  using Member = std::pair<std::string_view, Tree>;
  static Tree element(std::string name, std::initializer_list<Member> attributes = {});
  static Tree object(std::initializer_list<Member> members = {});
  static Tree array(std::vector<Tree> items = {});
  /// A JSON array, given as the text between its brackets. Cells are too many for a Tree each.
  static Tree packed_array(std::string text);
  /// A JSON number with a decimal point even if it is whole, so that it is not read as an integer.
  static Tree real(double value);
  /// Copies a whole document.
  static Tree read(const Node& root);

  NodeKind kind() const { return kind_; }
  bool is_element() const { return kind_ == NodeKind::element; }
  bool is_scalar() const { return kind_ > NodeKind::csv; }
  explicit operator bool() const { return kind_ != NodeKind::null; }
  /// Its tag, or the name that it has as an attribute or a member.
  const std::string& name() const { return name_; }
  Tree named(std::string_view name) &&;
  /// A value, or the text in an element that holds no others.
  const std::string& text() const { return text_; }
  double number(double fallback = 0) const;
  /// Whether this element or JSON value was made, as opposed to read from a file.
  bool is_new() const { return is_element() ? !before_ : !source_; }
  /// Where a JSON value is in the file that it was read from.
  std::optional<std::size_t> offset() const;

  const std::vector<Tree>& children() const;
  std::vector<Tree>& children();
  /// The first child with this name, or null.
  Tree* find(std::string_view name);
  /// The same, but a null Tree if there is none.
  const Tree& operator[](std::string_view name) const;

  Tree& add(Tree child);
  /// Replaces the first child with this name, or adds one.
  Tree& set(std::string_view name, Tree value);
  void erase(std::string_view name);
  /// Becomes `value`, but keeps its name and its place in the file.
  void replace(Tree value);
  /// For an element, this removes the elements in it.
  void set_text(std::string text);
  /// Moves out the children that `wanted` picks. `refill` must follow.
  std::vector<Tree> take(const std::function<bool(const Tree&)>& wanted);
  /// Puts `items` in the places of the children that were taken. Extra items follow the last.
  void refill(std::vector<Tree> items);

  /// Whether they say the same, however they are laid out.
  friend bool operator==(const Tree& a, const Tree& b);

  struct Printed {
    std::string text;
    bool replaced_characters = false;  ///< Whether some, which the syntax forbids, became U+FFFD.
  };
  /// As a file, with the indentation and line ends of `original`.
  Printed print(std::string_view original) const;

 private:
  friend class XmlTreeReader;
  friend class TreePrinter;

  explicit Tree(const Node& json);
  void unfold() const;

  NodeKind kind_ = NodeKind::null;
  bool taken_ = false;
  mutable bool folded_ = false;  // whether the children of `source_` are yet to be read
  std::string name_;
  std::string text_;
  mutable std::vector<Tree> children_;
  std::optional<Node> source_;
  // The file's spaces and comments in front of it (with a JSON member's name), and in front of its
  // closing bracket or tag.
  std::optional<std::string> before_;
  mutable std::optional<std::string> before_end_;
  std::string after_;  // the comments at the end of an XML file
};

/// Text as XML must spell it, in an attribute or between tags.
std::string escaped_for_xml(std::string_view text, bool in_attribute);

}  // namespace calque::detail

#pragma once

#include <algorithm>
#include <calque/color.hpp>
#include <calque/coord.hpp>
#include <calque/error.hpp>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/paths.hpp"

// XML and JSON as one kind of tree, so that a format that comes in both needs one reader.
namespace calque::detail {

enum class NodeKind : std::uint8_t {
  element,  ///< Of XML, with its attributes and elements as children, and its text.
  object,
  array,
  csv,     ///< A JSON array of cells, kept as the text between its brackets.
  string,  ///< An XML attribute too.
  number,
  boolean,
  null,
};

struct TreeItem {
  NodeKind kind = NodeKind::null;
  std::uint32_t index = 0;   ///< Among its siblings.
  std::uint32_t offset = 0;  ///< In the file, as UTF-8.
  std::uint32_t end = 0;     ///< The offset just after a JSON value.
  std::string_view name = {};
  std::string_view text = {};
  const TreeItem* parent = nullptr;
  TreeItem* first = nullptr;
  TreeItem* next = nullptr;
};

/// A file as it was read.
struct SourceFile {
  std::string path;
  std::vector<std::uint8_t> bytes;

  /// Without a UTF-8 byte order mark.
  std::string_view text() const;
};

class Document;

/// A place in a Document, which may be absent. Each getter gives its fallback for an absent, null
/// or empty value, and throws an Error that names the place for one of the wrong kind.
class Node {
 public:
  Node(const Document& document, const TreeItem& item) : document_(&document), item_(&item) {}

  explicit operator bool() const { return kind() != NodeKind::null; }
  NodeKind kind() const { return absent_.empty() ? item_->kind : NodeKind::null; }
  bool is_xml() const;
  std::string_view name() const { return absent_.empty() ? item_->name : absent_; }
  /// The path of its file.
  const std::string& file() const;
  const std::shared_ptr<const SourceFile>& source() const;
  /// Where it starts in the text of its file.
  std::size_t offset() const { return item_->offset; }
  /// A JSON value as the file spells it.
  std::string_view spelling() const;

  /// A member, attribute or element. `name` must outlive the result.
  Node operator[](std::string_view name) const;
  /// This node, or `other` if it is absent.
  Node or_else(const Node& other) const { return *this ? *this : other; }
  /// This node, which must not be absent.
  Node required() const;
  /// What an array, an object or an element holds. Attributes do not count.
  std::vector<Node> items() const;
  /// The items of the JSON member `member`, or the XML elements `tag`.
  std::vector<Node> each(std::string_view member, std::string_view tag) const;

  std::string_view text(std::string_view fallback = {}) const;
  std::string string(std::string_view fallback = {}) const { return std::string(text(fallback)); }
  double number(double fallback = 0) const;
  std::int64_t whole(std::int64_t low, std::int64_t high, std::int64_t fallback) const;
  /// Within ±2^29, so that sums of a few fit an int.
  int integer(int fallback = 0) const;
  int count(int fallback = 0) const;
  /// Within ±2^30.
  Coord pixels(Coord fallback = 0) const;
  /// An XML element is true by being there.
  bool flag(bool fallback = false) const;
  std::optional<Color> color() const;
  /// The position of its text among `words`, as an enum in the same order.
  template <class Enum>
  std::optional<Enum> choice(std::initializer_list<std::string_view> words) const {
    const auto* found = std::find(words.begin(), words.end(), text());
    if (found == words.end()) return {};
    return static_cast<Enum>(found - words.begin());
  }
  /// Its text as the path of a file, joined to the folder of its own file.
  std::string path() const;

  /// "FILE:LINE: PATH in NAME: cause"
  std::string describe(std::string_view cause) const;
  [[noreturn]] void reject(std::string_view cause, ErrorCode code = ErrorCode::bad_file) const;
  /// Rejects its value with "VALUE is not `wanted`".
  [[noreturn]] void reject_value(std::string_view wanted) const;
  /// Runs `action`, and blames this place for a value that the core library refuses in it.
  template <class Action>
  decltype(auto) blame(Action action) const {
    try {
      return action();
    } catch (const Error& error) {
      if (error.code() != ErrorCode::invalid_argument && error.code() != ErrorCode::out_of_range) {
        throw;
      }
      reject(error.what());
    }
  }

 private:
  const Document* document_;
  const TreeItem* item_;     // if this is absent, the nearest place that is not
  std::string_view absent_;  // its name, if it is absent
};

class Document {
 public:
  struct Limits {
    int depth = 0;
    std::uint64_t values = 0;
    std::uint64_t objects = 0;
  };

  /// Tells XML from JSON by content. Throws if it is neither, or is past a limit.
  Document(std::vector<std::uint8_t> bytes, std::string path, Limits limits);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Node root() const { return {*this, items_.front()}; }

 private:
  friend class Node;
  friend class XmlParser;
  friend class JsonParser;

  /// `link` is where the parent or the previous sibling points to the new item.
  TreeItem& add(TreeItem item, TreeItem**& link);
  void require_depth(int depth, std::size_t offset) const;
  void require_objects(std::uint64_t count, std::size_t offset) const;
  std::size_t line_at(std::size_t offset) const;
  [[noreturn]] void reject(std::size_t offset, std::string_view cause,
                           ErrorCode code = ErrorCode::bad_file) const;
  void parse_xml();
  /// Lends the parser some room after the end of `bytes`, which are those of `source_`.
  void parse_json(std::vector<std::uint8_t>& bytes);

  std::shared_ptr<const SourceFile> source_;
  Limits limits_;
  std::vector<std::size_t> line_ends_;
  std::deque<TreeItem> items_;
  std::deque<std::string> strings_;  // text that is not in the file as it stands
  std::shared_ptr<void> parser_;     // owns the rest of the text
};

}  // namespace calque::detail

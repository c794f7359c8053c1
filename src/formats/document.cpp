#include "formats/document.hpp"

#include <cmath>
#include <utility>

#include "core/fail.hpp"
#include "core/parse.hpp"

namespace calque::detail {

namespace {

bool holds_children(NodeKind kind) { return kind <= NodeKind::csv; }

/// The way to an item from the root, such as layers[2].data.
std::string route_to(const TreeItem& item) {
  if (item.parent == nullptr) return {};
  const std::string before = route_to(*item.parent);
  if (item.parent->kind == NodeKind::array) return fmt::format("{}[{}]", before, item.index);
  return fmt::format("{}{}{}", before, before.empty() ? "" : ".", item.name.substr(0, 40));
}

/// The names of the layers, objects and so on around an item, innermost first.
std::string owners_of(const TreeItem* item) {
  std::string owners;
  for (int named = 0; item != nullptr && named < 3; item = item->parent) {
    for (const TreeItem* child = item->first; child != nullptr && child->index < 40;
         child = child->next) {
      if ((child->name == "name" || child->name == "identifier" || child->name == "__identifier") &&
          !child->text.empty()) {
        owners += " in " + quote(child->text);
        ++named;
        break;
      }
    }
  }
  return owners;
}

}  // namespace

std::string path_beside(std::string_view base, std::string_view relative) {
  std::string joined(relative);
  std::ranges::replace(joined, '\\', '/');
  const bool absolute = joined.starts_with('/') || (joined.size() > 2 && joined[1] == ':');
  if (!absolute) joined.insert(0, base.substr(0, base.rfind('/') + 1));

  // As in the editors, ".." is taken off the text, whatever links there may be on the way.
  std::vector<std::string_view> parts;
  for (std::string_view rest = joined; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  std::string path = joined.starts_with('/') ? "/" : "";
  for (std::size_t i = 0; i < parts.size(); ++i) path.append(i > 0 ? "/" : "").append(parts[i]);
  return path.empty() ? "." : path;
}

Document::Document(std::vector<std::uint8_t> bytes, std::string path, Limits limits)
    : bytes_(std::move(bytes)), path_(std::move(path)), limits_(limits) {
  // Past byte order marks, the zeros of wide characters and spaces.
  const auto start =
      std::ranges::find_if(bytes_, [](auto byte) { return byte > ' ' && byte < 0x80; });
  if (start == bytes_.end()) fail(ErrorCode::bad_file, "{}: the file is empty", printable(path_));
  if (*start == '<') {
    parse_xml();
  } else if (*start == '{') {
    parse_json();
  } else {
    fail(ErrorCode::bad_file, "{}:1: the file is neither XML nor a JSON object", printable(path_));
  }
}

TreeItem& Document::add(TreeItem item, TreeItem**& link) {
  if (items_.size() == limits_.values) {
    reject(item.offset, "the file holds more values than the limit on items allows",
           ErrorCode::limit);
  }
  TreeItem& added = items_.emplace_back(item);
  *std::exchange(link, &added.next) = &added;
  return added;
}

void Document::require_depth(int depth, std::size_t offset) const {
  if (depth <= limits_.depth) return;
  reject(offset, "the file is nested deeper than the limit on nesting allows", ErrorCode::limit);
}

std::size_t Document::line_at(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) -
                                  line_ends_.begin()) +
         1;
}

void Document::reject(std::size_t offset, std::string_view cause, ErrorCode code) const {
  fail(code, "{}:{}: {}", printable(path_), line_at(offset), cause);
}

bool Node::is_xml() const { return document_->items_.front().kind == NodeKind::element; }

const std::string& Node::file() const { return document_->path_; }

Node Node::operator[](std::string_view name) const {
  if (kind() == NodeKind::element || kind() == NodeKind::object) {
    for (const TreeItem* child = item_->first; child != nullptr; child = child->next) {
      if (child->name == name) return {*document_, *child};
    }
  } else if (*this && !is_xml() && (kind() != NodeKind::array || item_->first != nullptr)) {
    reject_value("an object");  // scripts write an empty object as []
  }
  Node absent = *this;
  absent.absent_ = name.empty() ? "\"\"" : name;
  return absent;
}

Node Node::required() const {
  if (!*this || (kind() == NodeKind::string && item_->text.empty())) reject("this is missing");
  return *this;
}

std::vector<Node> Node::items() const {
  std::vector<Node> nodes;
  if (!*this || (is_xml() && kind() != NodeKind::element)) return nodes;
  if (!holds_children(kind())) reject_value("a list");
  for (const TreeItem* child = item_->first; child != nullptr; child = child->next) {
    if (kind() != NodeKind::element || child->kind == kind())
      nodes.emplace_back(*document_, *child);
  }
  return nodes;
}

std::vector<Node> Node::each(std::string_view member, std::string_view tag) const {
  if (!is_xml()) return (*this)[member].items();
  std::vector<Node> nodes = items();
  std::erase_if(nodes, [tag](const Node& node) { return node.name() != tag; });
  return nodes;
}

std::string_view Node::text(std::string_view fallback) const {
  if (kind() == NodeKind::object || kind() == NodeKind::array) reject_value("a single value");
  return *this && !item_->text.empty() ? item_->text : fallback;
}

double Node::number(double fallback) const {
  if (text().empty()) return fallback;
  const auto value = parse_number(text());
  if (!value) reject_value("a number");
  return *value;
}

std::int64_t Node::whole(std::int64_t low, std::int64_t high, std::int64_t fallback) const {
  if (text().empty()) return fallback;
  const double value = parse_number(text()).value_or(0.5);
  if (value != std::floor(value)) reject_value("a whole number");
  if (value < static_cast<double>(low) || value > static_cast<double>(high)) {
    reject_value(fmt::format("from {} to {}", low, high));
  }
  return static_cast<std::int64_t>(value);
}

int Node::integer(int fallback) const {
  return static_cast<int>(whole(-(1 << 29), 1 << 29, fallback));
}

int Node::count(int fallback) const { return static_cast<int>(whole(0, 1 << 29, fallback)); }

Coord Node::pixels(Coord fallback) const {
  const double value = number(fallback.pixels());
  if (std::abs(value) > 0x1p30) reject_value("within 2^30 pixels");
  return value;
}

bool Node::flag(bool fallback) const {
  if (kind() == NodeKind::element) return true;
  if (text().empty()) return fallback;
  const auto value = parse_bool(text());
  if (!value) reject_value("true or false");
  return *value;
}

std::optional<Color> Node::color() const {
  const auto value = parse_color(text());
  if (!value && !text().empty()) reject_value("a colour such as #RRGGBB or #AARRGGBB");
  return value;
}

std::string Node::path() const { return path_beside(file(), text()); }

std::string Node::describe(std::string_view cause) const {
  std::string route = route_to(*item_);
  if (is_xml() && (item_->parent == nullptr ||
                   (item_->parent->parent == nullptr && item_->kind != NodeKind::element))) {
    route = fmt::format("{}{}{}", document_->items_.front().name, route.empty() ? "" : ".", route);
  }
  if (!absent_.empty()) route.append(route.empty() ? "" : ".").append(absent_);
  route += owners_of(item_);
  return printable(fmt::format("{}:{}: {}{}{}", file(), document_->line_at(item_->offset), route,
                               route.empty() ? "" : ": ", cause));
}

void Node::reject(std::string_view cause, ErrorCode code) const {
  throw Error(code, describe(cause));
}

void Node::reject_value(std::string_view wanted) const {
  const bool plain = !holds_children(kind());
  reject(fmt::format("{} is not {}", plain ? quote(text()) : "this", wanted));
}

}  // namespace calque::detail

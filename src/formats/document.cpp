#include "formats/document.hpp"

#include <fmt/core.h>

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

std::string_view SourceFile::text() const {
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return all.substr(all.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

Document::Document(std::vector<std::uint8_t> bytes, std::string path, Limits limits)
    : limits_(limits) {
  const auto file = std::make_shared<SourceFile>(SourceFile{std::move(path), std::move(bytes)});
  source_ = file;
  const std::string name = printable(file->path);
  // Past byte order marks, the zeros of wide characters and spaces.
  const auto start =
      std::ranges::find_if(file->bytes, [](auto byte) { return byte > ' ' && byte < 0x80; });
  if (start == file->bytes.end()) fail(ErrorCode::bad_file, "{}: the file is empty", name);
  if (*start == '<') {
    parse_xml();
  } else if (*start == '{') {
    parse_json(file->bytes);
  } else if (file->text().starts_with("version https://git-lfs")) {
    fail(ErrorCode::bad_file, "{}: this is a Git LFS pointer, not the file: run `git lfs pull`",
         name);
  } else {
    fail(ErrorCode::bad_file, "{}:1: the file is neither XML nor a JSON object", name);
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

void Document::require_objects(std::uint64_t count, std::size_t offset) const {
  if (count <= limits_.objects) return;
  reject(offset, fmt::format("{} objects are over the limit of {} items", count, limits_.objects),
         ErrorCode::limit);
}

std::size_t Document::line_at(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) -
                                  line_ends_.begin()) +
         1;
}

void Document::reject(std::size_t offset, std::string_view cause, ErrorCode code) const {
  fail(code, "{}:{}: {}", printable(source_->path), line_at(offset), cause);
}

bool Node::is_xml() const { return document_->items_.front().kind == NodeKind::element; }

const std::string& Node::file() const { return source()->path; }

const std::shared_ptr<const SourceFile>& Node::source() const { return document_->source_; }

std::string_view Node::spelling() const {
  return source()->text().substr(item_->offset, item_->end - item_->offset);
}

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
  route = std::string(trim(route + owners_of(item_)));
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

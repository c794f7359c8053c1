#include <fmt/format.h>

#include "core/parse.hpp"
#include "formats/tree.hpp"

namespace calque::detail {

namespace {

constexpr std::string_view spaces = " \t\r\n";

bool is_allowed_in_xml(char32_t code) {
  return code >= ' ' ? code != 0xFFFE && code != 0xFFFF
                     : code == '\t' || code == '\n' || code == '\r';
}

std::string quoted_for_json(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      quoted += fmt::format("\\u{:04x}", int{c});
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

/// Replaces what the file's syntax cannot hold, and gives all lines the same end.
Tree::Printed finished(std::string_view text, bool xml, bool crlf) {
  Tree::Printed printed;
  printed.text.reserve(text.size());
  for (char previous = 0; !text.empty(); previous = printed.text.back()) {
    const std::string_view rest = text;
    const std::optional<char32_t> code = take_character(text);
    if (crlf && code == U'\n' && previous != '\r') printed.text += '\r';
    const bool allowed = code && (!xml || is_allowed_in_xml(*code));
    printed.text += allowed ? rest.substr(0, rest.size() - text.size()) : "\xEF\xBF\xBD";
    printed.replaced_characters |= !allowed;
  }
  return printed;
}

}  // namespace

std::string escaped_for_xml(std::string_view text, bool in_attribute) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c == '<' || c == '>') {
      escaped += c == '<' ? "&lt;" : "&gt;";
    } else if (c == '"' && in_attribute) {
      escaped += "&quot;";
    } else if (c == '\r' || (in_attribute && (c == '\n' || c == '\t'))) {
      escaped += fmt::format("&#{};", int{c});
    } else {
      escaped += c;
    }
  }
  return escaped;
}

/// Prints what was read as the file had it, and lays out what is new to match.
class TreePrinter {
 public:
  explicit TreePrinter(std::string_view original)
      : original_(original), step_(original.find("\n\t") != std::string_view::npos ? "\t" : " ") {}

  Tree::Printed print(const Tree& root) {
    if (root.is_element()) {
      out_ += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
      out_ += root.before_.value_or("");
      print_element(root, "\n");
      out_ += '\n' + root.after_;
    } else {
      print_value(root, "\n");
      out_ += root.source_ ? original_.substr(original_.find_last_not_of(spaces) + 1) : "\n";
    }
    return finished(out_, root.is_element(), original_.find("\r\n") != std::string_view::npos);
  }

 private:
  /// A line break and the indentation of the line that `before` leads to.
  static std::string margin_after(std::string_view before, const std::string& usual) {
    const std::size_t line = before.rfind('\n');
    if (line == std::string_view::npos) return usual;
    return std::string(before.substr(line, before.find_first_not_of(spaces, line) - line));
  }

  void print_element(const Tree& element, const std::string& margin) {
    out_ += '<' + element.name_;
    bool holds_elements = false;
    for (const Tree& child : element.children_) {
      holds_elements |= child.is_element();
      if (child.is_element()) continue;
      const bool flag = child.kind_ == NodeKind::boolean;
      const std::string value = !flag ? child.text_ : child.text_ == "true" ? "1" : "0";
      out_ += fmt::format(" {}=\"{}\"", child.name_, escaped_for_xml(value, true));
    }
    if (!holds_elements && !element.before_end_ && element.text_.empty()) {
      out_ += "/>";
      return;
    }
    out_ += '>';
    std::string inner = margin + step_;
    for (const Tree& child : element.children_) {
      if (!child.is_element()) continue;
      if (child.before_) inner = margin_after(*child.before_, inner);
      out_ += child.before_.value_or(inner);
      print_element(child, inner);
    }
    if (element.before_end_) {
      out_ += *element.before_end_;
    } else {
      out_ += holds_elements ? margin : escaped_for_xml(element.text_, false);
    }
    out_ += "</" + element.name_ + '>';
  }

  void print_value(const Tree& value, const std::string& margin) {
    const bool container = value.kind_ == NodeKind::object || value.kind_ == NodeKind::array;
    if (value.source_ && (value.folded_ || !container)) {
      out_ += value.source_->spelling();
    } else if (container) {
      print_children(value, margin);
    } else if (value.kind_ == NodeKind::csv) {
      print_packed(value.text_, margin);
    } else if (value.kind_ == NodeKind::string) {
      out_ += quoted_for_json(value.text_);
    } else {
      out_ += value ? value.text_ : "null";
    }
  }

  void print_packed(std::string_view text, const std::string& margin) {
    const bool lines = text.find('\n') != std::string_view::npos;
    const std::string inner = margin + step_;
    out_ += lines ? '[' + inner : "[";
    for (const char c : text) out_ += c == '\n' ? inner : std::string_view(&c, 1);
    out_ += lines ? margin + ']' : "]";
  }

  void print_children(const Tree& parent, const std::string& margin) {
    const bool object = parent.kind_ == NodeKind::object;
    if (parent.children_.empty() && parent.source_ && parent.source_->items().empty()) {
      out_ += parent.source_->spelling();
      return;
    }
    const bool one_line = parent.before_end_ && parent.source_
                              ? parent.source_->spelling().find('\n') == std::string_view::npos
                              : parent.children_.size() <= 8 &&
                                    std::ranges::all_of(parent.children_, &Tree::is_scalar);
    std::string inner = margin + step_;
    out_ += object ? '{' : '[';
    for (const Tree& child : parent.children_) {
      if (&child != parent.children_.data()) out_ += ',';
      if (child.before_) {
        inner = margin_after(*child.before_, inner);
        out_ += *child.before_;
      } else {
        out_ += !one_line ? inner : object ? " " : "";
        if (object) out_ += quoted_for_json(child.name_) + ": ";
      }
      print_value(child, inner);
    }
    if (!parent.children_.empty()) {
      out_ += parent.before_end_.value_or(!one_line ? margin : object ? " " : "");
    }
    out_ += object ? '}' : ']';
  }

  std::string_view original_;
  std::string step_;
  std::string out_;
};

Tree::Printed Tree::print(std::string_view original) const {
  return TreePrinter(original).print(*this);
}

}  // namespace calque::detail

// Bindings as text, which docs/input.md describes.
#include <fmt/format.h>

#include <limits>

#include "core/fail.hpp"
#include "loop/input_data.hpp"
#include "loop/words.hpp"

namespace calque {

using namespace detail;

namespace {

/// The action with no name needs a word too.
constexpr std::string_view empty_name = "%";
constexpr double longest_gap = std::numeric_limits<double>::max();

std::string spell_controls(const std::vector<Control>& controls) {
  std::string words;
  for (const Control control : controls) words += ' ' + control.to_text();
  return words;
}

std::vector<Control> parse_controls(Words& words) {
  std::vector<Control> controls;
  while (!words.empty()) {
    const std::string_view word = words.next("");
    const std::optional<Control> control = Control::from_text(word);
    if (!control)
      Words::reject(word, "a key or button, such as key.space, mouse.left or pad.south");
    controls.push_back(*control);
  }
  return controls;
}

void parse_binding(Words words, Actions& actions) {
  if (words.empty()) return;
  const std::string_view name = words.next("");
  Action& action = actions[name == empty_name ? "" : percent_decoded(name)];
  const std::string_view kind = words.next("\"=\"");
  if (kind == "=") {
    action.bind(parse_controls(words));
  } else if (kind == "sequence") {
    const double gap = words.number("the longest gap in seconds", 0, longest_gap);
    action.bind(Sequence(parse_controls(words), gap));
  } else {
    Words::reject(kind, R"("=" or "sequence")");
  }
}

}  // namespace

std::string Input::bindings_text() const {
  std::string text;
  for (const auto& [name, action] : data_->actions) {
    const std::string word = name.empty() ? std::string(empty_name) : percent_encoded(name);
    text += fmt::format("{} ={}\n", word, spell_controls(action.controls()));
    for (const Sequence& sequence : action.sequences()) {
      text +=
          fmt::format("{} sequence {}{}\n", word, std::min(sequence.max_gap_seconds(), longest_gap),
                      spell_controls(sequence.controls()));
    }
  }
  return text;
}

void Input::set_bindings_text(std::string_view text) {
  Actions named;
  text = without_byte_order_mark(text);
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    try {
      parse_binding(Words(text.substr(0, text.find('\n'))), named);
    } catch (const Error& error) {
      fail(ErrorCode::bad_file, "line {} of the bindings: {}", line, error.what());
    }
    text.remove_prefix(end + 1);
  }
  for (auto& [name, action] : named) data_->actions[name] = std::move(action);
}

}  // namespace calque

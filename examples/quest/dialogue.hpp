#pragma once

#include <calque/text.hpp>
#include <deque>
#include <sstream>
#include <string>

namespace quest {

/// What someone is saying: pages that are typed out one by one.
class Dialogue {
 public:
  static constexpr int width = 288;

  Dialogue() = default;
  /// Each line of the speech is a page.
  Dialogue(std::string speaker, const std::string& speech) : speaker_(std::move(speaker)) {
    std::istringstream lines(speech);
    for (std::string line; std::getline(lines, line);) {
      pages_.emplace_back(line, calque::TextOptions{.color = {248, 238, 211}, .wrap_width = width});
    }
  }

  bool open() const { return !pages_.empty(); }
  const std::string& speaker() const { return speaker_; }
  bool page_complete() const { return letters_ >= pages_.front().length(); }
  calque::Text page() const { return pages_.front().first(static_cast<int>(letters_)); }

  /// Hurrying completes the page, or else turns it.
  void update(bool hurry, double dt) {
    if (hurry && page_complete()) {
      pages_.pop_front();
      letters_ = 0;
    } else {
      letters_ = hurry ? pages_.front().length() : letters_ + 50 * dt;
    }
  }

 private:
  std::string speaker_;
  std::deque<calque::Text> pages_;
  double letters_ = 0;
};

}  // namespace quest

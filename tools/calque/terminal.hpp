#pragma once

#include <string>
#include <string_view>

namespace calque::command {

/// To standard output, with controls spelt out unless it is verbatim. These three throw if it is
/// closed or full.
void print_line(std::string_view text);
void print_verbatim(std::string_view text);
void flush_output();

/// One line to standard error.
void complain(std::string_view message);
void warn(std::string_view message);

/// A percentage on standard error, if that is a terminal. It is wiped at the end.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double done);

 private:
  bool wanted_;
  int percent_ = -1;
};

}  // namespace calque::command

#include "loop/recorder.hpp"

#include <cerrno>
#include <system_error>

#include "core/fail.hpp"

namespace calque::detail {

namespace {

constexpr std::size_t max_recording_bytes = std::size_t{256} << 20;

[[noreturn]] void fail_on_recording(const std::string& path) {
  fail(ErrorCode::io, "cannot write the recording {}: {}", path,
       std::generic_category().message(errno));
}

}  // namespace

Recorder::Recorder(std::string path)
    : path_(std::move(path)), file_(open_for_writing(as_path(path_))) {
  if (!file_) fail_on_recording(path_);
  write(recording_header);
}

void Recorder::add_step(const StepInput& step) {
  if (window_ != step.window) write(window_line(step.window));
  window_ = step.window;
  write(step_line(step.elapsed));
}

void Recorder::add_events(std::int64_t update, const std::vector<Event>& events) {
  for (const Event& event : events) write(event_line(update, event));
}

void Recorder::add_answer(const std::string& question, std::int64_t asking,
                          const std::string& answer) {
  const auto [last, is_first] = last_answers_.try_emplace(question);
  if (is_first || last->second != answer) write(answer_line(question, asking, answer));
  last->second = answer;
}

void Recorder::write(std::string_view lines) {
  if (std::fwrite(lines.data(), 1, lines.size(), file_.get()) != lines.size() ||
      std::fflush(file_.get()) != 0) {
    fail_on_recording(path_);
  }
}

Replay Replay::load(const std::string& path) {
  const std::vector<std::uint8_t> bytes = read_file(as_path(path), max_recording_bytes);
  return Replay(parse_recording({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, path));
}

std::optional<Size> Replay::first_window() const {
  for (const auto& [step, window] : recording_.resizes) {
    if (window.width > 0 && window.height > 0) return window;
  }
  return std::nullopt;
}

StepInput Replay::next_step(const StepInput& live) {
  const auto& resizes = recording_.resizes;
  for (; next_resize_ < resizes.size() && resizes[next_resize_].step <= step_; ++next_resize_) {
    window_ = resizes[next_resize_].window;
  }
  ++step_;
  StepInput step{live.elapsed, window_.value_or(live.window)};
  if (next_steps_ < recording_.steps.size()) {
    Recording::Steps& steps = recording_.steps[next_steps_];
    step.elapsed = steps.elapsed;
    if (--steps.count == 0) ++next_steps_;
  }
  return step;
}

std::vector<Event> Replay::events_for(std::int64_t update) {
  const auto& timed = recording_.events;
  std::vector<Event> events;
  for (; next_event_ < timed.size() && timed[next_event_].update <= update; ++next_event_) {
    events.push_back(timed[next_event_].event);
  }
  return events;
}

std::optional<std::string> Replay::answer(const std::string& question, std::int64_t asking) const {
  const auto answers = recording_.answers.find(question);
  if (answers == recording_.answers.end()) return std::nullopt;
  const auto later = answers->second.upper_bound(asking);
  if (later == answers->second.begin()) return std::nullopt;
  return std::prev(later)->second;
}

bool Replay::finished() const {
  return step_ > 0 && next_steps_ == recording_.steps.size() &&
         next_event_ == recording_.events.size();
}

}  // namespace calque::detail

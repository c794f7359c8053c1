#pragma once

#include <deque>
#include <vector>

#include "loop/input_state.hpp"

namespace calque::detail {

/// Watches for controls that are pressed one after another.
class Sequence {
 public:
  Sequence(const std::vector<Control>& controls, double max_gap_seconds);

  /// Whether this press completes it. The presses that it took do not count again.
  bool completed_by(Slot press, double time);

  const std::vector<Control>& controls() const { return controls_; }
  double max_gap_seconds() const { return max_gap_; }

 private:
  std::vector<Control> controls_;
  std::vector<SlotRange> steps_;
  double max_gap_;
  std::deque<Slot> recent_;
  double last_time_ = 0;
};

/// What one name is bound to.
class Action {
 public:
  void bind(const std::vector<Control>& controls);
  void bind(Sequence sequence) { sequences_.push_back(std::move(sequence)); }

  const std::vector<Control>& controls() const { return controls_; }
  const std::vector<Sequence>& sequences() const { return sequences_; }

  /// Follows an update's presses, which came at `time` seconds.
  void update(const InputState& input, double time);

  bool held(const InputState& input) const;
  bool pressed(const InputState& input) const;
  bool released(const InputState& input) const;
  double value(const InputState& input) const;

 private:
  bool any(const InputState& input, bool ButtonState::* flag) const;

  std::vector<Control> controls_;
  std::vector<Slot> slots_;  ///< All that those stand for.
  std::vector<Sequence> sequences_;
  bool completed_ = false;  ///< One of the sequences, in this update.
};

}  // namespace calque::detail

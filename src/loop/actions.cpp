#include "loop/actions.hpp"

#include <algorithm>

#include "core/fail.hpp"

namespace calque::detail {

Sequence::Sequence(const std::vector<Control>& controls, double max_gap_seconds)
    : controls_(controls), max_gap_(max_gap_seconds) {
  if (controls.empty()) fail(ErrorCode::invalid_argument, "a sequence has no controls");
  if (!(max_gap_seconds > 0)) {
    fail(ErrorCode::invalid_argument, "a sequence's longest gap, {} s, is not above 0",
         max_gap_seconds);
  }
  for (const Control control : controls) steps_.push_back(slots_of(control));
}

bool Sequence::completed_by(Slot press, double time) {
  if (time - last_time_ > max_gap_) recent_.clear();
  last_time_ = time;
  if (recent_.size() == steps_.size()) recent_.pop_front();
  recent_.push_back(press);

  const bool complete = std::ranges::equal(steps_, recent_, &SlotRange::holds);
  if (complete) recent_.clear();
  return complete;
}

void Action::bind(const std::vector<Control>& controls) {
  for (const Control control : controls) {
    const SlotRange slots = slots_of(control);
    if (std::find(controls_.begin(), controls_.end(), control) == controls_.end()) {
      controls_.push_back(control);
    }
    for (Slot i = 0; i < slots.count; ++i) {
      if (std::ranges::find(slots_, slots[i]) == slots_.end()) slots_.push_back(slots[i]);
    }
  }
}

void Action::update(const InputState& input, double time) {
  completed_ = false;
  for (Sequence& sequence : sequences_) {
    for (const Slot press : input.presses()) completed_ |= sequence.completed_by(press, time);
  }
}

bool Action::held(const InputState& input) const {
  return pressed(input) || any(input, &ButtonState::down);
}

bool Action::pressed(const InputState& input) const {
  return completed_ || any(input, &ButtonState::pressed);
}

bool Action::released(const InputState& input) const {
  return (completed_ || any(input, &ButtonState::released)) && !any(input, &ButtonState::down);
}

double Action::value(const InputState& input) const {
  double furthest = completed_ ? 1 : 0;
  for (const Slot slot : slots_) furthest = std::max(furthest, input.value(slot));
  return furthest;
}

bool Action::any(const InputState& input, bool ButtonState::* flag) const {
  return std::ranges::any_of(slots_, [&](Slot slot) { return input.button(slot).*flag; });
}

}  // namespace calque::detail

#pragma once

#include <calque/detail/shared.hpp>

namespace calque::detail {

struct EffectData;

/// A change to a picture's own pixels, such as an outline or a blur. <calque/effects.hpp> makes
/// them, and names this type `calque::Effect`. The default changes nothing. Copies are cheap.
class Effect {
 public:
  /// This effect, and then `next` on its result.
  Effect then(const Effect& next) const;
  constexpr explicit operator bool() const { return static_cast<bool>(data_); }
  bool operator==(const Effect& other) const;

 private:
  friend struct Access;
  Shared<EffectData> data_;
};

}  // namespace calque::detail

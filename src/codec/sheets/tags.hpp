#pragma once

#include <calque/animation.hpp>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace calque::detail::sheets {

/// A named range of frames, and how it plays.
struct Tag {
  std::string name;
  int first = 0;
  int last = 0;
  bool reverse = false;
  bool ping_pong = false;
  int passes = 0;  ///< How often it runs through its frames, in either direction. 0 is for ever.
};

/// Returns an animation for each tag, or one of all frames, named "", if there are no tags. Every
/// tag lies within `frames`.
std::map<std::string, Animation> animations_for(std::span<const Tag> tags,
                                                std::span<const Pose> frames,
                                                std::string_view file);

}  // namespace calque::detail::sheets

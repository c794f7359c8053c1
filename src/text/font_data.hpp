#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "text/face.hpp"

namespace calque::detail {

class SystemFonts;

/// Fonts are shared between threads, but faces and their caches change as they are used: whoever
/// lays text out holds this meanwhile.
std::mutex& faces_mutex();

struct FontData : Counted {
  std::vector<std::shared_ptr<Face>> faces;  ///< The font's own, then its fallbacks.
  std::shared_ptr<SystemFonts> system;       ///< The last resort. May be null.

  const FaceMetrics& metrics() const { return faces.front()->metrics(); }
  /// The face for a character with the marks that follow it.
  Face& face_for(std::u32string_view cluster) const;
};

const FontData& data_of(const Font& font);

}  // namespace calque::detail

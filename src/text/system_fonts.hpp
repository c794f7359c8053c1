#pragma once

#include <fontconfig/fontconfig.h>

#include <optional>

#include "text/face.hpp"

namespace calque::detail {

/// The machine's fonts, the closest to a family first. Nothing is read until a face is asked for.
class SystemFonts {
 public:
  SystemFonts(std::string family, const FontOptions& options);

  /// The closest one that opens and has this character (any, without one). Null if there is none.
  std::shared_ptr<Face> closest(std::optional<char32_t> character = {});

 private:
  void sort();
  std::shared_ptr<Face> face_at(int rank);

  std::string family_;
  FontOptions options_;
  Owned<FcFontSet, FcFontSetDestroy> sorted_;
  std::map<int, std::shared_ptr<Face>> opened_;  ///< By rank; null where opening failed.
};

}  // namespace calque::detail

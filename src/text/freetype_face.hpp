#pragma once

#include <memory>
#include <string>

#include "text/face.hpp"

// Only `load_font` and the system's fonts lead here. A statically linked game that uses neither
// contains no FreeType and no HarfBuzz.
namespace calque::detail {

/// Owns an object of a C library.
template <class Object, auto release>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(release), release>>;

/// Where a face is read from: `bytes` if there are any, and otherwise the file `name`.
struct FaceSource {
  std::string name = {};  ///< Also names the face in messages.
  std::shared_ptr<const std::vector<std::uint8_t>> bytes = {};
  int index = 0;  ///< In a file of several faces.
};

class FreeTypeFace : public Face {
 public:
  /// Throws `bad_file` for what is not a font.
  static std::shared_ptr<FreeTypeFace> open(FaceSource source, const FontOptions& options);

  /// Whether its only colour glyphs are SVG documents, which Calque does not draw.
  virtual bool colors_are_svg() const = 0;
};

}  // namespace calque::detail

#pragma once

#include <memory>
#include <string>

#include "text/face.hpp"

namespace calque::detail {

/// The machine's fonts, the closest to a family first. Nothing is read until a face is asked for,
/// and a face then stays open for as long as this lives.
class SystemFonts {
 public:
  virtual ~SystemFonts() = default;

  /// Null if the machine has no font that opens.
  virtual std::shared_ptr<Face> closest() = 0;
  /// The closest that covers a cluster, or null. Only fonts that have `character` are opened, and
  /// with `colored` only colour fonts.
  virtual Face* covering(std::u32string_view cluster, char32_t character, bool colored) = 0;
};

/// False in a build without fontconfig, where `system_fonts` returns null.
bool can_find_system_fonts();
std::shared_ptr<SystemFonts> system_fonts(std::string_view family, const FontOptions& options);

}  // namespace calque::detail

#pragma once

#include "gui/sdl2/sdl.hpp"

namespace calque::detail {

/// The mouse's picture, and whether it shows and is captured.
class SdlCursor {
 public:
  SdlCursor() = default;
  SdlCursor(const SdlCursor&) = delete;
  SdlCursor& operator=(const SdlCursor&) = delete;
  ~SdlCursor();

  void grant(const WindowWishes& wishes);

 private:
  void set_picture(const CursorPicture& picture);

  CursorPicture picture_;
  SdlOwner<SDL_Cursor> cursor_;
};

}  // namespace calque::detail

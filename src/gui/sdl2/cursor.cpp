#include "gui/sdl2/cursor.hpp"

namespace calque::detail {

// SDL may outlive the Gui, and would hand these settings to the next one.
SdlCursor::~SdlCursor() {
  SDL_SetRelativeMouseMode(SDL_FALSE);
  SDL_ShowCursor(SDL_ENABLE);
}

void SdlCursor::grant(const WindowWishes& wishes) {
  if (wishes.cursor) set_picture(*wishes.cursor);
  if (wishes.cursor_visible) SDL_ShowCursor(*wishes.cursor_visible ? SDL_ENABLE : SDL_DISABLE);
  if (wishes.mouse_captured)
    SDL_SetRelativeMouseMode(*wishes.mouse_captured ? SDL_TRUE : SDL_FALSE);
}

void SdlCursor::set_picture(const CursorPicture& picture) {
  if (picture == picture_) return;
  picture_ = picture;
  SdlOwner<SDL_Cursor> cursor;
  if (!picture.image.empty()) {
    cursor.reset(SDL_CreateColorCursor(surface_of(picture.image).get(), picture.hot_spot.x.floor(),
                                       picture.hot_spot.y.floor()));
  }
  SDL_SetCursor(cursor ? cursor.get() : SDL_GetDefaultCursor());
  cursor_ = std::move(cursor);
}

}  // namespace calque::detail

calque_room(text
  USES core
  PACKAGES fmt freetype2 harfbuzz fontconfig fribidi libunibreak
  SOURCES
    bitmap.cpp
    draw_text.cpp
    face.cpp
    font.cpp
    lines.cpp
    paragraph.cpp
    pixel_font.cpp
    stats_overlay.cpp
    system_fonts.cpp
    text.cpp)

calque_room(text
  USES codec core plan platform
  PACKAGES fmt freetype2 harfbuzz libunibreak pugixml
  OPTIONAL fontconfig
  SOURCES
    bidi.cpp
    bitmap.cpp
    bitmap_face.cpp
    bmfont.cpp
    bmfont_file.cpp
    character_boxes.cpp
    color_glyph.cpp
    colr_table.cpp
    draw_text.cpp
    face.cpp
    font.cpp
    freetype_face.cpp
    glyph_cache.cpp
    gradient.cpp
    grid_font.cpp
    ink.cpp
    line_breaks.cpp
    load_font.cpp
    paragraph.cpp
    pixel_font.cpp
    stats_overlay.cpp
    styled_text.cpp
    system_fonts.cpp
    text.cpp
    text_layout.cpp
    unicode.cpp)

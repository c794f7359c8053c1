fetch(freetype2)
library(freetype2 PACKAGE Freetype Freetype::Freetype USES libpng zlib
  SOURCES
    src/base/ftbase.c src/base/ftbbox.c src/base/ftbdf.c src/base/ftbitmap.c src/base/ftdebug.c
    src/base/ftglyph.c src/base/ftinit.c src/base/ftmm.c src/base/ftstroke.c src/base/ftsynth.c
    src/base/ftsystem.c src/autofit/autofit.c src/bdf/bdf.c src/cff/cff.c src/gzip/ftgzip.c
    src/lzw/ftlzw.c src/pcf/pcf.c src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c
    src/raster/raster.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
    src/winfonts/winfnt.c
  INCLUDES include "${CMAKE_CURRENT_LIST_DIR}"
  HEADERS include/*
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_USE_PNG FT_CONFIG_OPTION_SYSTEM_ZLIB
          "FT_CONFIG_MODULES_H=\"freetype_modules.h\"")
notice(freetype2 "FreeType" FILES docs/FTL.TXT src/bdf/README src/pcf/README
  CREDIT "Portions of this software are copyright (c) 2022 The FreeType Project (www.freetype.org). All rights reserved.")

# Calque asks HarfBuzz only to shape, and FreeType gives it the glyphs. What is left out here changes
# no glyph and no position.
fetch(harfbuzz)
library(harfbuzz PACKAGE harfbuzz harfbuzz::harfbuzz USES freetype2
  SOURCES src/harfbuzz.cc HEADERS src/hb*.h
  DEFINES HAVE_FREETYPE HAVE_FT_GET_VAR_BLEND_COORDINATES HAVE_FT_DONE_MM_VAR HAVE_FT_GET_TRANSFORM
          HB_NO_BITMAP HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_CFF
          HB_NO_COLOR HB_NO_DRAW HB_NO_FACE_COLLECT_UNICODES HB_NO_GETENV HB_NO_MATH HB_NO_META
          HB_NO_MMAP HB_NO_NAME HB_NO_OPEN HB_NO_OT_FONT HB_NO_SETLOCALE HB_NO_STYLE
          HB_NO_SUBSET_LAYOUT $<$<BOOL:${EMSCRIPTEN}>:HB_NO_MT>)
target_compile_options(harfbuzz PRIVATE -fno-rtti $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-exceptions>)
notice(harfbuzz "HarfBuzz" FILES COPYING)

fetch(libunibreak)
library(libunibreak PACKAGE libunibreak libunibreak::libunibreak HEADERS src/*.h
  SOURCES src/*break.c src/*def.c src/linebreakdata.c src/unibreakbase.c)
notice(libunibreak "libunibreak" FILES LICENCE)

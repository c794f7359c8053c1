# The libraries behind the switches of ../Switches.cmake.
if(CALQUE_FONTCONFIG)
  message(FATAL_ERROR " calque: a shipped game cannot have CALQUE_FONTCONFIG, so put its fonts "
                      "among its assets.")
endif()

if(CALQUE_JPEG)
  # Its build refuses to be part of another.
  include(ExternalProject)
  fetch(libjpeg)
  set(built "${PROJECT_BINARY_DIR}/libjpeg")
  ExternalProject_Add(libjpeg SOURCE_DIR "${source}" BINARY_DIR "${built}"
    CMAKE_ARGS --toolchain "${CMAKE_TOOLCHAIN_FILE}" -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
               -DWITH_TURBOJPEG=OFF
               # Its own probe for this gives nothing under Emscripten.
               -DHAVE_SIZE_T=ON -DSIZE_T=${CMAKE_SIZEOF_VOID_P}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static
    INSTALL_COMMAND "")
  install(FILES "${built}/libjpeg.a" DESTINATION lib)
  package(libjpeg PACKAGE JPEG JPEG::JPEG
          HEADERS jerror.h jmorecfg.h jpeglib.h "${built}/jconfig.h")
  notice(libjpeg "libjpeg-turbo" FILES LICENSE.md README.ijg
         CREDIT "This software is based in part on the work of the Independent JPEG Group.")
endif()

if(CALQUE_WEBP)
  fetch(libwebp)
  library(libwebp PACKAGE WebP WebP::webp WebP::webpdemux INCLUDES . HEADERS src/webp
    SOURCES sharpyuv/*.c src/dec/*.c src/demux/*.c src/dsp/*.c src/enc/*.c src/utils/*.c
            !src/dsp/*_mips* !src/dsp/*_msa.c)
  notice(libwebp "libwebp" FILES COPYING PATENTS)
endif()

if(CALQUE_ZSTD)
  fetch(libzstd)
  library(libzstd PACKAGE zstd zstd::libzstd_static HEADERS lib/zstd.h lib/zstd_errors.h
    SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0)
  notice(libzstd "Zstandard" FILES LICENSE)
endif()

if(CALQUE_PCRE2)
  fetch(libpcre2-8)
  set(built "${PROJECT_BINARY_DIR}/libpcre2-8")
  configure_file("${source}/src/config.h.generic" "${built}/config.h" COPYONLY)
  configure_file("${source}/src/pcre2_chartables.c.dist" "${built}/chartables.c" COPYONLY)
  file(READ "${source}/src/pcre2.h.generic" header)
  file(CONFIGURE OUTPUT "${built}/pcre2.h" CONTENT "#define PCRE2_STATIC\n@header@" @ONLY)
  library(libpcre2-8 PACKAGE PCRE2 PCRE2::8BIT INCLUDES "${built}" src HEADERS "${built}/pcre2.h"
    SOURCES "${built}/chartables.c" src/pcre2_*.c !src/pcre2_dftables.c !src/pcre2_fuzzsupport.c
            !src/pcre2_jit_m*.c !src/pcre2_jit_test.c !src/pcre2_printint.c !src/pcre2_ucptables.c
    DEFINES HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_PCRE2_8 SUPPORT_UNICODE)
  notice(libpcre2-8 "PCRE2" FILES LICENCE.md)
endif()

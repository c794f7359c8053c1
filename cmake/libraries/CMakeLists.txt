# Builds the libraries that Calque needs, as static ones, for one of ../toolchains.
#
# Most are a list of files here, and not a run of their own build system. Probing a cross-compiler
# would take longer than compiling them, and one build of all of them keeps every core busy.
cmake_minimum_required(VERSION 3.21)
project(calque_libraries LANGUAGES C CXX)
if(NOT CALQUE_PLATFORM)
  message(FATAL_ERROR " calque: configure this with --toolchain and a file of cmake/toolchains.")
endif()

option(BUILD_TESTING "Build GoogleTest too" OFF)
include(../Switches.cmake)
include(Fetch.cmake)
include(Library.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_INSTALL_MESSAGE NEVER)
add_compile_options(-w)

fetch(fmt)
library(fmt PACKAGE fmt fmt::fmt SOURCES src/format.cc INCLUDES include HEADERS include/fmt)
notice(fmt "fmt" FILES LICENSE.rst)

fetch(libhwy)
library(libhwy PACKAGE hwy hwy::hwy INCLUDES . HEADERS hwy
  SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)
notice(libhwy "Highway" FILES LICENSE)

fetch(zlib)
# Without the definition, it would disagree with its C++ callers on the width of an offset.
library(zlib FAST PACKAGE ZLIB ZLIB::ZLIB SOURCES *.c !gz*.c INCLUDES . HEADERS zlib.h zconf.h
  DEFINES $<$<BOOL:${EMSCRIPTEN}>:HAVE_UNISTD_H>)
notice(zlib "zlib" FILES LICENSE)

fetch(libdeflate)
library(libdeflate FAST PACKAGE libdeflate libdeflate::libdeflate_static
  SOURCES lib/*.c lib/*/*.c HEADERS libdeflate.h)
notice(libdeflate "libdeflate" FILES COPYING)

fetch(libpng)
configure_file("${source}/scripts/pnglibconf.h.prebuilt" libpng/pnglibconf.h COPYONLY)
library(libpng FAST PACKAGE PNG PNG::PNG USES zlib DEFINES PNG_ARM_NEON_OPT=0
  SOURCES png*.c !pngtest.c
  INCLUDES . "${PROJECT_BINARY_DIR}/libpng"
  HEADERS png.h pngconf.h "${PROJECT_BINARY_DIR}/libpng/pnglibconf.h")
notice(libpng "libpng" FILES LICENSE)

fetch(stb)
install(FILES "${source}/stb_image.h" DESTINATION include/stb)
notice(stb "stb_image" FILES LICENSE)

fetch(pugixml)
library(pugixml PACKAGE pugixml pugixml::pugixml SOURCES src/pugixml.cpp HEADERS src/*.hpp
  DEFINES PUGIXML_NO_XPATH)
notice(pugixml "pugixml" FILES LICENSE.md)

fetch(simdjson)
library(simdjson FAST PACKAGE simdjson simdjson::simdjson
  SOURCES singleheader/simdjson.cpp HEADERS singleheader/simdjson.h)
notice(simdjson "simdjson" FILES LICENSE)

fetch(imgui)
library(imgui PACKAGE imgui imgui::imgui SOURCES imgui*.cpp misc/cpp/imgui_stdlib.cpp INCLUDES .
  HEADERS im*.h misc/cpp/imgui_stdlib.h DEFINES IMGUI_DISABLE_WIN32_DEFAULT_IME_FUNCTIONS)
notice(imgui "Dear ImGui" FILES LICENSE.txt)

include(Text.cmake)
if(EMSCRIPTEN)
  # Only for its types and constants, which are the same everywhere. Emscripten has no copy.
  find_file(CALQUE_GLCOREARB GL/glcorearb.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  install(FILES "${CALQUE_GLCOREARB}" DESTINATION include/GL)
else()
  include(Sdl.cmake)
endif()
include(Optional.cmake)

if(BUILD_TESTING)
  fetch(gtest)
  library(gtest PACKAGE GTest GTest::gtest GTest::gtest_main GTest::gmock
    SOURCES googletest/src/gtest-all.cc googletest/src/gtest_main.cc googlemock/src/gmock-all.cc
    INCLUDES googletest googletest/include googlemock googlemock/include
    HEADERS googletest/include/gtest googlemock/include/gmock)
  target_compile_options(gtest PRIVATE -O0)
endif()

# The compiler's own libraries, which every game holds. GCC's ask for no notice.
if(EMSCRIPTEN)
  set(source "${EMSCRIPTEN_ROOT_PATH}")
  notice(runtime "Emscripten, musl and libc++"
         FILES LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT)
elseif(WIN32)
  set(CALQUE_MINGW_LICENCE /usr/share/doc/mingw-w64-common/copyright
      CACHE FILEPATH "The licences of MinGW-w64's runtime and winpthreads")
  if(NOT EXISTS "${CALQUE_MINGW_LICENCE}")
    message(FATAL_ERROR " calque: a game must carry MinGW-w64's licence, so pass "
                        "-DCALQUE_MINGW_LICENCE=FILE with the place of its COPYING file.")
  endif()
  notice(runtime "The MinGW-w64 runtime and winpthreads" FILES "${CALQUE_MINGW_LICENCE}")
endif()

# Programs for 64-bit Windows that need no DLL of their own, built with MinGW-w64.
set(CALQUE_PLATFORM windows)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

# Of Debian's two builds, only the one named -posix has std::thread.
set(mingw x86_64-w64-mingw32)
find_program(CMAKE_C_COMPILER NAMES ${mingw}-gcc-posix ${mingw}-gcc)
find_program(CMAKE_CXX_COMPILER NAMES ${mingw}-g++-posix ${mingw}-g++)
find_program(CMAKE_RC_COMPILER NAMES ${mingw}-windres)
if(NOT CMAKE_CXX_COMPILER)
  message(FATAL_ERROR " calque: a Windows build needs MinGW-w64's ${mingw}-g++ on the PATH.")
endif()

list(APPEND CMAKE_FIND_ROOT_PATH "${CALQUE_PREFIX}" /usr/${mingw})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${CALQUE_PREFIX}/lib/pkgconfig")

# This g++ stores AVX values with aligned moves, on a stack that it cannot align that far (GCC bug
# 54412). The assembler makes every such move an unaligned one.
set(CMAKE_C_FLAGS_INIT "-Wa,-muse-unaligned-vector-move")
# A unity build has more sections than a plain object file can count.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -Wa,-mbig-obj")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--gc-sections")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT "-s")

find_program(CALQUE_WINE wine)
if(CALQUE_WINE)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${CALQUE_WINE}")
endif()

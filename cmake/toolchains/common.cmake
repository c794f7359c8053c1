# What the three toolchains share. Each sets CALQUE_PLATFORM before it includes this.

# Downloads are kept outside the checkout, so that another clone finds them.
if(DEFINED ENV{CALQUE_CACHE})
  set(CALQUE_CACHE "$ENV{CALQUE_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(CALQUE_CACHE "$ENV{XDG_CACHE_HOME}/calque")
else()
  set(CALQUE_CACHE "$ENV{HOME}/.cache/calque")
endif()

# The libraries and Calque are installed here, and the game finds them here.
get_filename_component(calque_default_prefix
  "${CMAKE_CURRENT_LIST_DIR}/../../build/${CALQUE_PLATFORM}/prefix" ABSOLUTE)
set(CALQUE_PREFIX "${calque_default_prefix}" CACHE PATH "Calque and its libraries, for this platform")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CALQUE_PREFIX)
set(CMAKE_INSTALL_PREFIX "${CALQUE_PREFIX}" CACHE PATH "Where to install")
list(PREPEND CMAKE_PREFIX_PATH "${CALQUE_PREFIX}")
set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)

set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "C flags for Release")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "C++ flags for Release")

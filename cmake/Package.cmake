# `cpack` in the build folder makes a Debian package of the command, the libraries and the headers.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Calque project")
set(CPACK_PACKAGE_DESCRIPTION
    "Calque is a C++20 library that draws tile maps and sprites with SIMD or with
OpenGL, and loads Tiled and LDtk maps. This package has the library, its
headers, and the calque command, which renders, checks and views maps.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# These are looked for at run time, so no tool finds them.
set(recommended "")
if(CALQUE_OPENGL)
  list(APPEND recommended libegl1 libgl1-mesa-dri)
endif()
if(CALQUE_TEXT)
  list(APPEND recommended fonts-dejavu-core)
endif()
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

set(CPACK_CALQUE_LIBRARIES ${needed_packages})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageDepends.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageManuals.cmake)
include(CPack)

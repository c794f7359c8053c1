include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  set(calque_threads Threads::Threads)
endif()
set_property(GLOBAL PROPERTY CALQUE_NOTICES ${PROJECT_SOURCE_DIR}/LICENSE)

# A frame's time is spent in these. A shipped game has the others compiled for size, and the presets
# `dev` and `demo` have them compiled for a short build. The preset `asan` optimises only these.
set(calque_hot_rooms core plan cpu gl collision lighting)
if(CALQUE_PLATFORM)
  set(_calque_cold_flags -Os)
endif()

# calque::calque is every room together, but for those that are APART.
add_library(calque_calque INTERFACE)
add_library(calque::calque ALIAS calque_calque)
set_target_properties(calque_calque PROPERTIES EXPORT_NAME calque)

# Declares a folder of src/ as the library and package component calque::<room>.
#   APART     keeps it out of calque::calque and calque.pc, so a program asks for it by name
#   USES      other rooms
#   PACKAGES  pkg-config names of third-party libraries, which stay private; each is then the
#             target calque_lib::<name>
#   OPTIONAL  the same, for libraries that have a switch in Switches.cmake
# A file NOTICE in the folder is a licence that every shipped game carries.
function(calque_room room)
  cmake_parse_arguments(PARSE_ARGV 1 arg "APART" "" "SOURCES;USES;PACKAGES;OPTIONAL")
  list(APPEND arg_PACKAGES fmt)  # for the errors of core/fail.hpp, which every room throws
  list(REMOVE_DUPLICATES arg_PACKAGES)
  foreach(package IN LISTS arg_OPTIONAL)
    if(${calque_switch_of_${package}})
      list(APPEND arg_PACKAGES ${package})
    endif()
  endforeach()

  set(target calque_${room})
  add_library(${target} ${arg_SOURCES})
  add_library(calque::${room} ALIAS ${target})
  if(NOT arg_APART)
    target_link_libraries(calque_calque INTERFACE ${target})
    set_property(GLOBAL APPEND PROPERTY CALQUE_USUAL_ROOMS ${room})
  endif()
  set_property(GLOBAL APPEND PROPERTY CALQUE_ROOMS ${room})

  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${room}
    VERSION ${PROJECT_VERSION}  # all of it is in the soname, as no ABI is promised
    DEFINE_SYMBOL ""
    CALQUE_USES "${arg_USES}"
    CALQUE_PACKAGES "${arg_PACKAGES}")
  if(NOT CALQUE_PLATFORM)  # A shipped game is one program, with no shared library.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(room IN_LIST calque_hot_rooms)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${_calque_hot_flags}>)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${_calque_cold_flags}>)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/NOTICE)
    set_property(GLOBAL APPEND PROPERTY CALQUE_NOTICES ${CMAKE_CURRENT_SOURCE_DIR}/NOTICE)
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition> $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
  # A fused multiply-add rounds differently, and pixels must not depend on the processor.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
  if(arg_OPTIONAL)
    target_compile_definitions(${target} PRIVATE ${calque_switch_definitions})
  endif()
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)

  list(TRANSFORM arg_USES PREPEND calque_)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${calque_threads})
  foreach(package IN LISTS arg_PACKAGES)
    calque_find_library(${package})
    if(NOT TARGET calque_lib::${package})
      set(advice "docs/install.md says what to install, and what can be left out")
      if(calque_switch_of_${package})
        set(advice "Install it, or leave it out with -D${calque_switch_of_${package}}=OFF")
      endif()
      message(FATAL_ERROR "calque::${room} needs the library ${package}, which neither CMake nor "
                          "pkg-config can find. ${advice}.")
    endif()
    target_link_libraries(${target} PRIVATE calque_lib::${package})
    if(NOT TARGET PkgConfig::calque_${package})
      add_library(PkgConfig::calque_${package} ALIAS calque_lib::${package})
    endif()
  endforeach()
endfunction()

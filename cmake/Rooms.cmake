find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# calque::calque is every room together.
add_library(calque_calque INTERFACE)
add_library(calque::calque ALIAS calque_calque)
set_target_properties(calque_calque PROPERTIES EXPORT_NAME calque)

# Declares a folder of src/ as the library and package component calque::<room>.
#   USES      other rooms
#   PACKAGES  pkg-config names of third-party libraries, which stay private
#   OPTIONAL  the same, for libraries that have a switch in Switches.cmake
function(calque_room room)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PACKAGES;OPTIONAL")
  foreach(package IN LISTS arg_OPTIONAL)
    if(${calque_switch_of_${package}})
      list(APPEND arg_PACKAGES ${package})
    endif()
  endforeach()

  set(target calque_${room})
  add_library(${target} ${arg_SOURCES})
  add_library(calque::${room} ALIAS ${target})
  target_link_libraries(calque_calque INTERFACE ${target})
  set_property(GLOBAL APPEND PROPERTY CALQUE_ROOMS ${room})

  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${room}
    VERSION ${PROJECT_VERSION}  # all of it is in the soname, as no ABI is promised
    DEFINE_SYMBOL ""
    POSITION_INDEPENDENT_CODE ON
    CALQUE_USES "${arg_USES}"
    CALQUE_PACKAGES "${arg_PACKAGES}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(arg_OPTIONAL)
    target_compile_definitions(${target} PRIVATE ${calque_switch_definitions})
  endif()
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)

  list(TRANSFORM arg_USES PREPEND calque_)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE Threads::Threads)
  foreach(package IN LISTS arg_PACKAGES)
    pkg_check_modules(calque_${package} QUIET IMPORTED_TARGET GLOBAL ${package})
    if(NOT calque_${package}_FOUND)
      message(FATAL_ERROR "calque::${room} needs the library ${package}, which pkg-config cannot "
                          "find. docs/install.md says what to install, and what can be left out.")
    endif()
    target_link_libraries(${target} PRIVATE PkgConfig::calque_${package})
  endforeach()
endfunction()

# Installs what a library's licence asks a game to carry: a sentence of credit, and files of `source`.
function(notice name title)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "CREDIT" "FILES")
  set(text "${title}\n\n")
  if(arg_CREDIT)
    string(APPEND text "${arg_CREDIT}\n\n")
  endif()
  foreach(file IN LISTS arg_FILES)
    get_filename_component(file "${file}" ABSOLUTE BASE_DIR "${source}")
    file(READ "${file}" licence)
    string(APPEND text "${licence}\n")
  endforeach()
  file(WRITE "${PROJECT_BINARY_DIR}/notices/${name}.txt" "${text}")
  install(FILES "${PROJECT_BINARY_DIR}/notices/${name}.txt" DESTINATION share/calque/notices)
endfunction()

# Sets `result` to the files of `source` that match some patterns. A leading ! takes files away.
function(files_matching result)
  set(files "")
  foreach(pattern IN LISTS ARGN)
    if(pattern MATCHES "^!(.*)")
      file(GLOB found "${source}/${CMAKE_MATCH_1}")
      list(REMOVE_ITEM files ${found})
    elseif(IS_ABSOLUTE "${pattern}")
      list(APPEND files "${pattern}")
    else()
      file(GLOB found "${source}/${pattern}")
      list(APPEND files ${found})
    endif()
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Builds a static library from files of `source`, and installs it as a CMake package.
#   PACKAGE   the name for find_package, and the names of the targets that it gives
#   SOURCES   patterns for files_matching
#   INCLUDES  folders of `source` to search for headers
#   HEADERS   patterns of the headers to install in include/<name>; a folder goes as a whole
#   USES      other libraries here
#   DEFINES   for its own sources
#   FAST      optimise for speed; the default is size, which also compiles sooner
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAST" "" "PACKAGE;SOURCES;INCLUDES;HEADERS;USES;DEFINES")
  files_matching(sources ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  list(TRANSFORM arg_INCLUDES PREPEND "${source}/" REGEX "^[^/]")
  target_include_directories(${name} PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  if(NOT arg_FAST)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
  set_target_properties(${name} PROPERTIES PREFIX "")
  install(TARGETS ${name} DESTINATION lib)
  package(${name} PACKAGE ${arg_PACKAGE} HEADERS ${arg_HEADERS} USES ${arg_USES})
endfunction()

# Installs the headers and the CMake package of lib/<name>.a.
function(package name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PACKAGE;HEADERS;USES")
  files_matching(headers ${arg_HEADERS})
  foreach(header IN LISTS headers)
    if(IS_DIRECTORY "${header}")
      install(DIRECTORY "${header}" DESTINATION include/${name} FILES_MATCHING PATTERN "*.h")
    else()
      install(FILES "${header}" DESTINATION include/${name})
    endif()
  endforeach()

  set(used_packages "")
  set(used_targets "")
  foreach(used IN LISTS arg_USES)
    get_property(used_package GLOBAL PROPERTY PACKAGE_OF_${used})
    list(GET used_package 0 package)
    list(GET used_package 1 target)
    list(APPEND used_packages ${package})
    list(APPEND used_targets ${target})
  endforeach()
  set_property(GLOBAL PROPERTY PACKAGE_OF_${name} ${arg_PACKAGE})
  list(POP_FRONT arg_PACKAGE package)
  configure_file(config.cmake.in packages/${package}Config.cmake @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/packages/${package}Config.cmake"
          DESTINATION lib/cmake/${package})
endfunction()

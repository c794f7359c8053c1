# Finds other people's libraries, for Calque's own build and for programs that use an installed one.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

# Makes the target calque_lib::<name> if the library is there. The name is the one pkg-config knows.
#
# The search runs in a directory of its own. The targets that it imports, such as fmt::fmt, then
# cannot clash with those of a project that finds or builds the same library for itself.
function(calque_find_library name)
  if(NOT TARGET calque_lib::${name})
    get_property(searches GLOBAL PROPERTY CALQUE_SEARCHES)
    list(LENGTH searches number)
    set_property(GLOBAL APPEND PROPERTY CALQUE_SEARCHES ${name})
    add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find"
                     "${CMAKE_BINARY_DIR}/CMakeFiles/calque-find/${number}" EXCLUDE_FROM_ALL)
  endif()
endfunction()

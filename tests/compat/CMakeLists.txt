# A folder for each release, with programs that use all that it added and a recording that it made.
# Nothing in those folders is ever edited: if one stops compiling or passing, a promise is broken.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "\\.cpp$" "" path ${source})
  string(MAKE_C_IDENTIFIER compat_${path} name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE calque::calque)

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${folder})
  set(variables CALQUE_SAVES=${folder})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${path}.rec)
    list(APPEND variables CALQUE_HEADLESS=1 CALQUE_REPLAY=${CMAKE_CURRENT_SOURCE_DIR}/${path}.rec)
  endif()
  set_tests_properties(${name} PROPERTIES LABELS compat TIMEOUT 300 ENVIRONMENT "${variables}")
endforeach()

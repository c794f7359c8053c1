# Builds the program <name> from <name>/*.cpp. It finds the files of <name>/assets, or else of
# <name>, under program_folder() / "assets/<name>": a link, so that a saved map shows at once.
function(calque_example name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE calque::calque)
  set(assets ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  if(EXISTS ${assets}/assets)
    string(APPEND assets /assets)
  endif()
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:${name}>/assets
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${assets} $<TARGET_FILE_DIR:${name}>/assets/${name}
    VERBATIM)
  set_property(GLOBAL APPEND PROPERTY CALQUE_GUI_EXAMPLES ${name})
endfunction()

if(CALQUE_WINDOW)
  calque_example(ball)
  calque_example(town)
  calque_example(threaded)
  if(CALQUE_TEXT)
    calque_example(walk)
    calque_example(quest)
    calque_example(platformer)
    calque_example(hexes)
  endif()
endif()

find_package(glfw3 QUIET)
if(CALQUE_OPENGL AND glfw3_FOUND)
  add_subdirectory(embed_glfw)
endif()

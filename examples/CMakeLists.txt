# Builds the program <name> from <name>/*.cpp. It finds the files of that folder under
# program_folder() / "assets/<name>", a link, so that a saved map shows in the running game.
function(calque_example name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE calque::calque)
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:${name}>/assets
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${CMAKE_CURRENT_SOURCE_DIR}/${name}
            $<TARGET_FILE_DIR:${name}>/assets/${name}
    VERBATIM)
  set_property(GLOBAL APPEND PROPERTY CALQUE_GUI_EXAMPLES ${name})
endfunction()

if(CALQUE_WINDOW)
  calque_example(ball)
  calque_example(town)
  calque_example(threaded)
endif()

find_package(glfw3 QUIET)
if(CALQUE_OPENGL AND glfw3_FOUND)
  add_subdirectory(embed_glfw)
endif()

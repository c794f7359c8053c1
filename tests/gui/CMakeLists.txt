calque_tests(gui
  LINK calque::gui PkgConfig::calque_sdl2
  SOURCES
    canvas_test.cpp gui_test.cpp moved_from_test.cpp on_screen_test.cpp posix_rig.cpp
    real_input_test.cpp replay_test.cpp window_test.cpp)
target_compile_definitions(gui_tests PRIVATE CALQUE_OPENGL=$<BOOL:${CALQUE_OPENGL}>)

get_property(examples GLOBAL PROPERTY CALQUE_GUI_EXAMPLES)
if(examples)
  target_sources(gui_tests PRIVATE examples_test.cpp)
  add_dependencies(gui_tests ${examples})
  list(JOIN examples "\",\"" names)
  set_source_files_properties(examples_test.cpp PROPERTIES
    COMPILE_DEFINITIONS "CALQUE_GUI_EXAMPLES=\"${names}\"")
endif()

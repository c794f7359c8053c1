calque_tests(loop
  LINK calque::loop
  SOURCES bindings_test.cpp input_test.cpp loop_test.cpp recording_test.cpp)
if(CALQUE_WINDOW)
  target_sources(loop_tests PRIVATE threads_test.cpp)
  target_link_libraries(loop_tests PRIVATE calque::gui)
endif()

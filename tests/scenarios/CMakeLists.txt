calque_tests(scenario SOURCES back_ends.cpp drawing_test.cpp LINK calque::cpu calque::gl)
target_compile_definitions(scenario_tests PRIVATE CALQUE_OPENGL=$<BOOL:${CALQUE_OPENGL}>)

add_library(back_ends STATIC back_ends.cpp)
target_link_libraries(back_ends PUBLIC test_support calque::cpu calque::gl)
target_compile_definitions(back_ends PRIVATE CALQUE_OPENGL=$<BOOL:${CALQUE_OPENGL}>)

calque_tests(scenario SOURCES drawing_test.cpp LINK back_ends)

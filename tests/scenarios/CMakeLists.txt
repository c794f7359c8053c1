add_library(back_ends STATIC back_ends.cpp)
target_link_libraries(back_ends PUBLIC test_support calque::cpu calque::gl)
# Node and Wine have no OpenGL without a window.
target_compile_definitions(back_ends PRIVATE
  CALQUE_OPENGL=$<AND:$<BOOL:${CALQUE_OPENGL}>,$<NOT:$<BOOL:${CALQUE_PLATFORM}>>>)

calque_tests(scenario SOURCES composing_test.cpp drawing_test.cpp LINK back_ends)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
calque_tests(map SOURCES fixture.cpp ${sources} LINK calque::map back_ends)
target_compile_definitions(map_tests PRIVATE CALQUE_TEXT=$<BOOL:${CALQUE_TEXT}>)

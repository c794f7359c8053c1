file(GLOB sources CONFIGURE_DEPENDS *.cpp)
calque_tests(collision SOURCES ${sources} LINK calque::map)

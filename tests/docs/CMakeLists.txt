# The code that the docs show, which only has to compile.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(docs_code OBJECT ${sources})
target_link_libraries(docs_code PRIVATE calque::calque)

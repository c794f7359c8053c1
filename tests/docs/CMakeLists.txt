# The code that the docs show, which only has to compile.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(docs_code OBJECT ${sources})
target_link_libraries(docs_code PRIVATE calque::calque)

# The recipes also run, and write the pictures of their page.
add_executable(recipes recipes/main.cpp)
target_link_libraries(recipes PRIVATE calque::calque)
add_test(NAME docs.recipes COMMAND recipes ${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(docs.recipes PROPERTIES LABELS docs TIMEOUT 300
                     ENVIRONMENT CALQUE_SAVES=${CMAKE_CURRENT_BINARY_DIR})

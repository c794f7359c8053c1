add_executable(embed_glfw main.cpp)
target_link_libraries(embed_glfw PRIVATE calque::gl calque::loop glfw)
target_compile_definitions(embed_glfw PRIVATE GLFW_INCLUDE_NONE)

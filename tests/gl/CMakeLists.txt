calque_tests(gl
  LINK calque::cpu calque::gl calque::lighting test_reference
  SOURCES
    embedding_test.cpp
    host.cpp
    lighting_test.cpp
    property_test.cpp
    retention_test.cpp
    shelf_packer_test.cpp)

if(TARGET embed_glfw)
  add_test(NAME GlExample.EmbedGlfwRunsWithNoSdl
           COMMAND xvfb-run -a ${CMAKE_CURRENT_SOURCE_DIR}/embed-glfw $<TARGET_FILE:embed_glfw>)
  set_tests_properties(GlExample.EmbedGlfwRunsWithNoSdl PROPERTIES LABELS "gl;plain" TIMEOUT 120)
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the library, so they are compiled for a short build.
add_compile_options(-O0)

# Declares the GoogleTest program <name>_tests, which may include from src/ and tests/.
function(calque_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${arg_LINK} test_support GTest::gtest_main)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

add_subdirectory(support)
add_subdirectory(reference)
add_subdirectory(cpu)
add_subdirectory(scenarios)
add_subdirectory(codec)
if(CALQUE_OPENGL)
  add_subdirectory(gl)
endif()
add_subdirectory(camera)
if(CALQUE_TEXT)
  add_subdirectory(text)
endif()
if(TARGET calque_command)
  add_subdirectory(command)
endif()
if(CALQUE_INSTALL)
  add_subdirectory(package)
endif()
add_subdirectory(loop)

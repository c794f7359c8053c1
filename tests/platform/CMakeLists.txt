calque_tests(platform LINK calque::platform SOURCES files_test.cpp text_test.cpp)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
target_sources(platform_tests PRIVATE linux_test.cpp)

# An EGL that lists a software driver before a graphics card, found in place of the system's.
if(CALQUE_OPENGL)
  add_library(staged_egl SHARED staged_egl.cpp)
  target_include_directories(staged_egl SYSTEM PRIVATE ${CALQUE_EGL_INCLUDE_DIR})
  set_target_properties(staged_egl PROPERTIES OUTPUT_NAME EGL SOVERSION 1)
  target_sources(platform_tests PRIVATE headless_test.cpp)
  target_link_libraries(platform_tests PRIVATE staged_egl)
endif()

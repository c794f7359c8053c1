if(WIN32)
  set(system windows.cpp)
else()
  set(system posix.cpp)
endif()

if(CALQUE_OPENGL AND EMSCRIPTEN)
  set(headless headless_webgl.cpp)
elseif(CALQUE_OPENGL AND UNIX AND NOT APPLE)
  set(headless headless_egl.cpp)
else()
  set(headless headless_absent.cpp)
endif()

calque_room(platform
  USES core
  PACKAGES fmt
  SOURCES
    log.cpp
    output_file.cpp
    paths.cpp
    read_file.cpp
    software_renderers.cpp
    time.cpp
    uncaught.cpp
    ${headless}
    ${system})
target_link_libraries(calque_platform PRIVATE ${CMAKE_DL_LIBS})

if(headless STREQUAL headless_egl.cpp)
  # Only the header: the library is found at run time.
  find_path(CALQUE_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
  target_include_directories(calque_platform SYSTEM PRIVATE ${CALQUE_EGL_INCLUDE_DIR})
endif()

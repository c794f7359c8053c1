if(WIN32)
  set(system windows.cpp)
else()
  set(system posix.cpp)
endif()

calque_room(platform
  USES core
  PACKAGES fmt
  SOURCES
    log.cpp
    output_file.cpp
    paths.cpp
    read_file.cpp
    time.cpp
    ${system})
target_link_libraries(calque_platform PRIVATE ${CMAKE_DL_LIBS})

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(calque_command
  check.cpp
  convert.cpp
  describe.cpp
  diff.cpp
  files.cpp
  info.cpp
  info_json.cpp
  levels.cpp
  main.cpp
  outlines.cpp
  picture.cpp
  render.cpp
  selection.cpp
  terminal.cpp)
if(WIN32)
  target_sources(calque_command PRIVATE platform/windows.cpp)
  set_source_files_properties(platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(calque_command PRIVATE platform/posix.cpp)
endif()
if(TARGET calque::gui)
  target_sources(calque_command PRIVATE
    view/inspect.cpp view/layer_switches.cpp view/overlay.cpp view/view.cpp)
  set_source_files_properties(view/overlay.cpp PROPERTIES
    COMPILE_DEFINITIONS CALQUE_TEXT=$<TARGET_EXISTS:calque::text>)
else()
  target_sources(calque_command PRIVATE view/absent.cpp)
endif()
target_include_directories(calque_command PRIVATE .)
set_target_properties(calque_command PROPERTIES OUTPUT_NAME calque)
target_compile_definitions(calque_command PRIVATE CALQUE_VERSION="${PROJECT_VERSION}")
target_link_libraries(calque_command PRIVATE
  calque::calque CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::calque_fmt)

# Optimising a command-line parser gains nothing, and doubles the time to build it.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

if(CALQUE_INSTALL)
  install(TARGETS calque_command)
  install(FILES calque.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion.bash RENAME calque
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

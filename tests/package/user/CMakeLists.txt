# Someone else's project, which gets Calque in one of four ways.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)
enable_testing()

set(libraries calque::calque)
if(WAY STREQUAL "package")
  find_package(calque 0.1 REQUIRED)
elseif(WAY STREQUAL "components")
  find_package(calque 0.1 REQUIRED COMPONENTS cpu map OPTIONAL_COMPONENTS gl)
  set(libraries calque::cpu calque::map $<TARGET_NAME_IF_EXISTS:calque::gl>)
elseif(WAY STREQUAL "subdirectory")
  add_subdirectory(${CALQUE_FOLDER} calque)
elseif(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(calque GIT_REPOSITORY ${CALQUE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(calque)
endif()

add_executable(render_map render_map.cpp)
target_link_libraries(render_map PRIVATE ${libraries})
target_compile_definitions(render_map PRIVATE
  WITH_GL=$<TARGET_EXISTS:calque::gl> WITH_TEXT=$<TARGET_EXISTS:calque::text>
  WITH_GUI=$<TARGET_EXISTS:calque::gui>)

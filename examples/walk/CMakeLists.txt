# A template for a new game: copy this folder, then `cmake -B build && cmake --build build`.
cmake_minimum_required(VERSION 3.21)
project(walk LANGUAGES CXX)

find_package(calque REQUIRED)
add_executable(walk main.cpp)
target_link_libraries(walk PRIVATE calque::calque)

# The program looks beside itself. While you work that is a link, so saved maps show at once.
add_custom_command(TARGET walk POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:walk>/assets
  COMMAND ${CMAKE_COMMAND} -E create_symlink ${PROJECT_SOURCE_DIR}/assets
          $<TARGET_FILE_DIR:walk>/assets/walk
  VERBATIM)
install(TARGETS walk DESTINATION bin)
install(DIRECTORY assets/ DESTINATION bin/assets/walk)

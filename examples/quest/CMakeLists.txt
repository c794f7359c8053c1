# Builds the game by itself, wherever this folder is copied.
cmake_minimum_required(VERSION 3.21)
project(quest LANGUAGES CXX)

find_package(calque REQUIRED COMPONENTS calque OPTIONAL_COMPONENTS imgui)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
calque_add_game(quest SOURCES ${sources} ASSETS assets AS assets/quest TITLE "The Last Ember")
if(TARGET calque::imgui)  # for the debug panel
  target_link_libraries(quest PRIVATE calque::imgui)
endif()

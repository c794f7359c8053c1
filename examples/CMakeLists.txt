# Every folder here with a main.cpp is an example. This builds them as a part of Calque, or by
# itself against an installed Calque, which is how `./dev ship` does.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(calque_examples LANGUAGES CXX)
  find_package(calque REQUIRED COMPONENTS calque OPTIONAL_COMPONENTS imgui)
endif()

# Builds the game <name> from <name>/*.cpp. The examples share a folder, so each finds its
# <name>/assets at program_folder() / "assets/<name>".
function(calque_example name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/assets)
    set(assets ASSETS ${name}/assets AS assets/${name})
  endif()
  calque_add_game(${name} SOURCES ${sources} ${assets})
  if(name STREQUAL "quest" AND TARGET calque::imgui)  # for its debug panel
    target_link_libraries(quest PRIVATE calque::imgui)
  endif()
  set_property(GLOBAL APPEND PROPERTY CALQUE_GUI_EXAMPLES ${name})
endfunction()

set(need_no_text ball threaded town)
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  get_filename_component(folder ${main} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  if(name STREQUAL "embed_glfw")
    add_subdirectory(embed_glfw)
  elseif(TARGET calque::gui AND (TARGET calque::text OR name IN_LIST need_no_text))
    calque_example(${name})
  endif()
endforeach()

if(CALQUE_PLATFORM STREQUAL "web")
  find_package(Python3 COMPONENTS Interpreter REQUIRED)
  get_property(examples GLOBAL PROPERTY CALQUE_GUI_EXAMPLES)
  add_custom_target(gallery_zip
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/gallery/write_page.py
            ${CALQUE_ZIP_FOLDER} ${examples}
    VERBATIM)
  add_dependencies(gallery_zip zips)
endif()

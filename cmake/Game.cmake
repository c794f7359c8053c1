include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

# calque_add_game(NAME SOURCES file... [ASSETS path... [AS place]] [TITLE text])
#
# Adds the program NAME, linked with all of Calque.
#   ASSETS  folders or files. The game finds `assets` at program_folder() / "assets". In a build
#           folder they are links, so a map that is saved shows at once.
#   AS      another place under program_folder(), for a single one of them
#   TITLE   shown while the web page loads; the default is NAME
#
# With a file of cmake/toolchains, the target NAME_zip writes NAME-PLATFORM.zip, and the target
# `zips` does that for every game.
function(calque_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "AS;TITLE" "SOURCES;ASSETS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    _calque_refuse("the call should read calque_add_game(${name} SOURCES main.cpp ASSETS assets)")
  endif()
  if(NOT TARGET calque::calque)
    _calque_refuse("a game needs all of Calque, so call find_package(calque) with no COMPONENTS")
  endif()
  if(NOT DEFINED arg_TITLE)
    set(arg_TITLE ${name})
  endif()

  set(parts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game")
  add_executable(${name} WIN32 ${arg_SOURCES} "${parts}/start.cpp")
  target_link_libraries(${name} PRIVATE calque::calque)
  _calque_place_assets("${arg_ASSETS}" "${arg_AS}")

  if(EMSCRIPTEN)
    _calque_build_for_the_page(${name})
  else()
    _calque_link_assets(${name})
  endif()
  if(MSVC)
    target_sources(${name} PRIVATE "${parts}/windows.manifest")
    target_link_options(${name} PRIVATE /ENTRY:mainCRTStartup)
  elseif(WIN32)
    target_sources(${name} PRIVATE "${parts}/windows.rc")
  elseif(CALQUE_PLATFORM STREQUAL "linux")
    target_sources(${name} PRIVATE "${parts}/linux.cpp")
    target_link_options(${name} PRIVATE LINKER:--wrap=arc4random)
  endif()
  if(CALQUE_PLATFORM)
    _calque_add_zip(${name} "${arg_TITLE}")
  endif()
endfunction()

# The leading space keeps CMake from wrapping the sentence.
function(_calque_refuse sentence)
  message(FATAL_ERROR " calque: ${sentence}.")
endfunction()

# Sets `asset_paths` to where the assets are, and `asset_places` to where the game looks for each.
function(_calque_place_assets assets renamed)
  list(LENGTH assets count)
  if(renamed AND NOT count EQUAL 1)
    _calque_refuse("AS names the place of one asset folder, and ASSETS has ${count}")
  endif()
  set(paths "")
  set(places "")
  foreach(asset IN LISTS assets)
    get_filename_component(path "${asset}" ABSOLUTE)
    if(NOT EXISTS "${path}")
      _calque_refuse("ASSETS names ${asset}, but there is no ${path}")
    endif()
    file(RELATIVE_PATH place "${CMAKE_CURRENT_SOURCE_DIR}" "${path}")
    if(renamed)
      set(place "${renamed}")
    elseif(place MATCHES "^\\.\\./")
      get_filename_component(place "${path}" NAME)
    endif()
    if(place STREQUAL "" OR IS_ABSOLUTE "${place}" OR place MATCHES "(^|/)\\.\\.(/|$)")
      _calque_refuse("${asset} needs a place inside the game's folder, such as ASSETS assets")
    endif()
    list(APPEND paths "${path}")
    list(APPEND places "${place}")
  endforeach()
  set(asset_paths "${paths}" PARENT_SCOPE)
  set(asset_places "${places}" PARENT_SCOPE)
endfunction()

function(_calque_link_assets name)
  foreach(path place IN ZIP_LISTS asset_paths asset_places)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${CMAKE_COMMAND} "-DASSET=${path}" "-DLINK=$<TARGET_FILE_DIR:${name}>/${place}"
              -P "${parts}/LinkAsset.cmake"
      VERBATIM)
  endforeach()
endfunction()

function(_calque_build_for_the_page name)
  target_link_options(${name} PRIVATE
    -sJSPI -Wno-experimental  # lets a loop that blocks give way to the browser
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sFORCE_FILESYSTEM -lidbfs.js -sEXPORT_EXCEPTION_HANDLING_HELPERS
    -sEXPORTED_RUNTIME_METHODS=ENV,FS,IDBFS,addRunDependency,callMain,removeRunDependency)
endfunction()

function(_calque_add_zip name title)
  find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
  if(NOT Python3_FOUND)
    _calque_refuse("packing a game needs Python 3.9 or later")
  endif()
  set(CALQUE_ZIP_FOLDER "${CMAKE_BINARY_DIR}" CACHE PATH "Where the games' zips are written")
  get_property(notices GLOBAL PROPERTY CALQUE_NOTICES)
  file(GLOB library_notices "${CALQUE_PREFIX}/share/calque/notices/*.txt")
  foreach(notice IN LISTS library_notices)
    get_filename_component(library "${notice}" NAME_WE)
    if(TARGET calque_lib::${library} OR library STREQUAL "runtime")
      list(APPEND notices "${notice}")
    endif()
  endforeach()
  set(assets "")
  foreach(path place IN ZIP_LISTS asset_paths asset_places)
    list(APPEND assets --asset "${path}" "${place}")
  endforeach()
  add_custom_target(${name}_zip
    COMMAND Python3::Interpreter -B "${parts}/pack.py" ${CALQUE_PLATFORM} $<TARGET_FILE:${name}>
            "${CALQUE_ZIP_FOLDER}/${name}-${CALQUE_PLATFORM}.zip" "--title=${title}" ${assets}
            --notices ${notices}
    VERBATIM)
  add_dependencies(${name}_zip ${name})
  if(NOT TARGET zips)
    add_custom_target(zips)
  endif()
  add_dependencies(zips ${name}_zip)
endfunction()

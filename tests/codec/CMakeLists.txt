calque_tests(codec
  SOURCES
    animation_test.cpp
    aseprite_test.cpp
    deflate_test.cpp
    load_test.cpp
    save_test.cpp
    small_formats_test.cpp
    sprite_sheet_test.cpp
  LINK calque::codec calque::cpu PkgConfig::calque_libpng PkgConfig::calque_zlib)
target_compile_definitions(codec_tests PRIVATE CODEC_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
if(UNIX AND NOT EMSCRIPTEN)
  target_sources(codec_tests PRIVATE save_link_test.cpp)
endif()

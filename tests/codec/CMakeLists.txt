calque_tests(codec
  SOURCES aseprite_test.cpp deflate_test.cpp load_test.cpp save_test.cpp
  LINK calque::codec PkgConfig::calque_libpng PkgConfig::calque_zlib)
target_compile_definitions(codec_tests PRIVATE CODEC_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files/")

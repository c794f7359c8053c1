calque_tests(text
  SOURCES
    any_string_test.cpp
    bidi_test.cpp
    bitmap_font_test.cpp
    cache_test.cpp
    color_font_test.cpp
    font_test.cpp
    rich_text_test.cpp
    text_test.cpp
  LINK calque::text calque::cpu)
target_compile_definitions(text_tests PRIVATE TEST_FONTS="${CMAKE_CURRENT_SOURCE_DIR}/fonts/")

# With CALQUE_FUZZ these are libFuzzer programs. Otherwise they are tests that run once on each seed,
# which includes every input that ever found a fault.
function(calque_fuzzer name)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_fuzzer PRIVATE calque::calque PkgConfig::calque_fmt)
  if(CALQUE_FUZZ)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    return()
  endif()
  target_sources(${name}_fuzzer PRIVATE replay.cpp)
  foreach(format IN LISTS ARGN)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${format}/*)
    add_test(NAME fuzz.${format} COMMAND ${name}_fuzzer ${seeds})
    set_tests_properties(fuzz.${format} PROPERTIES LABELS fuzz TIMEOUT 120)
  endforeach()
endfunction()

calque_fuzzer(aseprite aseprite)
calque_fuzzer(recording recording)
calque_fuzzer(text text)
target_compile_definitions(text_fuzzer PRIVATE
  FUZZ_SHEET="${CMAKE_CURRENT_SOURCE_DIR}/sheet.png"
  FUZZ_COLOR_FONT="${PROJECT_SOURCE_DIR}/tests/text/fonts/paints.ttf")
calque_fuzzer(map tmx tiled_json ldtk)
target_compile_definitions(map_fuzzer PRIVATE FUZZ_SHEET="${CMAKE_CURRENT_SOURCE_DIR}/sheet.png")

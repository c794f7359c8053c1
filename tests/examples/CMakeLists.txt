# These tests play the games with no window, and look at their pictures with Pillow.
find_program(CALQUE_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(game IN ITEMS Walk Quest Platformer Hexes Cave)
  string(TOLOWER ${game} program)
  add_test(NAME examples.${program}
           COMMAND ${CALQUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/games_test.py ${game})
  set_tests_properties(examples.${program} PROPERTIES
    LABELS examples
    TIMEOUT 300
    ENVIRONMENT "GAME=$<TARGET_FILE:${program}>;WITH_OPENGL=$<BOOL:${CALQUE_OPENGL}>")
endforeach()

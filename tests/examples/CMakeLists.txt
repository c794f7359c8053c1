# These tests play the games with no window, and look at their pictures with Pillow.
find_program(CALQUE_PYTHON python3 HINTS /usr/bin REQUIRED)
set(switches WITH_OPENGL=$<BOOL:${CALQUE_OPENGL}> WITH_IMGUI=$<BOOL:${CALQUE_IMGUI}>)

foreach(game IN ITEMS Walk Quest Effects Platformer Hexes Cave)
  string(TOLOWER ${game} program)
  add_test(NAME examples.${program}
           COMMAND ${CALQUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/games_test.py ${game})
  set_tests_properties(examples.${program} PROPERTIES
    LABELS examples
    TIMEOUT 300
    ENVIRONMENT "GAME=$<TARGET_FILE:${program}>;${switches}")
endforeach()

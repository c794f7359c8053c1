# These tests use the command as a person or a script would. They need Pillow, which Debian installs
# for its own Python.
find_program(CALQUE_PYTHON python3 HINTS /usr/bin REQUIRED)

function(command_test name)
  add_test(NAME command.${name}
           COMMAND ${ARGN} ${CALQUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(command.${name} PROPERTIES
    LABELS command
    TIMEOUT 300
    ENVIRONMENT "CALQUE=$<TARGET_FILE:calque_command>;WITH_OPENGL=$<BOOL:${CALQUE_OPENGL}>")
endfunction()

command_test(render)
command_test(failure)
command_test(report)
if(CALQUE_WINDOW)
  # D-Bus and the X libraries, which SDL loads, never free some of their memory.
  command_test(view env LSAN_OPTIONS=detect_leaks=0 xvfb-run -a -s "-screen 0 1280x800x24 -noreset")
endif()

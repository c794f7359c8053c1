calque_room(loop
  USES core platform
  PACKAGES fmt
  SOURCES
    actions.cpp
    bindings_text.cpp
    clock.cpp
    control.cpp
    input.cpp
    input_state.cpp
    loop.cpp
    loop_core.cpp
    pacer.cpp
    recorder.cpp
    recording.cpp
    slots.cpp
    step_history.cpp
    stepper.cpp
    two_threads.cpp
    words.cpp)

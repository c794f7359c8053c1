calque_room(gui
  USES core codec cpu gl loop
  PACKAGES fmt sdl2
  SOURCES
    canvas.cpp
    environment.cpp
    gui.cpp
    gui_core.cpp
    headless.cpp
    setup.cpp
    window_link.cpp
    sdl2/cpu_presenters.cpp
    sdl2/gamepads.cpp
    sdl2/gl_presenter.cpp
    sdl2/sdl.cpp
    sdl2/window.cpp
    sdl2/x11_taps.cpp)  # Last, so that in a unity build no other file sees the macros of X11.

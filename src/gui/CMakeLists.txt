if(EMSCRIPTEN)
  set(packages "")
  set(window browser/presenters.cpp browser/window.cpp)
else()
  set(packages sdl2)
  set(window
    sdl2/cpu_presenters.cpp
    sdl2/cursor.cpp
    sdl2/gamepads.cpp
    sdl2/gl_presenter.cpp
    sdl2/input_events.cpp
    sdl2/sdl.cpp
    sdl2/window.cpp
    sdl2/x11_taps.cpp)  # Last, so that in a unity build no other file sees the macros of X11.
endif()

calque_room(gui
  USES core platform codec cpu gl loop
  PACKAGES fmt ${packages}
  SOURCES
    canvas.cpp
    environment.cpp
    gui.cpp
    gui_core.cpp
    headless.cpp
    painting.cpp
    save_folder.cpp
    setup.cpp
    window_link.cpp
    ${window})

# The browser's half of the window is JavaScript, which joins a program when that is linked.
if(EMSCRIPTEN)
  set(installed share/calque/browser)
  foreach(script gamepads.js input.js page.js screen.js)
    set(built ${CMAKE_CURRENT_SOURCE_DIR}/browser/${script})
    target_link_options(calque_gui INTERFACE
      $<BUILD_INTERFACE:--js-library=${built}>
      $<INSTALL_INTERFACE:--js-library=$<INSTALL_PREFIX>/${installed}/${script}>)
    set_property(TARGET calque_gui APPEND PROPERTY INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${built}>)
    if(CALQUE_INSTALL)
      install(FILES ${built} DESTINATION ${installed})
    endif()
  endforeach()
endif()

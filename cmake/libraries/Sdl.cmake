# SDL's own build finds the headers of X11, Wayland and the sound servers. A game loads whichever
# of those libraries it finds when it runs.
fetch(sdl2)
foreach(part IN ITEMS SHARED TEST DIRECTFB ESD HIDAPI_LIBUSB JACK KMSDRM LIBSAMPLERATE NAS OSS
                      PIPEWIRE RENDER_D3D12 RPATH SNDIO VULKAN)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL_LIBC ON CACHE BOOL "")
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
set(SDL2_DISABLE_UNINSTALL ON CACHE BOOL "")
add_subdirectory("${source}" sdl2)
target_compile_options(SDL2-static PRIVATE $<$<CONFIG:Release>:-O1>)
# Reading the compiler's header of intrinsics is half the time that a file of SDL takes.
if(WIN32)
  target_precompile_headers(SDL2-static PRIVATE <x86intrin.h>)
else()
  target_compile_definitions(SDL2-static PRIVATE SDL_DISABLE_IMMINTRIN_H)
endif()
notice(sdl2 "SDL" FILES LICENSE.txt src/hidapi/LICENSE-bsd.txt src/video/yuv2rgb/LICENSE)

add_library(bench_scenes STATIC art.cpp measure.cpp plain_map.cpp scenes.cpp)
target_link_libraries(bench_scenes PUBLIC calque::core PkgConfig::calque_fmt)

pkg_check_modules(cpu_peers REQUIRED IMPORTED_TARGET pixman-1 sdl2)
add_library(bench_cpu_peers STATIC cpu_peers.cpp)
target_link_libraries(bench_cpu_peers PUBLIC bench_scenes calque::cpu PkgConfig::cpu_peers)

add_executable(bench_cpu cpu.cpp real_maps.cpp)
target_link_libraries(bench_cpu PRIVATE bench_cpu_peers calque::map)

add_executable(bench_sampling sampling.cpp)
target_link_libraries(bench_sampling PRIVATE bench_cpu_peers)

add_executable(bench_cliffs cliffs.cpp)
target_link_libraries(bench_cliffs PRIVATE bench_scenes calque::cpu calque::map calque::text)

add_executable(bench_lighting lighting.cpp)
target_link_libraries(bench_lighting PRIVATE bench_scenes calque::cpu calque::lighting)

add_executable(bench_painting painting.cpp)
target_link_libraries(bench_painting PRIVATE calque::cpu calque::map PkgConfig::calque_fmt)

add_executable(bench_collision collision.cpp)
target_link_libraries(bench_collision PRIVATE calque::map PkgConfig::calque_fmt)

# The rest of browser/ is a project of its own, which Emscripten builds.
add_executable(bench_sse4 browser/player.cpp browser/sse4.cpp)
target_link_libraries(bench_sse4 PRIVATE bench_scenes calque::cpu PkgConfig::calque_libhwy)

if(CALQUE_OPENGL)
  pkg_check_modules(opengl_peer REQUIRED IMPORTED_TARGET sfml-graphics gl)
  add_executable(bench_opengl opengl.cpp opengl_peer.cpp)
  target_link_libraries(bench_opengl PRIVATE bench_scenes calque::gl calque::text PkgConfig::opengl_peer)
endif()

if(CALQUE_WINDOW)
  add_executable(bench_pacing pacing.cpp)
  target_link_libraries(bench_pacing PRIVATE calque::gui PkgConfig::calque_fmt)
endif()

calque_room(lighting
  USES core map
  SOURCES
    coverage.cpp
    edges.cpp
    horizon.cpp
    light_map.cpp
    lighting.cpp
    shadow_cache.cpp
    tracer.cpp
    walls.cpp)
# Shadows come out the same everywhere only if each operation is rounded by itself. Without errno,
# a square root can go into a vector.
target_compile_options(calque_lighting PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno>)
# At -O2, GCC leaves most of the light map's loops scalar.
target_compile_options(calque_lighting PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)

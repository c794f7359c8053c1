set(kernels blend_kernels.cpp blit_kernels.cpp sample_kernels.cpp)

calque_room(cpu
  USES plan platform
  PACKAGES libhwy
  SOURCES
    ${kernels}
    art_numbers.cpp
    cell_lister.cpp
    cpu_renderer.cpp
    direct_painter.cpp
    painter.cpp
    piece_list.cpp
    piece_painter.cpp
    schedule.cpp
    sprite_lister.cpp
    stamp_cache.cpp
    texel_map.cpp
    tile_batch.cpp
    tile_painter.cpp
    worker_pool.cpp)

# Highway compiles these once per instruction set, by having each include itself.
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  # These change no result. One lets a loop that clamps floating-point numbers use vectors. The other
  # keeps a loop over a few vectors from becoming a call of memcpy.
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math;-fno-tree-loop-distribute-patterns>")

calque_room(cpu
  USES plan
  PACKAGES libhwy
  SOURCES
    cpu_renderer.cpp
    kernels.cpp
    lattice.cpp
    lattice_painter.cpp
    looks.cpp
    painter.cpp
    quad_list.cpp
    quad_painter.cpp
    sampler.cpp
    schedule.cpp
    silhouette.cpp
    stamp_cache.cpp
    worker_pool.cpp)

# Highway compiles this file once per instruction set, by having it include itself.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

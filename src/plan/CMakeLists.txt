calque_room(plan
  USES core
  PACKAGES libhwy
  SOURCES
    blend.cpp
    cell_walk.cpp
    damage.cpp
    effect_cache.cpp
    filters.cpp
    plan.cpp
    prefetch.cpp
    quad.cpp
    region.cpp
    scan.cpp
    sorter.cpp)

# Highway compiles this file once per instruction set, by having it include itself.
set_source_files_properties(filters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

calque_room(plan
  USES core
  SOURCES
    blend.cpp
    cell_walk.cpp
    damage.cpp
    quad.cpp
    region.cpp
    sorter.cpp)

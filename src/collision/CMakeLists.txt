# Solids, and moving among them, as part of calque::map.
target_sources(calque_map PRIVATE
  colliders.cpp
  slide.cpp)

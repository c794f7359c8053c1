# Solids, and moving among them, as part of calque::map.
target_sources(calque_map PRIVATE
  body_index.cpp
  casts.cpp
  colliders.cpp
  layer_solids.cpp
  mover.cpp
  names.cpp
  piece.cpp
  push_out.cpp
  rules.cpp
  slide.cpp
  solid_cache.cpp
  solids.cpp
  tile_shapes.cpp)

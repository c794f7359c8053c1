calque_room(core
  PACKAGES fmt
  SOURCES
    animation.cpp
    cell_store.cpp
    fail.cpp
    follower.cpp
    frame.cpp
    image.cpp
    layout.cpp
    panel.cpp
    projection.cpp
    sprite_layer.cpp
    tile_layer.cpp
    tileset.cpp
    timeline.cpp)

if(TARGET calque_text)
  set(text text)
endif()

calque_room(map
  USES codec core platform ${text}
  PACKAGES fmt libdeflate pugixml simdjson
  OPTIONAL libpcre2-8 libzstd
  SOURCES
    build.cpp
    cell_lists.cpp
    cells.cpp
    draw.cpp
    drawn_extent.cpp
    extent.cpp
    layer_painter.cpp
    map.cpp
    names.cpp
    object_list.cpp
    object_text.cpp
    objects.cpp
    paint_rules.cpp
    paint_terrain.cpp
    resize.cpp
    sort_groups.cpp
    sprite_pages.cpp
    tile_stacks.cpp
    tint_art.cpp
    warnings.cpp)
if(TARGET calque_text)
  target_compile_definitions(calque_map PRIVATE CALQUE_MAP_TEXT)
endif()

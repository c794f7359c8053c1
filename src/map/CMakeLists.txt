if(TARGET calque_text)
  set(text text)
endif()

calque_room(map
  USES codec core ${text}
  PACKAGES fmt libdeflate libpcre2-8 libzstd pugixml simdjson
  SOURCES
    builder.cpp
    cells.cpp
    colliders.cpp
    document.cpp
    draw.cpp
    json_parser.cpp
    ldtk/definitions.cpp
    ldtk/level.cpp
    ldtk/project.cpp
    ldtk/tiles.cpp
    lightener.cpp
    live.cpp
    load.cpp
    map.cpp
    object_list.cpp
    object_text.cpp
    objects.cpp
    resolver.cpp
    session.cpp
    slide.cpp
    tiled/color.cpp
    tiled/encoding.cpp
    tiled/grid.cpp
    tiled/library.cpp
    tiled/map.cpp
    tiled/object.cpp
    tiled/properties.cpp
    tiled/terrain.cpp
    tiled/tileset.cpp
    tiled/world.cpp
    warnings.cpp
    xml_parser.cpp)
if(TARGET calque_text)
  target_compile_definitions(calque_map PRIVATE CALQUE_MAP_TEXT)
endif()

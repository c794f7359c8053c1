# The editors' files, as part of calque::map.
target_sources(calque_map PRIVATE
  builder.cpp
  document.cpp
  json_parser.cpp
  ldtk/backup.cpp
  ldtk/definitions.cpp
  ldtk/level.cpp
  ldtk/project.cpp
  ldtk/rules.cpp
  ldtk/tiles.cpp
  live.cpp
  load.cpp
  paths.cpp
  resolver.cpp
  session.cpp
  tiled/color.cpp
  tiled/encoding.cpp
  tiled/grid.cpp
  tiled/library.cpp
  tiled/map.cpp
  tiled/object.cpp
  tiled/pattern.cpp
  tiled/properties.cpp
  tiled/terrain.cpp
  tiled/tileset.cpp
  tiled/world.cpp
  xml_parser.cpp)

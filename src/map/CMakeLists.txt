if(TARGET calque_text)
  set(text text)
endif()

calque_room(map
  USES codec core platform ${text}
  PACKAGES fmt libdeflate libpcre2-8 libzstd pugixml simdjson
  SOURCES
    cells.cpp
    draw.cpp
    lightener.cpp
    map.cpp
    object_list.cpp
    object_text.cpp
    objects.cpp
    sort_groups.cpp
    warnings.cpp)
if(TARGET calque_text)
  target_compile_definitions(calque_map PRIVATE CALQUE_MAP_TEXT)
endif()

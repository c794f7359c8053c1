# Debian's Dear ImGui is a static library whose context is a global. A shared room would hold a
# second copy of it, apart from the game's.
set(BUILD_SHARED_LIBS OFF)

calque_room(imgui APART
  USES core loop gui
  PACKAGES imgui
  SOURCES
    dear_imgui.cpp
    input_feed.cpp
    triangles.cpp)
target_link_libraries(calque_imgui INTERFACE calque_lib::imgui)  # a game calls it too
target_compile_definitions(calque_imgui INTERFACE CALQUE_WITH_IMGUI=1)

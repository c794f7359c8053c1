if(NOT CALQUE_OPENGL)
  calque_room(gl USES core PACKAGES fmt SOURCES switched_off.cpp)
  return()
endif()

calque_room(gl
  USES core platform plan
  PACKAGES fmt
  SOURCES
    atlas.cpp
    batcher.cpp
    call_list.cpp
    cell_texture.cpp
    context.cpp
    device.cpp
    effect_painter.cpp
    frame_painter.cpp
    gl_renderer.cpp
    programs.cpp
    render_texture.cpp
    shelf_packer.cpp
    sprite_buffers.cpp
    tile_cache.cpp
    tile_painter.cpp
    triangle_instance.cpp
    vertex_input.cpp
    walk_formula.cpp)

# Only the header: the functions are found at run time.
find_path(CALQUE_GL_INCLUDE_DIR GL/glcorearb.h REQUIRED)
target_include_directories(calque_gl SYSTEM PRIVATE ${CALQUE_GL_INCLUDE_DIR})

# Each shader becomes a string in glsl.hpp: quad.glsl is glsl::quad, and quad.frag glsl::quad_frag.
set(shader_strings "")
foreach(shader common.glsl effect.frag fragment.glsl quad.frag quad.glsl quads.vert stretch.frag
               tile_grid.frag tile_grid.vert tile_quads.vert triangles.frag triangles.vert
               vertex.glsl whole_view.vert)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
  file(READ shaders/${shader} text)
  # Comments go, as their quotes are outside the character set of GLSL 3.30.
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REPLACE ".glsl" "" name ${shader})
  string(MAKE_C_IDENTIFIER ${name} name)
  string(APPEND shader_strings "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT glsl.hpp @ONLY
     CONTENT "#pragma once\nnamespace calque::detail::gl::glsl {\n@shader_strings@}\n")
target_include_directories(calque_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

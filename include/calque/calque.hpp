// Nearly all of Calque: the window and its loop, input, maps, sprites, text and both renderers.
// docs/tutorial.md builds a game with it, and docs/api.md lists every call.
//
// These have headers of their own, which a game includes when it wants their names:
// bitmap_font.hpp, effects.hpp, imgui.hpp, lighting.hpp, log.hpp, sprite_sheet.hpp and vec2.hpp.
#pragma once

#include <calque/animation.hpp>
#include <calque/backend.hpp>
#include <calque/camera.hpp>
#include <calque/clock.hpp>
#include <calque/color.hpp>
#include <calque/control.hpp>
#include <calque/coord.hpp>
#include <calque/cpu_renderer.hpp>
#include <calque/draw_options.hpp>
#include <calque/error.hpp>
#include <calque/flip.hpp>
#include <calque/follower.hpp>
#include <calque/font.hpp>
#include <calque/frame.hpp>
#include <calque/geometry.hpp>
#include <calque/gl_renderer.hpp>
#include <calque/grid.hpp>
#include <calque/gui.hpp>
#include <calque/image.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>
#include <calque/input.hpp>
#include <calque/key.hpp>
#include <calque/live.hpp>
#include <calque/loop.hpp>
#include <calque/loop_stats.hpp>
#include <calque/mailbox.hpp>
#include <calque/map.hpp>
#include <calque/map_file.hpp>
#include <calque/map_layer.hpp>
#include <calque/map_object.hpp>
#include <calque/panel.hpp>
#include <calque/properties.hpp>
#include <calque/render_stats.hpp>
#include <calque/shape.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/stats_overlay.hpp>
#include <calque/text.hpp>
#include <calque/tile_layer.hpp>
#include <calque/tileset.hpp>
#include <calque/world.hpp>

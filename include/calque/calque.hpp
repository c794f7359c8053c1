#pragma once

#include <calque/animation.hpp>
#include <calque/camera.hpp>
#include <calque/color.hpp>
#include <calque/coord.hpp>
#include <calque/cpu_renderer.hpp>
#include <calque/draw_options.hpp>
#include <calque/error.hpp>
#include <calque/flip.hpp>
#include <calque/frame.hpp>
#include <calque/geometry.hpp>
#include <calque/grid.hpp>
#include <calque/image.hpp>
#include <calque/render_stats.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <calque/tileset.hpp>

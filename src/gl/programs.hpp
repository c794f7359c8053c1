#pragma once

#include <array>
#include <map>
#include <string_view>

#include "gl/context.hpp"

namespace calque::detail::gl {

enum class Shader {
  quads,       ///< A quad for each Instance in a vertex buffer.
  triangles,   ///< A triangle for each TriangleInstance in a vertex buffer.
  tile_quads,  ///< A quad for each cell of a CellWindow.
  tile_grid,   ///< One rectangle, whose pixels look their cells up in a CellWindow.
  effect,      ///< One rectangle, which shows a picture after one stage of an effect.
  stretch,     ///< One rectangle, which shows the Surface.
};

/// A shader and the features that it is compiled with, so that a draw pays only for what it uses.
struct Variant {
  Shader shader = Shader::quads;
  bool turned = false;  ///< Some quads are rotated.
  bool tinted = false;
  bool flashed = false;
  bool linear = false;          ///< Filter::linear.
  bool backdrop = false;        ///< It blends by itself, with a copy of the pixels beneath.
  bool uneven = false;          ///< For the grid: the zoom is not a whole number.
  int layers = 0;               ///< For the grid.
  std::string_view stage = {};  ///< For an effect: the name of its function in effect.frag.

  friend auto operator<=>(const Variant&, const Variant&) = default;
};

/// The shaders' uniforms, which are described where they are declared.
enum class Uniform {
  view,
  pixel_map,
  mode,
  origin,
  zoom,
  colors,
  sheet,
  tile_size,
  ring,
  cell_range,
  walk,
  run_steps,
  cell_steps,
  stagger,
  pitch,
  background,
  stretch,
  section,
  source,
  other,
  first,
  second,
  third,
  count,
};

class Program {
 public:
  Program(const Context& gl, const Variant& variant, int atlas_side);

  void use() const { gl_.UseProgram(program_.name()); }
  /// For the program in use. Every uniform is an ivec4.
  void set(Uniform uniform, const std::array<GLint, 4>& value) const;

 private:
  const Context& gl_;
  Object program_;
  std::array<GLint, static_cast<std::size_t>(Uniform::count)> locations_{};
};

/// The variants that have been needed so far.
class Programs {
 public:
  /// Builds every shader, and every feature in one of them, so a driver that cannot is found out at
  /// once. Other combinations of those features are built when they are first needed.
  Programs(const Context& gl, int atlas_side);

  const Program& operator[](const Variant& variant) {
    return programs_.try_emplace(variant, gl_, variant, atlas_side_).first->second;
  }

 private:
  const Context& gl_;
  int atlas_side_;
  std::map<Variant, Program> programs_;
};

}  // namespace calque::detail::gl

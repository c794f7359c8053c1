#pragma once

#include <array>
#include <map>
#include <string_view>

#include "gl/context.hpp"

namespace calque::detail::gl {

enum class Shader {
  quads,       ///< A quad for each QuadInstance in a vertex buffer.
  triangles,   ///< A triangle for each TriangleInstance in a vertex buffer.
  tile_quads,  ///< A quad for each cell of a CellTexture.
  tile_grid,   ///< One rectangle, whose pixels look their cells up in a CellTexture.
  effect,      ///< One rectangle, which shows a picture after one stage of an effect.
  stretch,     ///< One rectangle, which shows the RenderTexture.
};

/// The largest whole scale that needs no `ShaderVariant::any_scale`. A pixel's centre is then at
/// least 1/32 of a texel from its edges, and GPUs keep 1/256.
inline constexpr int max_whole_scale = 16;

/// A shader and the features that it is compiled with, so that a draw pays only for what it uses.
struct ShaderVariant {
  Shader shader = Shader::quads;
  bool turned = false;  ///< Some quads are rotated.
  bool tinted = false;
  bool flashed = false;
  bool linear = false;    ///< Filter::linear.
  bool backdrop = false;  ///< It blends by itself, with a copy of the pixels beneath.
  /// The shader works out each texel itself, which is slower. Without this, every picture must be
  /// scaled by a small whole number and lie in one layer of the atlas.
  bool any_scale = false;
  int layers = 0;               ///< For the grid.
  std::string_view stage = {};  ///< For an effect: the name of its function in effect.frag.

  /// Adds the features that some more quads need.
  void include(const ShaderVariant& other) {
    turned |= other.turned;
    tinted |= other.tinted;
    flashed |= other.flashed;
    any_scale |= other.any_scale;
  }

  friend auto operator<=>(const ShaderVariant&, const ShaderVariant&) = default;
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
  Program(const Context& gl, const ShaderVariant& variant, int atlas_side);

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
  /// once. Other combinations of those features are built when they are first needed. A plain
  /// image needs none of those, so that a window can always show what the CPU has painted.
  Programs(const Context& gl, int atlas_side);

  const Program& operator[](ShaderVariant variant) {
    // Fewer variants to build, at no cost that shows.
    variant.any_scale |= variant.turned || variant.linear;
    variant.tinted |= variant.flashed;
    return programs_.try_emplace(variant, gl_, variant, atlas_side_).first->second;
  }

 private:
  const Context& gl_;
  int atlas_side_;
  std::map<ShaderVariant, Program> programs_;
};

}  // namespace calque::detail::gl

#pragma once

#include <array>
#include <map>
#include <span>

#include "core/pixel.hpp"
#include "gl/context.hpp"

namespace calque::detail::gl {

enum class Shader {
  instances,  ///< A quad for each Instance in a vertex buffer.
  walk,       ///< A quad for each cell of a CellWindow.
  lattice,    ///< One rectangle, whose pixels look their cells up in a CellWindow.
  stretch,    ///< One rectangle, which shows the Surface.
};

/// A shader and the features that it is compiled with, so that a draw pays only for what it uses.
struct Variant {
  Shader shader = Shader::instances;
  bool turned = false;    ///< Some quads are rotated.
  bool linear = false;    ///< Filter::linear.
  bool backdrop = false;  ///< It blends by itself, with a copy of the pixels beneath.
  // For the lattice.
  bool uneven = false;  ///< The zoom is not a whole number.
  bool tinted = false;
  int layers = 0;

  friend auto operator<=>(const Variant&, const Variant&) = default;
};

/// The shaders' uniforms, which are described where they are declared.
enum class Uniform {
  view,
  pixel_map,
  mode,
  origin,
  zoom,
  tints,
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
  piece,
  count,
};

class Program {
 public:
  Program(const Context& gl, const Variant& variant, int atlas_side);

  void use() const { gl_.UseProgram(program_.name()); }
  /// For the program in use. Every uniform is an ivec4, or an array of colours.
  void set(Uniform uniform, std::int64_t x, std::int64_t y = 0, std::int64_t z = 0,
           std::int64_t w = 0) const;
  void set(Uniform uniform, const Rect& rect) const {
    set(uniform, rect.x, rect.y, rect.width, rect.height);
  }
  /// At most four.
  void set(Uniform uniform, std::span<const Pixel> colors) const;

 private:
  const Context& gl_;
  Object program_;
  std::array<GLint, static_cast<std::size_t>(Uniform::count)> locations_{};
};

/// Red, green, blue and alpha, from 0 to 1.
inline std::array<float, 4> channels_of(Pixel pixel) {
  const auto unit = [pixel](int shift) {
    return static_cast<float>(channel_of(pixel, shift)) / 255;
  };
  return {unit(16), unit(8), unit(0), unit(24)};
}

/// Compiles each variant when it is first needed.
class Programs {
 public:
  Programs(const Context& gl, int atlas_side) : gl_(gl), atlas_side_(atlas_side) {}

  const Program& operator[](const Variant& variant) {
    return programs_.try_emplace(variant, gl_, variant, atlas_side_).first->second;
  }

 private:
  const Context& gl_;
  int atlas_side_;
  std::map<Variant, Program> programs_;
};

}  // namespace calque::detail::gl

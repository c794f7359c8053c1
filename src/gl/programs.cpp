#include "gl/programs.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "core/fail.hpp"
#include "glsl.hpp"

namespace calque::detail::gl {

namespace {

constexpr std::array uniform_names = {
    "u_view",       "u_pixel_map", "u_mode",  "u_origin",     "u_zoom",    "u_tints",
    "u_sheet",      "u_tile_size", "u_ring",  "u_cell_range", "u_walk",    "u_run_steps",
    "u_cell_steps", "u_stagger",   "u_pitch", "u_background", "u_stretch", "u_piece"};
static_assert(uniform_names.size() == static_cast<std::size_t>(Uniform::count));

std::string preamble(const Context& gl, const Variant& variant, int atlas_side) {
  return fmt::format(
      "#version {}\n#define ATLAS_SHIFT {}\n#define TURNED {:d}\n#define LINEAR {:d}\n"
      "#define BACKDROP {:d}\n#define UNEVEN {:d}\n#define TINTED {:d}\n#define LAYERS {}\n{}",
      gl.driver.es ? "300 es" : "330 core", std::countr_zero(static_cast<unsigned>(atlas_side)),
      variant.turned, variant.linear, variant.backdrop, variant.uneven, variant.tinted,
      variant.layers, glsl::common);
}

std::string vertex_source(Shader shader) {
  const std::string start = glsl::vertex;
  if (shader == Shader::lattice) return start + glsl::lattice_vert;
  if (shader == Shader::stretch) return start + glsl::stretch_vert;
  return start + glsl::quad + (shader == Shader::walk ? glsl::walk_vert : glsl::instances_vert);
}

std::string fragment_source(Shader shader) {
  const std::string start = glsl::fragment;
  if (shader == Shader::lattice) return start + glsl::lattice_frag;
  if (shader == Shader::stretch) return start + glsl::stretch_frag;
  return start + glsl::quad_frag;
}

/// Shaders and programs report through functions of the same shape.
void require_built(const Context& gl, const Object& object, GLenum status, PFNGLGETSHADERIVPROC get,
                   PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint built = GL_FALSE;
  get(object.name(), status, &built);
  if (built != GL_FALSE) return;
  std::array<char, 1024> log{};
  get_log(object.name(), log.size(), nullptr, log.data());
  fail(ErrorCode::unavailable, "{} cannot build a shader: {}", gl.driver.name, log.data());
}

void attach_shader(const Context& gl, const Object& program, GLenum stage,
                   const std::string& source) {
  const Object shader(gl, Kind::shader, stage);
  const char* text = source.c_str();
  gl.ShaderSource(shader.name(), 1, &text, nullptr);
  gl.CompileShader(shader.name());
  require_built(gl, shader, GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
  gl.AttachShader(program.name(), shader.name());
}

}  // namespace

Program::Program(const Context& gl, const Variant& variant, int atlas_side)
    : gl_(gl), program_(gl, Kind::program) {
  const std::string start = preamble(gl, variant, atlas_side);
  attach_shader(gl, program_, GL_VERTEX_SHADER, start + vertex_source(variant.shader));
  attach_shader(gl, program_, GL_FRAGMENT_SHADER, start + fragment_source(variant.shader));
  gl.LinkProgram(program_.name());
  require_built(gl, program_, GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);

  const auto locate = [&](const char* name) {
    return gl.GetUniformLocation(program_.name(), name);
  };
  std::ranges::transform(uniform_names, locations_.begin(), locate);
  use();
  gl.Uniform1i(locate("u_atlas"), static_cast<GLint>(Unit::atlas));
  gl.Uniform1i(locate("u_cells"), static_cast<GLint>(Unit::cells));
  gl.Uniform1i(locate("u_backdrop"), static_cast<GLint>(Unit::backdrop));
}

void Program::set(Uniform uniform, std::int64_t x, std::int64_t y, std::int64_t z,
                  std::int64_t w) const {
  const GLint location = locations_[static_cast<std::size_t>(uniform)];
  if (location < 0) return;
  gl_.Uniform4i(location, static_cast<GLint>(x), static_cast<GLint>(y), static_cast<GLint>(z),
                static_cast<GLint>(w));
}

void Program::set(Uniform uniform, std::span<const Pixel> colors) const {
  const GLint location = locations_[static_cast<std::size_t>(uniform)];
  if (location < 0) return;
  std::array<float, 16> channels{};
  for (std::size_t i = 0; i < colors.size(); ++i) {
    std::ranges::copy(channels_of(colors[i]), &channels[4 * i]);
  }
  gl_.Uniform4fv(location, static_cast<GLsizei>(colors.size()), channels.data());
}

}  // namespace calque::detail::gl

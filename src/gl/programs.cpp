#include "gl/programs.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "core/fail.hpp"
#include "glsl.hpp"

namespace calque::detail::gl {

namespace {

constexpr std::array uniform_names = {
    "u_view",       "u_pixel_map", "u_mode",  "u_origin",     "u_zoom",    "u_colors",
    "u_sheet",      "u_tile_size", "u_ring",  "u_cell_range", "u_walk",    "u_run_steps",
    "u_cell_steps", "u_stagger",   "u_pitch", "u_background", "u_stretch", "u_section",
    "u_source",     "u_other",     "u_first", "u_second",     "u_third"};
static_assert(uniform_names.size() == static_cast<std::size_t>(Uniform::count));

std::string preamble(const Context& gl, const ShaderVariant& variant, int atlas_side) {
  return fmt::format(
      "#version {}\n#define ATLAS_SHIFT {}\n#define TURNED {:d}\n#define TINTED {:d}\n"
      "#define FLASHED {:d}\n#define LINEAR {:d}\n#define BACKDROP {:d}\n#define ANY_SCALE {:d}\n"
      "#define LAYERS {}\n#define STAGE {}\n{}",
      gl.driver.es ? "300 es" : "330 core", std::countr_zero(static_cast<unsigned>(atlas_side)),
      variant.turned, variant.tinted, variant.flashed, variant.linear, variant.backdrop,
      variant.any_scale, variant.layers, variant.stage, glsl::common);
}

/// What follows the start that all vertex shaders, or all fragment shaders, have in common.
struct Sources {
  std::string vertex;
  std::string fragment;
};

Sources sources_of(Shader shader) {
  const std::string quad = glsl::quad;
  // clang-format off
  switch (shader) {
    case Shader::quads: return {quad + glsl::quads_vert, glsl::quad_frag};
    case Shader::triangles: return {glsl::triangles_vert, glsl::triangles_frag};
    case Shader::tile_quads: return {quad + glsl::tile_quads_vert, glsl::quad_frag};
    case Shader::tile_grid: return {glsl::tile_grid_vert, glsl::tile_grid_frag};
    case Shader::effect: return {glsl::whole_view_vert, glsl::effect_frag};
    case Shader::stretch: break;
  }
  // clang-format on
  return {glsl::whole_view_vert, glsl::stretch_frag};
}

/// Shaders and programs report through functions of the same shape.
void require_built(const Context& gl, const Object& object, GLenum status, PFNGLGETSHADERIVPROC get,
                   PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint built = GL_FALSE;
  get(object.name(), status, &built);
  if (built != GL_FALSE) return;
  gl.require_alive();
  std::array<char, 1024> log{};
  get_log(object.name(), log.size(), nullptr, log.data());
  fail(ErrorCode::unavailable, "{} cannot build a shader: {}", gl.driver.name, log.data());
}

void attach_shader(const Context& gl, const Object& program, GLenum stage,
                   const std::string& source) {
  const Object shader(gl, ObjectKind::shader, stage);
  const char* text = source.c_str();
  gl.ShaderSource(shader.name(), 1, &text, nullptr);
  gl.CompileShader(shader.name());
  require_built(gl, shader, GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
  gl.AttachShader(program.name(), shader.name());
}

}  // namespace

Program::Program(const Context& gl, const ShaderVariant& variant, int atlas_side)
    : gl_(gl), program_(gl, ObjectKind::program) {
  const std::string start = preamble(gl, variant, atlas_side);
  const auto [vertex, fragment] = sources_of(variant.shader);
  attach_shader(gl, program_, GL_VERTEX_SHADER, start + glsl::vertex + vertex);
  attach_shader(gl, program_, GL_FRAGMENT_SHADER, start + glsl::fragment + fragment);
  gl.LinkProgram(program_.name());
  require_built(gl, program_, GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);

  const auto locate = [&](const char* name) {
    return gl.GetUniformLocation(program_.name(), name);
  };
  std::ranges::transform(uniform_names, locations_.begin(), locate);
  use();
  gl.Uniform1i(locate("u_atlas"), static_cast<GLint>(TextureUnit::atlas));
  gl.Uniform1i(locate("u_cells"), static_cast<GLint>(TextureUnit::cells));
  gl.Uniform1i(locate("u_backdrop"), static_cast<GLint>(TextureUnit::backdrop));
}

void Program::set(Uniform uniform, const std::array<GLint, 4>& value) const {
  const GLint location = locations_[static_cast<std::size_t>(uniform)];
  if (location >= 0) gl_.Uniform4i(location, value[0], value[1], value[2], value[3]);
}

Programs::Programs(const Context& gl, int atlas_side) : gl_(gl), atlas_side_(atlas_side) {
  for (const ShaderVariant& variant : std::initializer_list<ShaderVariant>{
           {.shader = Shader::quads},
           {.shader = Shader::quads, .any_scale = true},
           {.shader = Shader::quads,
            .turned = true,
            .tinted = true,
            .flashed = true,
            .linear = true,
            .backdrop = true,
            .any_scale = true},
           {.shader = Shader::triangles},
           {.shader = Shader::tile_quads},
           {.shader = Shader::tile_grid, .tinted = true, .any_scale = true, .layers = 4},
           {.shader = Shader::effect, .stage = "box_blur"},
           {.shader = Shader::stretch}}) {
    programs_.try_emplace(variant, gl, variant, atlas_side);
  }
  gl.UseProgram(0);
}

}  // namespace calque::detail::gl

#include "scenarios/back_ends.hpp"

#include <calque/cpu_renderer.hpp>
#include <calque/gl_renderer.hpp>
#include <memory>

namespace calque::test {

namespace {

template <class Renderer, class Options>
BackEnd back_end(const char* name, const Options& options) {
  return {name, [options]() -> RenderFunction {
            return [renderer = std::make_shared<Renderer>(options)](const Frame& frame) {
              return Rendered{renderer->render(frame), renderer->stats()};
            };
          }};
}

}  // namespace

std::vector<BackEnd> back_ends() {
  std::vector<BackEnd> built{back_end<CpuRenderer>("cpu", CpuOptions{})};
  if constexpr (CALQUE_OPENGL) {
    built.push_back(back_end<GlRenderer>("opengl", GlOptions{}));
    built.push_back(back_end<GlRenderer>("opengl_es", GlOptions{.prefer_es = true}));
  }
  return built;
}

}  // namespace calque::test

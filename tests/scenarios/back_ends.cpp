#include "scenarios/back_ends.hpp"

#include <calque/cpu_renderer.hpp>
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

std::vector<BackEnd> back_ends() { return {back_end<CpuRenderer>("cpu", CpuOptions{})}; }

}  // namespace calque::test

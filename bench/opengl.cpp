// The OpenGL back end beside SFML, as a Markdown table. SFML needs a display, which may be Xvfb.
//
//     bench_opengl [SCENE...]                   whole frames, to the end of glFinish
//     GALLIUM_NOOP=1 bench_opengl [SCENE...]    the time to submit them, on Mesa
//     GALLIUM_NOOP=1 bench_opengl cliffs        ten times the draws, as rows of the table of cliffs
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <calque/gl_renderer.hpp>
#include <calque/text.hpp>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "measure.hpp"
#include "opengl_peer.hpp"

namespace bench {
namespace {

/// Mesa then draws nothing, and a frame's time ends when its last call returns.
const bool submit_only = std::getenv("GALLIUM_NOOP") != nullptr;

/// A framebuffer like that of SFML's RenderTexture. It goes when its context does.
calque::GlTarget make_framebuffer() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, screen.width, screen.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, nullptr);
  calque::GlTarget target{.size = screen};
  glGenFramebuffers(1, &target.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  return target;
}

/// Renders what `Painter` paints.
template <class Painter>
class CalqueGl {
 public:
  template <class... Extra>
  explicit CalqueGl(const Scene& scene, Extra... extra) : painter_(scene, extra...) {}

  void draw(int frame, const std::vector<SpriteSpot>& spots) {
    renderer_.render(painter_.paint(frame, spots), target_);
  }

 private:
  Painter painter_;
  calque::GlTarget target_ = make_framebuffer();
  calque::GlRenderer renderer_{{.get_proc_address = [](const char* name) {
    return reinterpret_cast<void*>(sf::Context::getFunction(name));
  }}};
};

/// A kept Text at each of the crowd's spots.
class Labels {
 public:
  explicit Labels(const Scene& scene) {
    for (int i = 0; i < scene.crowd.count; ++i) labels_.emplace_back(fmt::format("unit {:05}", i));
  }

  calque::Frame paint(int /*frame*/, const std::vector<SpriteSpot>& spots) const {
    calque::Frame picture(screen);
    for (std::size_t i = 0; i < spots.size(); ++i)
      picture.draw(labels_[i], {spots[i].x, spots[i].y});
    return picture;
  }

 private:
  std::vector<calque::Text> labels_;
};

/// Each of the crowd's sprites in a layer of its own.
class LoneSprites {
 public:
  explicit LoneSprites(const Scene& scene) : layers_(static_cast<std::size_t>(scene.crowd.count)) {
    for (calque::SpriteLayer& layer : layers_)
      layer.set_sprite_image(layer.add_sprite(), scene.crowd.sheet,
                             {0, 0, Crowd::side, Crowd::side});
  }

  calque::Frame paint(int /*frame*/, const std::vector<SpriteSpot>& spots) {
    calque::Frame picture(screen);
    for (std::size_t i = 0; i < spots.size(); ++i) {
      layers_[i].set_sprite_location(0, {spots[i].x, spots[i].y, Crowd::side, Crowd::side});
      picture.draw(layers_[i]);
    }
    return picture;
  }

 private:
  std::vector<calque::SpriteLayer> layers_;
};

const sf::ContextSettings core_profile(0, 0, 0, 3, 3, sf::ContextSettings::Core);

/// Gives a drawer a context of its own. Changing context falls in a burst's untimed first frame.
template <class Drawer, class... Extra>
Contender in_own_context(const char* name, const sf::ContextSettings& settings, const Scene& scene,
                         Extra... extra) {
  const auto context = std::make_shared<sf::Context>(settings, 1, 1);
  const std::shared_ptr<Drawer> drawer(new Drawer(scene, extra...), [context](Drawer* done) {
    context->setActive(true);
    delete done;
  });
  const auto draw = [context, drawer](int frame, const std::vector<SpriteSpot>& spots) {
    if (sf::Context::getActiveContext() != context.get()) context->setActive(true);
    drawer->draw(frame, spots);
    if (!submit_only) glFinish();
  };
  return {name, draw, &scene};
}

std::vector<std::uint32_t> picture_of(const Contender& contender, int frame) {
  contender.draw(frame, contender.scene->crowd.at(frame));
  std::vector<std::uint32_t> pixels(std::size_t{screen.width} * screen.height);
  glReadPixels(0, 0, screen.width, screen.height, GL_BGRA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

void require_same_gl_pictures(std::span<const Contender> contenders) {
  for (const int frame : {76, 77}) {
    const std::vector<std::uint32_t> ours = picture_of(contenders.front(), frame);
    if (std::ranges::count(ours, ours.front()) == std::ssize(ours)) {
      throw std::runtime_error("the driver draws nothing");
    }
    for (const Contender& peer : contenders.subspan(1)) {
      // The one translucent layer may be rounded either way.
      if (const int found = largest_difference(picture_of(peer, frame), ours); found > 1) {
        throw std::runtime_error(fmt::format("{}: the picture of {} differs from Calque's by {}",
                                             peer.scene->name, peer.name, found));
      }
    }
  }
}

void print_gl_row(const Scene& scene) {
  const sf::ContextSettings legacy;
  const std::vector<Contender> contenders{
      in_own_context<CalqueGl<CalqueScene>>("Calque", core_profile, scene),
      in_own_context<SfmlScene>("SFML", legacy, scene, 32),
      in_own_context<SfmlScene>("SFML", legacy, scene, 64)};
  if (!submit_only) require_same_gl_pictures(contenders);

  const std::vector<double> ms = measure(contenders);
  const double unit = submit_only ? 1000 : 1;
  fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", scene.name, ms[1] * unit, ms[2] * unit,
             ms[0] * unit, std::min(ms[1], ms[2]) / ms[0]);
  std::fflush(stdout);
}

template <class Painter>
void print_gl_cliff(const char* what) {
  const Scene few = crowd(1'000);
  const Scene many = crowd(10'000);
  const std::vector<double> ms =
      measure(std::vector{in_own_context<CalqueGl<Painter>>("few", core_profile, few),
                          in_own_context<CalqueGl<Painter>>("many", core_profile, many)});
  fmt::print("| OpenGL: 1,000 {} | 10,000 | {:.2f} | {:.2f} | {:.1f} | 13 |\n", what, ms[0], ms[1],
             ms[1] / ms[0]);
}

Scene million() {
  Scene scene = crowd(1'000'000);
  scene.name = "million";
  return scene;
}

void run_gl(const std::vector<std::string>& chosen) {
  if (std::getenv("DISPLAY") == nullptr)
    throw std::runtime_error("it needs a display: use xvfb-run");
  const sf::Context
      first;  // SFML shares objects with its first context, which must be a legacy one
  if (std::ranges::count(chosen, "cliffs") > 0) {
    print_gl_cliff<Labels>("kept `Text` values");
    print_gl_cliff<LoneSprites>("layers of one moving sprite");
    return;
  }
  fmt::print(
      "\n### {}, on {}\n\n| scene | SFML, chunks of 32² | SFML, chunks of 64² | Calque | times the "
      "better |\n|---|--:|--:|--:|--:|\n",
      submit_only ? "Microseconds to submit a frame" : "Milliseconds for a whole frame",
      reinterpret_cast<const char*>(glGetString(GL_RENDERER)));

  const std::pair<std::string, Scene (*)()> makers[] = {
      {"scroll", [] { return scroll(); }},
      {"scroll-x3", [] { return scroll("scroll-x3", {.zoom = 3}); }},
      {"crowd", [] { return crowd(); }},
      {"smoke", [] { return smoke(); }},
      {"million", million}};
  for (const auto& [name, make] : makers) {
    // Drawing a million sprites takes a software driver minutes, so that has to be asked for.
    const bool by_default = submit_only || name != "million";
    if (chosen.empty() ? by_default : std::ranges::count(chosen, name) > 0) print_gl_row(make());
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run_gl({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_opengl: %s\n", error.what());
  return 1;
}

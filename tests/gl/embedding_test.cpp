#include <algorithm>
#include <calque/effects.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <functional>
#include <optional>
#include <thread>

#include "gl/host.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class Embedding : public OnBothApis {};
INSTANTIATE_TEST_SUITE_P(Gl, Embedding, testing::Bool(), OnBothApis::name);

constexpr Size window_size{60, 44};

/// Something for each way of drawing.
Frame busy_frame(Blend last_blend = Blend::normal) {
  const Image sheet = speckled({32, 32});
  TileLayer square(Tileset(sheet, {.tile_size = {8, 8}}));
  square.fill({0, 0, 6, 3}, Cell(6, Flip::diagonal));
  TileLayer diamonds(square.tileset(),
                     {.cell_size = {8, 4}, .orientation = Orientation::isometric});
  diamonds.fill({5, 0, 5, 4}, Cell(9));
  SpriteLayer sprites;
  sprites.set_texture(sheet);
  sprites.set_sprite_texture(sprites.add_sprite({33, 17, 21, 25}), Rect{1, 0, 1, 2});
  for (int i = 0; i < 300; ++i) sprites.add_sprite();

  Frame frame(window_size);
  frame.clear(blue);
  frame.draw(square);
  frame.draw(diamonds);
  frame.draw(sprites);
  Frame inner({20, 20});
  inner.fill_gradient({2, 2, 16, 16}, red, green);
  frame.draw(inner, Box{40, 0, 20, 20}, {.effect = effects::blur(2)});
  frame.set_clip(Rect{3, 20, 40, 15});
  frame.draw_image(sheet, {-4, 11}, {.blend = last_blend});
  return frame;
}

Image headless_picture(const Frame& frame) { return GlRenderer().render(frame); }

TEST_P(Embedding, AFramebufferGetsThePictureEitherWayUp) {
  for (const Blend blend : {Blend::normal, Blend::overlay}) {
    const Frame frame = busy_frame(blend);
    const Image expected = headless_picture(frame);
    const Host host(es(), window_size);
    GlRenderer renderer(Host::options());
    EXPECT_TRUE(same_picture(host.show(renderer, frame), expected));
    EXPECT_TRUE(same_picture(renderer.render(frame), expected));

    GlTarget flipped = host.target();
    flipped.flip_y = true;
    renderer.render(frame, flipped);
    EXPECT_TRUE(same_picture(host.shown(), paint(window_size, [&](int x, int y) {
                               return expected.pixel(x, window_size.height - 1 - y);
                             })));
  }
}

TEST_P(Embedding, AnAreaGetsTheFrameStretchedAndTheRestIsLeftAlone) {
  Frame frame({70, 66});  // four pieces under the texture limit
  const Image picture = speckled(frame.size());
  frame.draw_image(picture, {0, 0});
  const Host host(es(), {150, 140});
  GlRenderer renderer(Host::options(64));
  for (const Rect area : {Rect{7, 3, 70, 66}, Rect{-9, 100, 70, 66}, Rect{5, 4, 140, 132},
                          Rect{-20, -7, 233, 101}, Rect{500, 0, 70, 66}}) {
    Frame bars;
    bars.clear(red);
    renderer.render(bars, host.target());
    GlTarget target = host.target();
    target.area = area;
    renderer.render(frame, target);

    Frame expected(target.size);
    expected.clear(red);
    expected.draw_stretched(picture, Rect{}, {area.x, area.y, area.width, area.height});
    const Image shown = host.shown();
    EXPECT_TRUE(same_picture(shown, renderer.render(expected))) << area;
  }
}

TEST_P(Embedding, TheHostsStateDoesNotShow) {
  const Frame frame = busy_frame();
  const Image expected = headless_picture(frame);
  const Host host(es(), window_size);
  GlRenderer renderer(Host::options());
  const auto& gl = host.gl;
  const GLenum tests[] = {GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST, GL_BLEND};
  for (const GLenum test : tests) gl.Enable(test);
  gl.Scissor(1, 1, 2, 2);
  gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  gl.BlendEquationSeparate(GL_MIN, GL_MIN);
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 3);
  gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 5);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 8);
  GLuint name = 0;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, name);
  Host::function<PFNGLGENSAMPLERSPROC>("glGenSamplers")(1, &name);
  for (const GLuint unit : {0U, 1U, 2U}) gl.BindSampler(unit, name);

  EXPECT_TRUE(same_picture(host.show(renderer, frame), expected));
  gl.PixelStorei(GL_PACK_SKIP_ROWS, 9);
  EXPECT_TRUE(same_picture(renderer.render(frame), expected));
}

TEST_P(Embedding, ALostContextIsRebuiltWithTheSamePicture) {
  const Frame frame = busy_frame(Blend::difference);
  std::optional<Host> host(std::in_place, es(), window_size);
  GlRenderer renderer(Host::options());
  const Image before = host->show(renderer, frame);

  host.reset();
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "no OpenGL context is current",
                         [&] { renderer.render(frame); }));
  // In the new context, someone else has taken every name that the renderer had.
  host.emplace(!es(), window_size);
  GlRenderer neighbour(Host::options());
  host->show(neighbour, frame);

  EXPECT_TRUE(same_picture(host->show(renderer, frame), before));
  EXPECT_EQ(renderer.driver().es, !es());
  EXPECT_TRUE(same_picture(host->show(neighbour, frame), before));
}

TEST_P(Embedding, TheDestructorFreesItsOwnObjectsAndNoOthers) {
  const Frame frame = busy_frame(Blend::darken);
  std::optional<Host> host(std::in_place, es(), window_size);
  std::optional<GlRenderer> outlives(Host::options());
  host->show(*outlives, frame);
  host.emplace(es(), window_size);

  std::optional<GlRenderer> renderer(Host::options());
  host->show(*renderer, frame);
  const int textures = host->texture_count();
  outlives.reset();
  EXPECT_EQ(host->texture_count(), textures);
  renderer.reset();
  EXPECT_EQ(host->texture_count(), 1);
  EXPECT_EQ(host->buffer_count(), 0);
}

TEST_P(Embedding, AForgottenContextIsNotTouched) {
  const Host host(es(), window_size);
  std::optional<GlRenderer> renderer(Host::options());
  host.show(*renderer, busy_frame());
  const int textures = host.texture_count();
  renderer->forget_context();
  renderer.reset();
  EXPECT_EQ(host.texture_count(), textures);
}

TEST_P(Embedding, AHeadlessRendererLeavesTheHostsContextCurrent) {
  const Host host(es(), window_size);
  GlRenderer renderer(Host::options());
  const Frame frame = busy_frame();
  host.show(renderer, frame);
  const Image expected = GlRenderer({.prefer_es = !es()}).render(frame);
  EXPECT_TRUE(same_picture(host.shown(), expected));
}

TEST_P(Embedding, MistakesAreNamed) {
  const Frame frame(window_size);
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "no OpenGL context is current",
                         [] { const GlRenderer renderer(Host::options()); }));
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "there is no glGetString", [] {
    const GlRenderer renderer({.get_proc_address = [](const char*) -> void* { return nullptr; }});
  }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "less than 64",
                         [] { const GlRenderer renderer({.max_texture_size = 8}); }));
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "get_proc_address",
                         [&] { GlRenderer().render(frame, {.size = window_size}); }));

  const Host host(es(), window_size);
  GlRenderer renderer(Host::options());
  const auto render_to = [&](GlTarget target) {
    return [&, target] { renderer.render(frame, target); };
  };
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "no framebuffer 77",
                         render_to({.framebuffer = 77, .size = window_size})));
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "not complete", render_to({.size = window_size})));
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "cannot be -1 x 4", render_to({.size = {-1, 4}})));
}

TEST_P(Embedding, AFloatTargetGetsClampedColoursAndAnIntegerOneIsRefused) {
  const Host host(es(), {1, 1});
  GLint texture = 0;
  host.gl.GetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
  const auto store_as = [&](GLint stored, GLenum format, GLenum type) {
    host.gl.BindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture));
    host.gl.TexImage2D(GL_TEXTURE_2D, 0, stored, 1, 1, 0, format, type, nullptr);
  };
  GlRenderer renderer(Host::options());
  Frame frame({1, 1});
  frame.clear(red);
  frame.fill_rect({0, 0, 1, 1}, {255, 0, 255}, {.blend = Blend::add});
  frame.fill_rect({0, 0, 1, 1}, green, {.blend = Blend::subtract});

  store_as(GL_RGBA16F, GL_RGBA, GL_FLOAT);
  renderer.render(frame, host.target());
  std::array<float, 4> shown{};
  host.gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, shown.data());
  EXPECT_EQ(shown, (std::array<float, 4>{1, 0, 1, 1}));

  store_as(GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "holds integers",
                         [&] { renderer.render(frame, host.target()); }));
}

/// A driver with one of its functions replaced.
template <class Function>
GlOptions driver_with(std::string_view replaced, Function* function) {
  return {.get_proc_address = [=](const char* name) {
    return name == replaced ? reinterpret_cast<void*>(function) : Host::function<void*>(name);
  }};
}

TEST(GlDriver, OneThatCannotBuildTheShadersIsRefusedAtOnce) {
  const Host host(false, window_size);
  for (const char* step : {"glCompileShader", "glLinkProgram"}) {
    const GlOptions broken = driver_with(step, +[](GLuint) {});
    EXPECT_TRUE(fails_with(ErrorCode::unavailable, "cannot build a shader",
                           [&] { const GlRenderer renderer(broken); }));
  }
}

/// Runs before each shader is compiled, and says whether it may be.
std::function<bool()> before_compiling;

GlOptions driver_that_asks_first() {
  before_compiling = [] { return true; };
  return driver_with(
      "glCompileShader", +[](GLuint shader) {
        if (before_compiling()) Host::function<PFNGLCOMPILESHADERPROC>("glCompileShader")(shader);
      });
}

TEST(GlDriver, OneThatRefusesALaterShaderStillShowsPlainImages) {
  const Host host(false, window_size);
  GlOptions options = driver_that_asks_first();
  options.max_texture_size = 64;
  GlRenderer renderer(options);
  before_compiling = [] { return false; };
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "cannot build a shader",
                         [&] { renderer.render(busy_frame(), host.target()); }));
  for (const Size size : {window_size, Size{150, 90}}) {
    Frame frame(size);
    frame.draw_image(speckled(size), {0, 0});
    renderer.render(frame, host.target());
    EXPECT_TRUE(same_picture(renderer.render(frame), speckled(size)));
  }
}

TEST(GlDriver, AContextThatIsLostInMidFrameIsNamedAndThenRebuilt) {
  const Frame frame = busy_frame();
  const Image expected = headless_picture(frame);
  std::optional<Host> host(std::in_place, false, window_size);
  GlRenderer renderer(driver_that_asks_first());
  const GlTarget target = host->target();
  before_compiling = [&] {
    host.reset();
    return false;
  };
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "lost", [&] { renderer.render(frame, target); }));

  before_compiling = [] { return true; };
  host.emplace(false, window_size);
  EXPECT_TRUE(same_picture(host->show(renderer, frame), expected));
}

/// The calls that upload and draw, as u and d in the order that they were made.
std::string call_log;

template <const char* name, char letter, class... Arguments>
void* logging(void (* /*like*/)(Arguments...)) {
  return reinterpret_cast<void*>(+[](Arguments... arguments) {
    call_log += letter;
    Host::function<void (*)(Arguments...)>(name)(arguments...);
  });
}

TEST(GlDriver, EverythingIsUploadedBeforeTheFirstDraw) {
  const Host host(false, window_size);
  GlRenderer renderer({.get_proc_address = [](const char* wanted) {
#define CALQUE_LOGGED(function, letter)                                                \
  if (static constexpr char name[] = "gl" #function; std::string_view(wanted) == name) \
  return logging<name, letter>(decltype(detail::gl::Context::function){})
    CALQUE_LOGGED(BufferData, 'u');
    CALQUE_LOGGED(BufferSubData, 'u');
    CALQUE_LOGGED(TexSubImage2D, 'u');
    CALQUE_LOGGED(TexSubImage3D, 'u');
    CALQUE_LOGGED(DrawArrays, 'd');
    CALQUE_LOGGED(DrawArraysInstanced, 'd');
#undef CALQUE_LOGGED
    return Host::function<void*>(wanted);
  }});
  call_log.clear();
  renderer.render(busy_frame(Blend::overlay), host.target());
  EXPECT_EQ(call_log.rfind('u') + 1, call_log.find('d')) << call_log;
  EXPECT_EQ(std::ranges::count(call_log, 'd'), renderer.stats().draw_calls);
}

TEST(GlHeadless, AMovedFromRendererSaysSo) {
  std::vector<GlRenderer> renderers(1);
  GlRenderer taken = std::move(renderers[0]);
  renderers[0].forget_context();
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from",
                         [&] { renderers[0].render(Frame({1, 1})); }));
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from", [&] { renderers[0].driver(); }));
  EXPECT_EQ(taken.render(Frame({2, 1})).width(), 2);
}

TEST(GlHeadless, ARendererMayMoveBetweenThreads) {
  GlRenderer renderer;
  const Frame frame = busy_frame();
  const Image here = renderer.render(frame);
  Image there;
  std::thread([&] { there = renderer.render(frame); }).join();
  EXPECT_TRUE(same_picture(there, here));
}

TEST(GlHeadless, EmptyAndTinyFramesRender) {
  GlRenderer renderer;
  EXPECT_TRUE(renderer.render(Frame()).empty());
  EXPECT_TRUE(renderer.render(Frame({0, 9})).empty());
  Frame dot({1, 1});
  dot.clear({10, 20, 30, 128});
  EXPECT_TRUE(same_picture(renderer.render(dot), plain({1, 1}, {10, 20, 30, 128})));
}

const GLubyte* pretend_string(GLenum name) {
  return reinterpret_cast<const GLubyte*>(name == GL_RENDERER ? "AMD Radeon RX 580 (LLVM 15.0.6)"
                                                              : "4.6 (Core Profile)");
}

TEST(GlDriver, SoftwareIsToldFromHardware) {
  const Host host(false, window_size);
  const GlDriver real = GlRenderer(Host::options()).driver();
  EXPECT_TRUE(real.software || real.name.find("llvmpipe") == std::string::npos);

  const GlRenderer renderer(driver_with("glGetString", pretend_string));
  EXPECT_FALSE(renderer.driver().software);
}

}  // namespace
}  // namespace calque::test

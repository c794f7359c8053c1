#pragma once

#include <utility>

#include "gui/canvas.hpp"
#include "gui/gui_core.hpp"

namespace calque::test {

/// A desktop that does what a test says: scales and states that X servers do not have.
class StagedDisplay final : public detail::Display, detail::CpuPresenter {
 public:
  StagedDisplay(Size pixels, Size units) : CpuPresenter(1), window{pixels, units} {}

  detail::WindowNews poll(const detail::WindowWishes& /*wishes*/) override {
    return std::exchange(news, {});
  }
  detail::WindowState state() const override { return window; }
  Presenter& presenter() override { return *this; }
  void present(const Frame& /*frame*/) override {
    if (has_broken_opengl) throw Error(ErrorCode::unavailable, "cannot build a shader");
    ++presented;
  }
  Backend backend() const override { return has_broken_opengl ? Backend::opengl : Backend::cpu; }
  void switch_to_cpu() override { has_broken_opengl = false; }

  detail::WindowState window;
  detail::WindowNews news;
  int presented = 0;
  bool has_broken_opengl = false;
};

struct Staged {
  Staged(const GuiOptions& options, Size pixels, Size units)
      : Staged(options, std::make_unique<StagedDisplay>(pixels, units)) {}
  Staged(const GuiOptions& options, std::unique_ptr<StagedDisplay> made)
      : display(*made), gui({options, {}, {}, std::move(made)}) {}

  StagedDisplay& display;
  detail::GuiCore gui;
};

}  // namespace calque::test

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
  void present(const Frame& /*frame*/) override { ++presented; }

  detail::WindowState window;
  detail::WindowNews news;
  int presented = 0;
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

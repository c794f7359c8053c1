#pragma once

#include <gtest/gtest.h>

#include <calque/frame.hpp>
#include <calque/render_stats.hpp>
#include <functional>
#include <string>
#include <vector>

namespace calque::test {

struct Rendered {
  Image picture;
  RenderStats stats;
};

using RenderFunction = std::function<Rendered(const Frame&)>;

struct BackEnd {
  std::string name;
  std::function<RenderFunction()> start;

  friend std::ostream& operator<<(std::ostream& out, const BackEnd& back_end) {
    return out << back_end.name;
  }
};

/// Every back end that is built.
std::vector<BackEnd> back_ends();

}  // namespace calque::test

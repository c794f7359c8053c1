#pragma once

#include <calque/geometry.hpp>
#include <calque/image.hpp>

namespace calque {

/// A nine-slice picture, which `Frame::draw` fits to any box: the corners keep their size, the
/// sides stretch one way and the centre both ways.
struct Panel {
  Image image = {};
  Rect center = {};  ///< The pixels that stretch, counted from the corner of `source`.
  Rect source = {};  ///< In pixels. Empty means the whole image.
};

}  // namespace calque

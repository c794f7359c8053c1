#pragma once

#include <calque/geometry.hpp>
#include <calque/image.hpp>

namespace calque {

/// A nine-slice picture, which `Frame::draw` fits to any box: the corners keep their size, the
/// sides stretch one way and the centre both ways. It is the background of a dialogue or a menu.
///
///     const Panel panel{.image = load_image("panel.png"), .center = {4, 4, 4, 4}};
///     frame.draw(panel, {10, 128, 300, 46});
struct Panel {
  Image image = {};
  Rect center = {};  ///< The pixels that stretch, counted from the corner of `source`.
  Rect source = {};  ///< In pixels. Empty means the whole image.
};

}  // namespace calque

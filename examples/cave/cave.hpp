#pragma once

#include <calque/calque.hpp>

/// A new cave, the same for each seed. Its layer "Ground" has the terrains "floor", "rock" and
/// "bricks". Its layer "Things" has crystals, and a point named "hero".
calque::Map generate_cave(const calque::Image& sheet, int seed);

/// The cells that may be painted: the rest keep the cave closed.
calque::Rect inner_cells(const calque::Map& cave);

/// A torch that stands at a point, to add to "Things".
calque::MapObject torch_at(calque::Point foot);

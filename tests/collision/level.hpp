#pragma once

#include <gtest/gtest.h>

#include <calque/map.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {

/// The tiles of a `level`, in the order of their ids:
///
///     #    a block                             ~  a sensor of the class "water"
///     / \  slopes of 45 degrees                -  a one-way platform
///     a b  halves of a slope of 27 degrees     ,  a one-way slope
///     _    3 px of floor                       *  a block 100 px to the right of its cell
///     !    a slope of 76 degrees               r  no shape, and the class "rock"
inline constexpr std::string_view tile_letters = "#/\\ab_!~-,*r";

Cell tile_for(char letter);
/// Cells of 16 px in the layer "Ground", under the empty object layer "Things". With no rows it is
/// infinite.
Map level(const std::vector<std::string>& rows);

Properties flags(const std::vector<std::string>& names);
MapObject add_box(Map& map, const Box& box,
                  const std::vector<std::string>& true_properties = {"solid"});

/// Whether a box overlaps what is solid from every side, by `Shape::overlaps`.
bool is_inside(const Map& map, const Box& box, const CollisionOptions& options = {});

}  // namespace calque::test

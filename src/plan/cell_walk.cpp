#include "plan/cell_walk.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/rects.hpp"

namespace calque::detail {

namespace {

/// Where a cell's corner must be, from the grid's origin and before any stagger, to show in `area`.
Box corner_range(const TileLayerData& layer, const Box& area) {
  const Point shift{Coord::from_steps(layer.layout.shift.x),
                    Coord::from_steps(layer.layout.shift.y)};
  return {area.x - layer.overhang.right() - shift.x - layer.grid.origin.x,
          area.y - layer.overhang.bottom() - shift.y - layer.grid.origin.y,
          area.width + layer.overhang.width + shift.x,
          area.height + layer.overhang.height + shift.y};
}

/// The cells whose corners can lie in a box, by inverting the layout at the box's four corners.
Rect cell_range(const TileLayerData& layer, const Box& corners) {
  const auto real = [](std::int64_t steps) { return static_cast<double>(steps); };
  const Layout::Steps column = layer.layout.per_column;
  const Layout::Steps row = layer.layout.per_row;
  const double determinant = real(column.x * row.y - column.y * row.x);
  double left = HUGE_VAL;
  double top = HUGE_VAL;
  double right = -HUGE_VAL;
  double bottom = -HUGE_VAL;
  for (const double x : {real(corners.x.steps()), real(corners.right().steps())}) {
    for (const double y : {real(corners.y.steps()), real(corners.bottom().steps())}) {
      const double cell_x = (x * real(row.y) - y * real(row.x)) / determinant;
      const double cell_y = (y * real(column.x) - x * real(column.y)) / determinant;
      left = std::min(left, cell_x);
      right = std::max(right, cell_x);
      top = std::min(top, cell_y);
      bottom = std::max(bottom, cell_y);
    }
  }
  const auto whole_cells = [](double value) {
    return static_cast<int>(std::clamp(value, -0x1p29 - 2, 0x1p29 + 2));
  };
  const int x = whole_cells(std::ceil(left));
  const int y = whole_cells(std::ceil(top));
  return intersect(layer.bounds, {x, y, whole_cells(std::floor(right)) + 1 - x,
                                  whole_cells(std::floor(bottom)) + 1 - y});
}

/// Which way rows and columns go. Only grids of plain rows have a choice.
GridPoint directions(const Grid& grid) {
  if (grid.orientation != Orientation::orthogonal && grid.orientation != Orientation::oblique) {
    return {1, 1};
  }
  const bool leftwards = grid.order == RenderOrder::left_down || grid.order == RenderOrder::left_up;
  const bool upwards = grid.order == RenderOrder::right_up || grid.order == RenderOrder::left_up;
  return {leftwards ? -1 : 1, upwards ? -1 : 1};
}

}  // namespace

CellWalk::CellWalk(const TileLayerData& layer, const Box& area) : layer_(&layer) {
  const Box corners = corner_range(layer, area);
  range_ = cell_range(layer, corners);
  if (layer.grid.orientation != Orientation::isometric) {
    run_count_ = std::int64_t{range_.height} * (layer.layout.shifts_columns ? 2 : 1);
    return;
  }
  const Layout::Steps half = layer.layout.per_column;
  first_sum_ = std::max<std::int64_t>(floor_div(corners.y.steps(), half.y), range_.x + range_.y);
  const std::int64_t last_sum = std::min<std::int64_t>(floor_div(corners.bottom().steps(), half.y),
                                                       range_.right() + range_.bottom() - 2);
  least_difference_ = floor_div(corners.x.steps(), half.x);
  most_difference_ = floor_div(corners.right().steps(), half.x);
  run_count_ = last_sum + 1 - first_sum_;
}

CellRun CellWalk::run(std::int64_t index) const {
  if (layer_->grid.orientation == Orientation::isometric) {
    const std::int64_t sum = first_sum_ + index;
    const std::int64_t first = std::max(
        {floor_div(sum + least_difference_, 2), std::int64_t{range_.x}, sum - range_.bottom() + 1});
    const std::int64_t last = std::min(
        {floor_div(sum + most_difference_, 2), std::int64_t{range_.right()} - 1, sum - range_.y});
    if (last < first) return {};
    return {{static_cast<int>(first), static_cast<int>(sum - first)},
            {1, -1},
            static_cast<int>(last - first + 1)};
  }
  if (layer_->layout.shifts_columns) {
    // A row's upper columns, then the ones that are shifted down.
    const bool lower = index % 2 == 1;
    const int skip = layer_->layout.shifted({range_.x, 0}) == lower ? 0 : 1;
    return {{range_.x + skip, range_.y + static_cast<int>(index / 2)},
            {2, 0},
            (range_.width - skip + 1) / 2};
  }
  const GridPoint way = directions(layer_->grid);
  const auto row = static_cast<int>(index);
  return {{way.x > 0 ? range_.x : range_.right() - 1,
           way.y > 0 ? range_.y + row : range_.bottom() - 1 - row},
          {way.x, 0},
          range_.width};
}

bool CellWalk::sparse() const {
  constexpr std::int64_t page_cells = std::int64_t{CellPage::side} * CellPage::side;
  return area(range_) / page_cells >
         16 * static_cast<std::int64_t>(layer_->cells.page_count()) + 256;
}

std::vector<GridPoint> CellWalk::gather() const {
  std::vector<GridPoint> cells;
  for_each_page(layer_->cells, range_, [&](GridPoint at, const Shared<CellPage>& page) {
    const Rect part = intersect(cells_of_page(at), range_);
    for (int y = part.y; y < part.bottom(); ++y) {
      for (int x = part.x; x < part.right(); ++x) {
        if (page->words[CellPage::slot({x, y})] != 0) cells.push_back({x, y});
      }
    }
  });
  const GridPoint way = directions(layer_->grid);
  std::ranges::sort(cells, {}, [&](GridPoint cell) {
    const bool isometric = layer_->grid.orientation == Orientation::isometric;
    return std::tuple(isometric ? cell.x + cell.y : cell.y * way.y,
                      layer_->layout.shifts_columns && layer_->layout.shifted(cell),
                      cell.x * way.x);
  });
  return cells;
}

}  // namespace calque::detail

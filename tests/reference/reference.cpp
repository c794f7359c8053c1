#include "reference/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "core/frame_data.hpp"
#include "reference/blending.hpp"

namespace calque::test {

namespace {

using detail::DrawState;

/// One picture to draw, in its layer's coordinates.
struct Piece {
  const detail::ImageData* image;
  Rect source;
  Box box;
  std::uint32_t tint;
  Flip flip;
  double degrees;
  Coord sort_y;
  const DrawState* state;
};

Channels split(std::uint32_t word) {
  return {static_cast<int>(word & 255), static_cast<int>(word >> 8 & 255),
          static_cast<int>(word >> 16 & 255), static_cast<int>(word >> 24)};
}

Channels tinted(const Channels& color, const Channels& tint) {
  return {times(color[0], tint[0]), times(color[1], tint[1]), times(color[2], tint[2]),
          times(color[3], tint[3])};
}

// From draws to pieces.

std::tuple<int, int, int> drawing_order(const Grid& grid, GridPoint at) {
  switch (grid.orientation) {
    case Orientation::isometric:
      return {at.x + at.y, 0, at.x};
    case Orientation::staggered:
    case Orientation::hexagonal:
      return {at.y, (grid.cell_box(at).y - grid.cell_box({0, at.y}).y).floor(), at.x};
    default:
      const bool up = grid.order == RenderOrder::right_up || grid.order == RenderOrder::left_up;
      const bool left = grid.order == RenderOrder::left_down || grid.order == RenderOrder::left_up;
      return {up ? -at.y : at.y, 0, left ? -at.x : at.x};
  }
}

void add_cells(const detail::TileLayerData& layer, const DrawState& state, detail::Micros time,
               std::vector<Piece>& pieces) {
  std::vector<std::pair<std::tuple<int, int, int>, GridPoint>> filled;
  layer.cells.for_each_page([&](GridPoint page_at, const auto& page) {
    constexpr int side = detail::CellPage::side;
    for (int i = 0; i < side * side; ++i) {
      const GridPoint at{page_at.x * side + i % side, page_at.y * side + i / side};
      if (page->words[static_cast<std::size_t>(i)] != 0) {
        filled.emplace_back(drawing_order(layer.grid, at), at);
      }
    }
  });
  std::ranges::sort(filled, [](const auto& a, const auto& b) { return a.first < b.first; });

  const bool square = layer.grid.orientation == Orientation::orthogonal ||
                      layer.grid.orientation == Orientation::oblique;
  for (const auto& [order, at] : filled) {
    const Cell cell = detail::unpack(layer.cells.get(at));
    const Tile* tile = layer.shown(cell, time);
    if (tile == nullptr) continue;
    const Box box = layer.grid.cell_box(at);
    const detail::TilePlacement placed = layer.place(*tile, cell.flip);
    const Coord foot = square ? box.bottom() : box.center().y;
    pieces.push_back({detail::data_of(tile->image), tile->source, placed.box.moved(box.position()),
                      0xFFFFFFFF, placed.flip, placed.degrees,
                      foot + (*layer.palette)[cell.tileset].find(cell.id)->sort_offset, &state});
  }
}

void add_sprites(const detail::SpriteLayerData& layer, const DrawState& state, detail::Micros time,
                 std::vector<Piece>& pieces) {
  for (std::size_t i = 0; i < layer.count; ++i) {
    const detail::SpriteRecord& sprite = layer.record(i);
    Pose pose;
    if (sprite.look == detail::Look::sheet) {
      const auto [width, height] = layer.tile_size;
      const Rect tiles = sprite.tiles.rect();
      pose = {layer.sheet,
              {tiles.x * width, tiles.y * height, tiles.width * width, tiles.height * height}};
    } else if (sprite.look == detail::Look::own) {
      const auto& own =
          layer.pages[i / detail::SpritePage::size]->own[i % detail::SpritePage::size];
      pose = own.animation->pose_at(time - own.start);
    }
    if (pose.image.empty()) continue;
    pieces.push_back({detail::data_of(pose.image), pose.source, sprite.location(), sprite.tint,
                      sprite.flip, sprite.degrees,
                      sprite.location().bottom() + Coord::from_steps(sprite.sort_offset), &state});
  }
}

std::vector<Piece> pieces_of(const detail::FrameData& frame) {
  std::vector<Piece> pieces;
  std::ptrdiff_t group_start = 0;
  for (const detail::Draw& draw : frame.draws) {
    if (draw.tiles() != nullptr) add_cells(*draw.tiles(), draw.state, frame.time, pieces);
    if (draw.sprites() != nullptr) add_sprites(*draw.sprites(), draw.state, frame.time, pieces);
    if (const detail::LonePicture* lone = draw.picture()) {
      pieces.push_back({lone->image.get(), lone->source.rect(), lone->location, lone->tint,
                        Flip::none, lone->degrees, lone->location.bottom(), &draw.state});
    }
    if (!draw.state.sorted) group_start = std::ssize(pieces);
    std::stable_sort(pieces.begin() + group_start, pieces.end(), [](const auto& a, const auto& b) {
      return a.state->projection.y.raised(a.sort_y.steps()) <
             b.state->projection.y.raised(b.sort_y.steps());
    });
  }
  return pieces;
}

// From pieces to pixels.

/// A piece's source after its flips, and then `quarters` turns clockwise.
struct Oriented {
  const Piece& piece;
  int quarters = 0;

  Size size() const {
    const Rect& source = piece.source;
    const bool swapped = has_flip(piece.flip, Flip::diagonal) != (quarters % 2 == 1);
    return swapped ? Size{source.height, source.width} : source.size();
  }

  Channels at(int u, int v) const {
    if (quarters > 0) return Oriented{piece, quarters - 1}.at(v, size().width - 1 - u);
    if (has_flip(piece.flip, Flip::horizontal)) u = size().width - 1 - u;
    if (has_flip(piece.flip, Flip::vertical)) v = size().height - 1 - v;
    if (has_flip(piece.flip, Flip::diagonal)) std::swap(u, v);
    return split(piece.image->row(piece.source.y + v)[piece.source.x + u]);
  }

  /// At fractions of the width and the height.
  Channels filtered(double across, double down) const {
    const auto [width, height] = size();
    const double u = std::clamp(across * width - 0.5, 0.0, width - 1.0);
    const double v = std::clamp(down * height - 0.5, 0.0, height - 1.0);
    std::array<double, 4> sum{};
    for (const int y : {static_cast<int>(v), static_cast<int>(v) + 1}) {
      for (const int x : {static_cast<int>(u), static_cast<int>(u) + 1}) {
        const Channels texel = at(std::min(x, width - 1), std::min(y, height - 1));
        const double weight = (1 - std::abs(u - x)) * (1 - std::abs(v - y));
        for (std::size_t c = 0; c < 4; ++c) sum[c] += weight * texel[c];
      }
    }
    Channels result;
    for (std::size_t c = 0; c < 4; ++c) result[c] = static_cast<int>(std::lround(sum[c]));
    return result;
  }
};

class Canvas {
 public:
  explicit Canvas(const detail::FrameData& frame)
      : size_(frame.size),
        pixels_(static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(size_.height),
                split(frame.background)),
        roundings_(pixels_.size()) {}

  void draw(const Piece& piece) {
    if (std::fmod(piece.degrees, 90) == 0) {
      draw_upright(piece);
    } else {
      draw_rotated(piece);
    }
  }

  Reference finish() {
    std::vector<std::uint32_t> words;
    words.reserve(pixels_.size());
    for (const Channels& p : pixels_) {
      words.push_back(static_cast<std::uint32_t>(p[0] | p[1] << 8 | p[2] << 16 | p[3] << 24));
    }
    return {Image::from_premultiplied(size_, words), roundings_};
  }

 private:
  static std::int64_t edge(const detail::Axis& axis, Coord w) {
    return (w.steps() * axis.zoom + axis.bias) >> 24;
  }
  static double exact_edge(const detail::Axis& axis, Coord w) {
    return static_cast<double>((w.steps() * axis.zoom + axis.bias) >> 16) / 256 - 0.5;
  }

  void draw_upright(const Piece& piece) {
    const Oriented source{piece, static_cast<int>(piece.degrees) / 90};
    Box box = piece.box;
    if (source.quarters % 2 == 1) {
      const Coord half = Coord::from_steps((box.width - box.height).steps() / 2);
      box = {box.x + half, box.y - half, box.height, box.width};
    }
    const auto& [across, down] = piece.state->projection;
    const std::int64_t left = edge(across, box.x);
    const std::int64_t top = edge(down, box.y);
    const std::int64_t dw = edge(across, box.right()) - left;
    const std::int64_t dh = edge(down, box.bottom()) - top;
    const Rect& clip = piece.state->clip;
    const auto [sw, sh] = source.size();
    const auto fraction = [](std::int64_t i, std::int64_t n) {
      return (static_cast<double>(i) + 0.5) / static_cast<double>(n);
    };
    for (auto j = std::max<std::int64_t>(0, clip.y - top); j < dh && top + j < clip.bottom(); ++j) {
      for (auto i = std::max<std::int64_t>(0, clip.x - left); i < dw && left + i < clip.right();
           ++i) {
        const auto u = static_cast<int>(((2 * i + 1) * sw - 1) / (2 * dw));
        const auto v = static_cast<int>(((2 * j + 1) * sh - 1) / (2 * dh));
        const bool linear = piece.state->filter == Filter::linear;
        put(piece, left + i, top + j,
            linear ? source.filtered(fraction(i, dw), fraction(j, dh)) : source.at(u, v));
      }
    }
  }

  void draw_rotated(const Piece& piece) {
    const Oriented source{piece};
    const auto& [across, down] = piece.state->projection;
    const double left = exact_edge(across, piece.box.x);
    const double top = exact_edge(down, piece.box.y);
    const double width = exact_edge(across, piece.box.right()) - left;
    const double height = exact_edge(down, piece.box.bottom()) - top;
    const double cos = std::cos(piece.degrees * std::numbers::pi / 180);
    const double sin = std::sin(piece.degrees * std::numbers::pi / 180);
    const Rect& clip = piece.state->clip;
    for (int y = clip.y; y < clip.bottom(); ++y) {
      const double dy = y + 0.5 - top - height / 2;
      if (std::abs(dy) > width + height) continue;
      for (int x = clip.x; x < clip.right(); ++x) {
        const double dx = x + 0.5 - left - width / 2;
        const double u = (dx * cos + dy * sin) / width + 0.5;
        const double v = (dy * cos - dx * sin) / height + 0.5;
        if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) continue;
        put(piece, x, y,
            piece.state->filter == Filter::linear
                ? source.filtered(u, v)
                : source.at(static_cast<int>(u * source.size().width),
                            static_cast<int>(v * source.size().height)));
      }
    }
  }

  void put(const Piece& piece, std::int64_t x, std::int64_t y, const Channels& texel) {
    const Channels color = tinted(texel, tinted(split(piece.tint), split(piece.state->tint)));
    const auto index = static_cast<std::size_t>(y * size_.width + x);
    pixels_[index] = blend_reference(piece.state->blend, color, pixels_[index]);
    if (color[3] == 255 && piece.state->blend == Blend::normal) {
      roundings_[index] = 0;
    } else if (color[3] != 0) {
      ++roundings_[index];
    }
  }

  Size size_;
  std::vector<Channels> pixels_;
  std::vector<int> roundings_;
};

}  // namespace

Reference render_reference(const Frame& frame) {
  Canvas canvas(detail::data_of(frame));
  for (const Piece& piece : pieces_of(detail::data_of(frame))) canvas.draw(piece);
  return canvas.finish();
}

}  // namespace calque::test

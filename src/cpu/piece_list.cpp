#include "cpu/piece_list.hpp"

#include <numeric>
#include <utility>

namespace calque::detail {

namespace {
/// How many pieces deep a band must be before finding its hidden rows costs less than painting
/// them.
constexpr std::int64_t crowd_depth = 4;
}  // namespace

void PieceList::reset(const Rect& view) {
  view_ = view;
  ++serial_;
  styles_.clear();
  turned_.clear();
  flashing_styles_ = 0;
  fence_ = 0;
  entries_.clear();
  hiding_area_ = 0;
}

void PieceList::add(const FilledPath& path, const DrawState& state) {
  add_unshared({&path, &state}, path.bounds);
}

void PieceList::add(const Mesh& mesh, const DrawState& state) {
  for (const Triangle& triangle : mesh.triangles) {
    add_unshared({MeshTriangle{&triangle, mesh.image.get()}, &state}, triangle.bounds);
  }
}

void PieceList::add_turned(const Quad& quad, const DrawState& state) {
  const Turn turn(quad);
  const Rect visible = intersect(intersect(turn.bounds(), view_), state.clip);
  if (visible.empty()) return;
  add_unshared({TurnedIndex{turned_.size()}, &state}, visible);
  turned_.emplace_back(quad, turn, state, visible);
}

void PieceList::add_unshared(const Style& style, const Rect& bounds) {
  const Rect visible = intersect(intersect(bounds, view_), style.state->clip);
  if (visible.empty()) return;
  add_entry({Piece::unshared, 0, static_cast<std::uint32_t>(styles_.size()), opaque_white},
            visible.y, visible.bottom());
  styles_.push_back(style);
}

/// Sprites that flash alike share a style, and so a stamp. Once there are too many such styles,
/// each piece carries its flash, which is then applied as it is drawn.
Piece PieceList::flashing_piece(Quad quad, const DrawState& state) {
  constexpr std::size_t most_flashing_styles = 64;
  const bool takes_flash = flashing_styles_ >= most_flashing_styles;
  const Pixel color = takes_flash ? std::exchange(quad.flash, 0) : opaque_white;
  const std::size_t before = styles_.size();
  const std::uint32_t style = share_style(quad, quad.tint, takes_flash, state);
  flashing_styles_ += styles_.size() - before;
  return {quad.dest.x, quad.dest.y, style, color};
}

std::uint32_t PieceList::add_shared_style(Quad quad, Pixel tint, bool takes_flash,
                                          const DrawState& state) {
  quad.dest = whole(quad.dest.size());
  quad.tint = tint;
  styles_.push_back({SharedQuad{quad, 1, takes_flash}, &state});
  return static_cast<std::uint32_t>(styles_.size() - 1);
}

/// A counting sort, which keeps each band's pieces in order.
void PieceList::sort_into_bands() {
  band_ends_.assign(static_cast<std::size_t>(view_.bottom() / band_height) + 2, 0);
  for (const Entry& entry : entries_) {  // each band's count less the one before, which may wrap
    ++band_ends_[entry.first_band];
    --band_ends_[entry.last_band + 1U];
  }
  std::partial_sum(band_ends_.begin(), band_ends_.end(), band_ends_.begin());
  std::exclusive_scan(band_ends_.begin(), band_ends_.end(), band_ends_.begin(), std::size_t{0});
  banded_.resize(band_ends_.back());
  for (const auto& [piece, first, last] : entries_) {
    for (std::size_t band = first; band <= last; ++band) banded_[band_ends_[band]++] = piece;
  }

  const std::int64_t mean_area = hiding_area_ / std::max<std::int64_t>(std::ssize(banded_), 1) + 1;
  least_crowd_ = static_cast<std::size_t>(crowd_depth * view_.width * band_height / mean_area) + 2;

  styles_.settle();
  turned_.settle();
  entries_.settle();
  banded_.settle();
}

std::span<const Piece> PieceList::in_band(int band) const {
  const auto index = static_cast<std::size_t>(band);
  const std::size_t start = index == 0 ? 0 : band_ends_[index - 1];
  return std::span(banded_).subspan(start, band_ends_[index] - start);
}

}  // namespace calque::detail

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cpu/art_numbers.hpp"
#include "cpu/cell_lister.hpp"
#include "cpu/piece_list.hpp"
#include "cpu/sprite_lister.hpp"
#include "cpu/tile_batch.hpp"
#include "plan/sorter.hpp"

namespace calque::detail {

/// A frame as steps that any thread can paint on any band: batches of tile layers, and the pieces
/// between them.
class Schedule {
 public:
  /// A batch, to be painted after the pieces whose style is below `fence`, and before the rest.
  struct Stop {
    TileBatch batch;
    std::uint32_t fence = 0;
  };

  /// For the part `view` of a frame, which must outlive its use here.
  void build(const FrameData& frame, const Rect& view, Plan& plan);
  /// Call once a frame of the game is painted, with all the Frames inside it.
  void end_frame();

  std::uint32_t frame_number() const { return frame_number_; }
  Pixel background() const { return frame_->background; }
  /// Whether the first piece is opaque over the whole view.
  bool hides_background() const { return hides_background_; }
  Micros time() const { return frame_->time; }
  std::span<const Stop> stops() const { return std::span(stops_).first(stop_count_); }
  const PieceList& pieces() const { return pieces_; }
  /// Batches, and stretches of pieces.
  int step_count() const;

 private:
  std::span<const Draw> visible_draws(Plan& plan);
  void add_pieces(const Draw& draw, Plan& plan);
  void add_to_batch(const Draw& draw);

  const FrameData* frame_ = nullptr;
  Rect view_;
  std::uint32_t frame_number_ = 1;
  bool hides_background_ = false;
  std::vector<Stop> stops_;  // those past the count are kept for their memory
  std::size_t stop_count_ = 0;
  PieceList pieces_;
  CellLister cells_;
  SpriteLister sprites_;
  ArtNumbers art_numbers_;
  Sorter sorter_;
};

}  // namespace calque::detail

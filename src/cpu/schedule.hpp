#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cpu/lattice.hpp"
#include "cpu/looks.hpp"
#include "cpu/quad_list.hpp"
#include "plan/sorter.hpp"

namespace calque::detail {

/// A frame as passes that any thread can paint on any band: lattices, and quads between them.
class Schedule {
 public:
  /// A lattice, to be painted after the quads whose motif is below `fence`, and before the rest.
  struct Stop {
    Lattice lattice;
    std::uint32_t fence = 0;
  };

  /// For the part `view` of a frame, which must outlive its use here.
  void build(const FrameData& frame, const Rect& view);

  Pixel background() const { return frame_->background; }
  Micros time() const { return frame_->time; }
  std::span<const Stop> stops() const { return std::span(stops_).first(stop_count_); }
  const QuadList& quads() const { return quads_; }
  /// Lattices, and stretches of quads.
  int pass_count() const;

 private:
  void add_to_lattice(const Draw& draw);

  const FrameData* frame_ = nullptr;
  Rect view_;
  std::vector<Stop> stops_;  // those past the count are kept for their memory
  std::size_t stop_count_ = 0;
  QuadList quads_;
  Looks looks_;
  Sorter sorter_;
};

}  // namespace calque::detail

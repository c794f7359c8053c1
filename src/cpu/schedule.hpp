#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cpu/lattice.hpp"
#include "cpu/looks.hpp"
#include "plan/sorter.hpp"

namespace calque::detail {

struct ScheduledQuad {
  Quad quad;
  const DrawState* state;
};

/// A frame as passes that any thread can paint on any band: lattices, and quads between them.
class Schedule {
 public:
  /// A lattice, to be painted before quad `before_quad` and after those before it.
  struct Stop {
    Lattice lattice;
    std::uint32_t before_quad = 0;
  };

  /// For the part `view` of a frame, which must outlive its use here.
  void build(const FrameData& frame, const Rect& view);

  Pixel background() const { return frame_->background; }
  Micros time() const { return frame_->time; }
  std::span<const Stop> stops() const { return std::span(stops_).first(stop_count_); }
  std::span<const ScheduledQuad> quads() const { return quads_; }
  /// The indices of the quads that touch a band, in order.
  std::span<const std::uint32_t> quads_in_band(int band) const;
  /// Lattices, and stretches of quads.
  int pass_count() const;

 private:
  struct BandRange {
    std::uint16_t first;
    std::uint16_t last;
  };

  void add_to_lattice(const Draw& draw);
  void add_quad(const Quad& quad, const DrawState& state);
  void bin_quads();

  const FrameData* frame_ = nullptr;
  Rect view_;
  std::vector<Stop> stops_;  // those past the count are kept for their memory
  std::size_t stop_count_ = 0;
  Reused<ScheduledQuad> quads_;
  Reused<BandRange> quad_bands_;
  Reused<std::uint32_t> binned_;
  std::vector<std::size_t> band_ends_;
  Looks looks_;
  Sorter sorter_;
};

}  // namespace calque::detail

#pragma once

#include <array>
#include <calque/frame.hpp>
#include <map>
#include <optional>
#include <vector>

#include "core/draw.hpp"

namespace calque::detail {

/// What the Frames inside a Frame will cost a renderer, kept so that a draw can be refused at once.
struct Nesting {
  /// A Frame's address with 0, or with the hash of an effect on it. A DrawGroup has a null address.
  using Key = std::pair<const void*, std::uint64_t>;

  int depth = 0;
  std::int64_t pixels = 0;
  std::map<Key, std::int64_t> pixels_of;
};

/// The latest draws, when they need a picture of their own: under a turned camera they are drawn
/// upright and turned together, and a mask is drawn whole before it is applied. They are in the
/// InnerFrame that is the Frame's last draw.
struct DrawGroup {
  float degrees = 0;
  GridPoint anchor;
  Rect clip;
  Blend blend = Blend::normal;  ///< Of the group as a whole.
  /// Whether nothing but the background is beneath. The group then starts from that background, so
  /// draws of most blend modes can join it.
  bool is_bottom = false;

  Rect area;  ///< The upright screen pixels that its Frame stands for.
  Rect used;  ///< The part of that area which its draws may touch.
  Nesting::Key key;
};

struct FrameData : Counted {
  Size size;
  Pixel background = 0;
  Micros time = 0;
  std::vector<Draw> draws;
  bool erases = false;  ///< Whether some draw takes alpha away.
  bool has_inner_frames = false;
  Nesting nesting;
  /// For a turned DrawGroup's Frame, the corners of the part that reaches the screen. The rest,
  /// which is over half of it at 45 degrees, is never read and need not be painted.
  std::optional<std::array<Point, 4>> shown_corners;

  // For the draws that follow.
  Camera camera;
  Rect clip;
  /// A second clip, in upright screen pixels, which turns with the camera. Maps use it.
  std::optional<Rect> upright_clip;
  std::optional<DrawGroup> group;

  /// Whether every pixel is opaque, at every moment of its painting.
  bool stays_opaque() const { return alpha_of(background) == 255 && !erases; }

  /// The screen pixels that can reach the clip, before the camera turns them. With a camera that
  /// is not turned, that is the clip itself.
  Rect upright_view() const;
  /// Throws for a bad option. The clip may be empty.
  DrawState state_for(const DrawOptions& options) const;
};

inline const FrameData& data_of(const Frame& frame) { return *Access::data(frame); }

/// Adds a draw whose state came from `state_for`, unless it can have no effect. If it throws, the
/// picture is unchanged.
void record(Shared<FrameData>& frame, Draw draw);

/// Keeps the next sorted draw from merging with those before it.
void end_sorted_group(Shared<FrameData>& frame);

/// Throws if the options flip or turn, naming the draw `what`.
void require_upright(const DrawOptions& options, const char* what);
/// Throws for an effect too.
void require_plain(const DrawOptions& options, const char* what);

}  // namespace calque::detail

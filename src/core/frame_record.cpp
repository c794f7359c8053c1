// How a draw gets into a Frame: straight into its list, or into a DrawGroup.
#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/angles.hpp"
#include "core/fail.hpp"
#include "core/frame_data.hpp"

namespace calque::detail {

namespace {

// The limits of nesting.

/// Counts pictures into a Nesting, and takes them out again unless `keep` is called.
class NestingEdit {
 public:
  explicit NestingEdit(Nesting& nesting) : nesting_(nesting), depth_(nesting.depth) {}
  NestingEdit(const NestingEdit&) = delete;
  NestingEdit& operator=(const NestingEdit&) = delete;
  ~NestingEdit() {
    for (const Nesting::Key& key : added_)
      nesting_.pixels -= nesting_.pixels_of.extract(key).mapped();
  }

  /// Returns whether it is new.
  bool add_picture(const Nesting::Key& key, Size size) {
    if (std::max(size.width, size.height) > Frame::max_inner_side) {
      fail(ErrorCode::limit,
           "an inner frame, a mask or a turned view of {} x {} pixels is over {} pixels a side",
           size.width, size.height, Frame::max_inner_side);
    }
    return add(key, area(whole(size)));
  }

  /// `levels` is how deep the draw itself lies.
  void add_draw(const Draw& draw, int levels) {
    depth_ = std::max(depth_, levels);
    const auto* inner = std::get_if<InnerFrame>(&draw.content);
    if (inner == nullptr) return;
    const FrameData& frame = *inner->frame;
    depth_ = std::max(depth_, levels + 1 + frame.nesting.depth);
    if (add_picture({&frame, 0}, frame.size)) {
      for (const auto& [key, pixels] : frame.nesting.pixels_of) add(key, pixels);
    }
    if (const EffectData* effect = data_of(draw.state.effect)) {
      const auto flip = static_cast<std::uint64_t>(effect->relevant(inner->placement.flip));
      add_picture({&frame, effect->hash + flip}, effect->grown(frame.size));
    }
  }

  void keep() {
    if (depth_ > Frame::max_depth) {
      fail(ErrorCode::limit,
           "frames nest at most {} deep: to carry a picture from frame to frame, render it to an "
           "Image",
           Frame::max_depth);
    }
    if (nesting_.pixels > Frame::max_inner_pixels) {
      fail(ErrorCode::limit,
           "the inner frames, masks and turned views of one frame hold at most {} pixels",
           Frame::max_inner_pixels);
    }
    nesting_.depth = depth_;
    added_.clear();
  }

 private:
  bool add(const Nesting::Key& key, std::int64_t pixels) {
    if (!nesting_.pixels_of.emplace(key, pixels).second) return false;
    nesting_.pixels += pixels;
    added_.push_back(key);
    return true;
  }

  Nesting& nesting_;
  int depth_;
  std::vector<Nesting::Key> added_;
};

// Groups.

bool takes_alpha_away(Blend mode) { return mode == Blend::erase || mode == Blend::keep_inside; }

void append(FrameData& frame, Draw&& draw) {
  frame.has_inner_frames |= std::holds_alternative<InnerFrame>(draw.content);
  frame.erases |= takes_alpha_away(draw.state.blend);
  frame.draws.push_back(std::move(draw));
}

/// How draws mix with one another, so that blending them together in `mode` is as near as can be to
/// blending each.
Blend within_group(Blend mode) {
  using enum Blend;
  if (mode == subtract) return add;
  const bool associative =
      mode == add || mode == multiply || mode == screen || mode == darken || mode == lighten;
  return associative ? mode : normal;
}

GridPoint anchor_of(const Camera& camera) {
  return {camera.anchor.x.round(), camera.anchor.y.round()};
}

float degrees_of(const Camera& camera) {
  return wrapped_degrees(camera.rotation, "the camera's rotation");
}

FrameData& group_frame(FrameData& frame) {
  return std::get<InnerFrame>(frame.draws.back().content).frame.edit();
}

Placement placement_of(const DrawGroup& group) {
  const Point pivot{Coord(group.anchor.x) - group.area.x, Coord(group.anchor.y) - group.area.y};
  return {moved_for_pivot(group.area.to_box(), pivot, group.degrees), Flip::none, group.degrees};
}

/// The corners of the group's clip, in the pixels of its Frame.
std::optional<std::array<Point, 4>> shown_corners_of(const DrawGroup& group) {
  if (group.degrees == 0) return std::nullopt;
  const Rotation back(-group.degrees);
  const Point anchor{group.anchor.x, group.anchor.y};
  const auto corner = [&](int x, int y) {
    return anchor + back(Point{x, y} - anchor) - Point{group.area.x, group.area.y};
  };
  const Rect& clip = group.clip;
  return std::array{corner(clip.x, clip.y), corner(clip.right(), clip.y),
                    corner(clip.right(), clip.bottom()), corner(clip.x, clip.bottom())};
}

bool joins_group(const FrameData& frame, const DrawState& state) {
  const std::optional<DrawGroup>& group = frame.group;
  if (!group || group->degrees != degrees_of(frame.camera) || group->clip != frame.clip ||
      (group->degrees != 0 && group->anchor != anchor_of(frame.camera))) {
    return false;
  }
  if (state.blend == group->blend) return true;
  if (takes_alpha_away(state.blend) || takes_alpha_away(group->blend)) return false;
  const auto& draws = std::get<InnerFrame>(frame.draws.back().content).frame->draws;
  return group->is_bottom || (state.sorted && !draws.empty() && draws.back().state.sorted);
}

/// Shrinks the group to what it uses, so that many small groups cost little.
void close_group(FrameData& frame) {
  std::optional<DrawGroup> group = std::exchange(frame.group, std::nullopt);
  if (!group || group->used == group->area || group->used.empty()) return;
  if (group->blend == Blend::keep_inside) return;  // its empty part has an effect too

  FrameData& inner = group_frame(frame);
  inner.size = group->used.size();
  for (Draw& draw : inner.draws) {
    draw.move(group->area.x - group->used.x, group->area.y - group->used.y);
    draw.state.clip = intersect(draw.state.clip, whole(inner.size));
  }
  frame.nesting.pixels -= area(group->area) - area(group->used);
  frame.nesting.pixels_of[group->key] = area(group->used);
  group->area = group->used;
  inner.shown_corners = shown_corners_of(*group);
  std::get<InnerFrame>(frame.draws.back().content).placement = placement_of(*group);
}

void open_group(FrameData& frame, const DrawState& state, NestingEdit& nesting) {
  static std::atomic<std::uint64_t> groups_made{0};
  const bool plain_background = frame.background == 0 || alpha_of(frame.background) == 255;
  const bool is_bottom = frame.draws.empty() && plain_background && !takes_alpha_away(state.blend);
  const DrawGroup group{.degrees = degrees_of(frame.camera),
                        .anchor = anchor_of(frame.camera),
                        .clip = frame.clip,
                        .blend = is_bottom ? Blend::normal : state.blend,
                        .is_bottom = is_bottom,
                        .area = frame.upright_view(),
                        .used = {},
                        .key = {nullptr, ++groups_made}};
  nesting.add_picture(group.key, group.area.size());
  nesting.keep();

  auto inner = Shared<FrameData>::make();
  FrameData& data = inner.edit();
  data.size = group.area.size();
  data.time = frame.time;
  data.shown_corners = shown_corners_of(group);
  data.background = is_bottom ? frame.background : 0;
  const DrawState together{.projection = {},
                           .clip = frame.clip,
                           .blend = group.blend,
                           .filter = group.degrees != 0 ? state.filter : Filter::nearest};
  append(frame, {together, InnerFrame{inner, placement_of(group), true}});
  frame.group = group;
}

}  // namespace

Rect FrameData::upright_view() const {
  const float degrees = degrees_of(camera);
  if (degrees == 0 || clip.empty()) return clip;
  const auto [x, y] = anchor_of(camera);
  // Two pixels more, for the rounding and for what a linear filter reads.
  const Box box = turned_bounds(clip.to_box(), {x, y}, -degrees).grown(2);
  const auto nearby = [](Coord edge) { return std::clamp<Coord>(edge, -(1 << 30), 1 << 30); };
  const int left = nearby(box.x).floor();
  const int top = nearby(box.y).floor();
  return {left, top, nearby(box.right()).ceil() - left, nearby(box.bottom()).ceil() - top};
}

DrawState FrameData::state_for(const DrawOptions& options) const {
  if (!std::isfinite(options.parallax.x) || !std::isfinite(options.parallax.y)) {
    fail(ErrorCode::invalid_argument, "a draw's parallax is NaN or infinite");
  }
  if (std::isnan(options.opacity)) fail(ErrorCode::invalid_argument, "a draw's opacity is NaN");
  Camera followed = camera;
  followed.target = {camera.target.x * options.parallax.x, camera.target.y * options.parallax.y};
  Color tint = options.tint;
  if (options.opacity < 1) {
    tint.a = static_cast<std::uint8_t>(std::lround(tint.a * std::max(options.opacity, 0.0)));
  }
  const Rect view = upright_view();
  return {Projection(followed, options.offset),
          upright_clip ? intersect(view, *upright_clip) : view,
          premultiply(tint),
          premultiply(options.flash),
          options.blend,
          options.filter,
          options.sorted,
          options.effect};
}

namespace {

void record_upright(FrameData& frame, Draw&& draw) {
  close_group(frame);
  if (std::holds_alternative<InnerFrame>(draw.content)) {
    NestingEdit nesting(frame.nesting);
    nesting.add_draw(draw, 0);
    nesting.keep();
  }
  append(frame, std::move(draw));
}

/// With empty `bounds` it only opens the group: a mask of nothing keeps nothing.
void record_in_group(FrameData& frame, Draw&& draw, const Rect& bounds) {
  const bool joins = joins_group(frame, draw.state);
  if (!joins) close_group(frame);
  NestingEdit nesting(frame.nesting);
  if (!bounds.empty()) nesting.add_draw(draw, 1);
  if (joins) {
    nesting.keep();
  } else {
    open_group(frame, draw.state, nesting);
  }
  if (bounds.empty()) return;

  DrawGroup& group = *frame.group;
  // With a transparent rim, which a linear filter fades into.
  const Rect with_rim{bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2};
  group.used = unite(group.used, intersect(with_rim, group.area));
  if (!group.is_bottom && draw.state.blend == group.blend)
    draw.state.blend = within_group(group.blend);
  draw.move(-group.area.x, -group.area.y);
  append(group_frame(frame), std::move(draw));
}

}  // namespace

void record(Shared<FrameData>& frame, Draw draw) {
  const bool invisible = draw.state.clip.empty() || draw.state.tint == 0;
  const bool is_mask = draw.state.blend == Blend::keep_inside;
  if (!is_mask && degrees_of(frame->camera) == 0) [[likely]] {
    if (!invisible) record_upright(frame.edit(), std::move(draw));
    return;
  }
  const Rect bounds = invisible ? Rect{} : draw.rough_bounds();
  if (!bounds.empty() || (is_mask && !frame->upright_view().empty())) {
    record_in_group(frame.edit(), std::move(draw), bounds);
  } else if (!invisible && !draw.state.sorted) {
    end_sorted_group(frame);  // as the draw would have, were it in view
  }
}

void end_sorted_group(Shared<FrameData>& frame) {
  const FrameData& latest =
      frame->group ? *std::get<InnerFrame>(frame->draws.back().content).frame : *frame;
  if (latest.draws.empty() || !latest.draws.back().state.sorted) return;
  Draw nothing{{.projection = {}, .clip = latest.draws.back().state.clip}, FilledPath{}};
  append(frame->group ? group_frame(frame.edit()) : frame.edit(), std::move(nothing));
}

void require_upright(const DrawOptions& options, const char* what) {
  if (Flip{options.flip} != Flip::none || options.rotation != 0) {
    fail(ErrorCode::invalid_argument,
         "{} cannot be flipped or turned as one picture: draw it into a Frame, and turn that",
         what);
  }
}

void require_plain(const DrawOptions& options, const char* what) {
  require_upright(options, what);
  if (options.effect) {
    fail(ErrorCode::invalid_argument,
         "{} cannot have an effect: draw it into a Frame, and give the effect to that", what);
  }
}

}  // namespace calque::detail

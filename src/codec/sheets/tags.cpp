// Writes out the order in which Aseprite plays a tag's frames, with the tags inside it.
#include "codec/sheets/tags.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"

namespace calque::detail::sheets {

namespace {

/// Over all of a file's animations.
constexpr int max_poses = 1 << 20;
constexpr int max_tag_depth = 64;
/// Bounds the time that thousands of overlapping tags could take.
constexpr int max_tag_visits = 1 << 26;

class TagPlayer {
 public:
  TagPlayer(std::span<const Tag> tags, std::span<const Pose> frames, std::string_view file)
      : frames_(frames), file_(file) {
    for (const Tag& tag : tags) {
      // A tag that plays once and forwards only labels frames of the tag around it.
      if (tag.reverse || tag.ping_pong || tag.passes > 1) inner_tags_.push_back(&tag);
    }
    std::ranges::stable_sort(inner_tags_, {},
                             [](const Tag* tag) { return std::pair(tag->first, -tag->last); });
  }

  Animation animation_for(const Tag& tag) {
    poses_.clear();
    if (tag.passes > 0) {
      play(tag, false, 0);
      return Animation(std::move(poses_), Playback::once);
    }
    std::vector<Part> parts = parts_of(tag, tag.reverse);
    play_parts(parts, tag.reverse, 0);
    if (!tag.ping_pong) return Animation(std::move(poses_), Playback::loop);
    if (std::ranges::none_of(parts, [](const Part& part) { return part.tag != nullptr; })) {
      return Animation(std::move(poses_), Playback::ping_pong);
    }
    // The way back is not the mirror of the way there, so the loop holds both.
    std::ranges::reverse(parts);
    play_parts(std::span(parts).subspan(1, parts.size() - 2), !tag.reverse, 0);
    return Animation(std::move(poses_), Playback::loop);
  }

 private:
  /// What a pass through a tag meets: an inner tag or, if `tag` is null, one frame.
  struct Part {
    const Tag* tag;
    int frame;
  };

  /// Tags with the same range are other ways to play it, and are not inside each other. Inner tags
  /// that overlap play one after the other, each in full.
  std::vector<Part> parts_of(const Tag& outer, bool backwards) {
    std::vector<Part> parts;
    int next_frame = outer.first;
    const auto add_frames_before = [&](int end) {
      for (; next_frame < end; ++next_frame) parts.push_back({nullptr, next_frame});
    };
    auto candidate = std::ranges::lower_bound(inner_tags_, outer.first, {}, &Tag::first);
    for (; candidate != inner_tags_.end() && (*candidate)->first <= outer.last; ++candidate) {
      if (++tag_visits_ > max_tag_visits) {
        fail(ErrorCode::limit, "{}: its tags overlap in over {} ways", file_, max_tag_visits);
      }
      const Tag& tag = **candidate;
      const bool same_range = tag.first == outer.first && tag.last == outer.last;
      if (same_range || tag.last > outer.last || tag.last < next_frame) continue;
      add_frames_before(tag.first);
      parts.push_back({&tag, 0});
      next_frame = tag.last + 1;
    }
    add_frames_before(outer.last + 1);
    if (backwards) std::ranges::reverse(parts);
    return parts;
  }

  /// Inside another tag, an endless one plays once, or once in each direction.
  void play(const Tag& tag, bool outer_runs_backwards, int depth) {
    if (depth > max_tag_depth) {
      fail(ErrorCode::limit, "{}: its tags are nested over {} deep", file_, max_tag_depth);
    }
    bool backwards = outer_runs_backwards != tag.reverse;
    std::vector<Part> parts = parts_of(tag, backwards);
    play_parts(parts, backwards, depth);
    const int passes = tag.passes > 0 ? tag.passes : (tag.ping_pong ? 2 : 1);
    const bool turns = tag.ping_pong && parts.size() > 1;
    for (int pass = 1; pass < passes; ++pass) {
      if (turns) {
        std::ranges::reverse(parts);
        backwards = !backwards;
      }
      // The part at which a ping-pong turns is not played twice.
      play_parts(std::span(parts).subspan(turns ? 1 : 0), backwards, depth);
    }
  }

  void play_parts(std::span<const Part> parts, bool backwards, int depth) {
    for (const Part& part : parts) {
      if (part.tag != nullptr) {
        play(*part.tag, backwards, depth + 1);
      } else if (++pose_count_ <= max_poses) {
        poses_.push_back(frames_[static_cast<std::size_t>(part.frame)]);
      } else {
        fail(ErrorCode::limit, "{}: its tags come to over {} poses", file_, max_poses);
      }
    }
  }

  std::span<const Pose> frames_;
  std::string_view file_;
  std::vector<const Tag*> inner_tags_;  ///< By first frame, and the longer one first.
  std::vector<Pose> poses_;
  int pose_count_ = 0;
  int tag_visits_ = 0;
};

}  // namespace

std::map<std::string, Animation> animations_for(std::span<const Tag> tags,
                                                std::span<const Pose> frames,
                                                std::string_view file) {
  if (tags.empty()) return {{"", Animation({frames.begin(), frames.end()})}};
  TagPlayer player(tags, frames, file);
  std::map<std::string, Animation> animations;
  for (const Tag& tag : tags) {
    // Names need not be unique. As in Aseprite, a name means the first tag that has it.
    if (!animations.contains(tag.name)) animations[tag.name] = player.animation_for(tag);
  }
  return animations;
}

}  // namespace calque::detail::sheets

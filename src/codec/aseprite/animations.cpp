#include <algorithm>
#include <limits>

#include "codec/aseprite/document.hpp"
#include "core/fail.hpp"

namespace calque {

using namespace detail;

namespace {

/// In all of a file's animations. A tag that repeats a given number of times is written out.
constexpr std::int64_t max_poses = 1 << 20;

Animation animation_for(const aseprite::Tag& tag, std::span<const Pose> frames) {
  std::vector<Pose> pass(frames.begin() + tag.first, frames.begin() + tag.last + 1);
  if (tag.reverse) std::reverse(pass.begin(), pass.end());
  if (tag.passes == 0) {
    return Animation(std::move(pass), tag.ping_pong ? Playback::ping_pong : Playback::loop);
  }
  std::vector<Pose> poses = pass;
  for (int i = 1; i < tag.passes; ++i) {
    if (tag.ping_pong) std::reverse(pass.begin(), pass.end());
    poses.insert(poses.end(), pass.begin() + (tag.ping_pong ? 1 : 0), pass.end());
  }
  return Animation(std::move(poses), Playback::once);
}

}  // namespace

std::map<std::string, Animation> load_animations(std::span<const std::uint8_t> bytes,
                                                 std::string_view name,
                                                 const LoadImageOptions& options) {
  const Encoded file{bytes, name, options};
  aseprite::Document document = aseprite::parse(file, std::numeric_limits<int>::max());
  std::vector<Pose> frames;
  for (Bitmap& bitmap : aseprite::flatten(document, file)) {
    const int milliseconds = std::max(document.frames[frames.size()].milliseconds, 1);
    frames.push_back({.image = file.finish(bitmap), .seconds = milliseconds / 1000.0});
    bitmap = {};
  }

  const int last_frame = static_cast<int>(frames.size()) - 1;
  if (document.tags.empty()) document.tags.push_back({.name = "", .last = last_frame});
  std::map<std::string, Animation> animations;
  std::int64_t poses = 0;
  for (aseprite::Tag& tag : document.tags) {
    tag.last = std::min(tag.last, last_frame);
    tag.first = std::min(tag.first, tag.last);
    poses += std::int64_t{tag.last - tag.first + 1} * std::max(tag.passes, 1);
    if (poses > max_poses) {
      fail(ErrorCode::limit, "{}: its tags come to over {} poses", name, max_poses);
    }
    // Names need not be unique. As in Aseprite, a name means the first tag that has it.
    animations.emplace(tag.name, animation_for(tag, frames));
  }
  return animations;
}

std::map<std::string, Animation> load_animations(const std::filesystem::path& path,
                                                 const LoadImageOptions& options) {
  return load_animations(read_file(path), path.string(), options);
}

}  // namespace calque

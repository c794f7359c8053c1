#include "player.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace bench {

namespace {

Scene scene_named(std::string_view name) {
  if (name == "scroll") return scroll();
  if (name == "crowd") return crowd();
  if (name == "spin") return crowd(5000);
  throw std::runtime_error(fmt::format("there is no scene '{}'", name));
}

}  // namespace

Player::Player(std::string_view name)
    : scene_(scene_named(name)), pixels_(std::size_t{screen.width} * screen.height) {
  if (name == "spin") degrees_.resize(static_cast<std::size_t>(scene_.crowd.count));
  go_to(0);
}

void Player::go_to(int frame) {
  frame_ = frame;
  spots_ = scene_.crowd.at(frame);
  for (std::size_t i = 0; i < degrees_.size(); ++i) degrees_[i] = Crowd::degrees(i, frame);
}

calque::Frame Player::paint() {
  if (!degrees_.empty()) painter_.sprites().set_sprites(0, {.rotations = degrees_});
  return painter_.paint(frame_, spots_);
}

void Player::render() { renderer_.render(paint(), {pixels_.data(), screen}); }

}  // namespace bench

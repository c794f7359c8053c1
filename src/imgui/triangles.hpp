#pragma once

#include <calque/frame.hpp>
#include <functional>
#include <vector>

struct ImDrawData;

namespace calque::detail::imgui {

/// One of ImGui's draw commands.
struct Batch {
  Rect clip;
  Image image;
  std::vector<Frame::Vertex> vertices;
};

/// `image_of` looks up an ImTextureID.
std::vector<Batch> batches_of(const ImDrawData& data, const std::function<Image(void*)>& image_of);

/// In the Frame's pixels and within its clip. It leaves the camera and the clip as they were.
void draw_batches(Frame& frame, const std::vector<Batch>& batches);

}  // namespace calque::detail::imgui

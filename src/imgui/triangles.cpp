#include "imgui/triangles.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace calque::detail::imgui {

namespace {

/// A plot of bad data has vertices anywhere, and a Frame would refuse them.
Coord in_range(float pixels) {
  constexpr float limit = 1 << 19;
  return std::isnan(pixels) ? 0 : std::clamp(pixels, -limit, limit);
}

Frame::Vertex vertex_of(const ImDrawVert& vertex, Size image) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
  return {{in_range(vertex.pos.x), in_range(vertex.pos.y)},
          {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
           channel(IM_COL32_A_SHIFT)},
          {in_range(vertex.uv.x * static_cast<float>(image.width)),
           in_range(vertex.uv.y * static_cast<float>(image.height))}};
}

Rect rect_between(int left, int top, int right, int bottom) {
  return {left, top, std::max(right - left, 0), std::max(bottom - top, 0)};
}

}  // namespace

std::vector<Batch> batches_of(const ImDrawData& data, const std::function<Image(void*)>& image_of) {
  std::vector<Batch> batches;
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      if (command.UserCallback != nullptr || command.ElemCount == 0) continue;
      const ImVec4& clip = command.ClipRect;
      Batch& batch = batches.emplace_back();
      batch.clip = rect_between(in_range(clip.x).floor(), in_range(clip.y).floor(),
                                in_range(clip.z).floor(), in_range(clip.w).floor());
      batch.image = image_of(command.GetTexID());
      batch.vertices.reserve(command.ElemCount);
      const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
      const Size size = batch.image.size();
      for (const ImDrawIdx index :
           std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        batch.vertices.push_back(vertex_of(vertices[index], size));
      }
    }
  }
  return batches;
}

void draw_batches(Frame& frame, const std::vector<Batch>& batches) {
  const Camera camera = frame.camera();
  const Rect outer = frame.clip();
  frame.set_camera({});
  for (const auto& [clip, image, vertices] : batches) {
    frame.set_clip(rect_between(std::max(clip.x, outer.x), std::max(clip.y, outer.y),
                                std::min(clip.right(), outer.right()),
                                std::min(clip.bottom(), outer.bottom())));
    frame.draw_triangles(vertices, image, {.filter = Filter::linear});
  }
  frame.set_clip(outer);
  frame.set_camera(camera);
}

}  // namespace calque::detail::imgui

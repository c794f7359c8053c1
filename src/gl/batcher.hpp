#pragma once

#include <vector>

#include "gl/call_list.hpp"
#include "gl/quad_instance.hpp"
#include "gl/triangle_instance.hpp"
#include "plan/scan.hpp"

namespace calque::detail::gl {

/// The general path: it draws any quads, paths and triangles, in as few calls as their order
/// allows. They are uploaded anew for every frame.
class Batcher {
 public:
  Batcher(Context& gl, Atlas& atlas, CallList& calls)
      : gl_(gl), atlas_(atlas), calls_(calls), quad_buffer_(gl), triangle_buffer_(gl) {}

  void add(const Quad& quad, const DrawState& state);
  void add(const FilledPath& path, const DrawState& state);
  void add(const Mesh& mesh, const DrawState& state);

  /// Sends what was added to the GPU, and forgets it.
  void upload();
  void clear();

 private:
  /// What all pieces of one draw call share.
  struct Batch {
    Shader shader = Shader::quads;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    bool oversized = false;  ///< They are too large to measure in steps, and come in whole pixels.

    friend bool operator==(const Batch&, const Batch&) = default;
  };

  /// Counts a piece into the last call, or into a new one. `bounds` are inside the view.
  DrawCall& call_for(const Batch& batch, const Rect& bounds, const Rect& clip);
  bool can_extend(const DrawCall& call, const Rect& visible, const Rect& limit) const;
  DrawCall& start_call(const Batch& batch);

  Context& gl_;
  Atlas& atlas_;
  CallList& calls_;
  VertexBuffer quad_buffer_;
  VertexBuffer triangle_buffer_;
  std::vector<QuadInstance> quads_;
  std::vector<TriangleInstance> triangles_;
  PathScanner scanner_;

  // Of the call that was started last.
  Batch batch_;
  Rect limit_;                 ///< Its scissor rectangle must stay in here, as it cuts some piece.
  std::vector<Rect> covered_;  ///< The bounds of each piece, if they need a backdrop.
};

}  // namespace calque::detail::gl

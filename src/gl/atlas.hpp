#pragma once

#include <memory>
#include <unordered_map>

#include "core/image_data.hpp"
#include "gl/context.hpp"
#include "gl/shelves.hpp"

namespace calque::detail::gl {

/// A rectangle of the atlas, which is given back when its last holder lets go.
using Plot = std::shared_ptr<const Rect>;

/// All pixels, in one array texture, so that no change of image ever ends a draw call.
///
/// Its layers are addressed as one tall column: row `y` is in layer `y / side`. A tall image simply
/// runs on into the next layer. A wide one is folded: cut into strips of `side` columns, each below
/// the one before. `atlas_texel` in the shaders undoes both.
class Atlas {
 public:
  explicit Atlas(Context& gl);

  /// A power of two.
  int side() const { return side_; }
  void bind() const { gl_.bind(Unit::atlas, GL_TEXTURE_2D_ARRAY, texture_.name()); }

  /// Where an image is, after uploading it if it is new.
  const Plot& plot_of(const ImageData& image) {
    if (last_ == nullptr || last_->image.get() != &image) last_ = &find_or_upload(image);
    last_->last_used = gl_.tick;
    return last_->plot;
  }

  /// Room for pixels that are no image's, at most `side` wide.
  Plot reserve(Size size);
  /// `stride` is in pixels.
  void write(const Rect& to, const void* pixels, int stride);

  /// Frees the images that are gone or long unused, and layers that are no longer needed.
  void sweep();

 private:
  struct Resident {
    Shared<ImageData> image;
    Plot plot;
    Tick last_used = 0;
  };

  Resident& find_or_upload(const ImageData& image);
  template <class Predicate>
  void evict_if(Predicate unwanted);
  int layers_in_use() const { return (shelves_.extent() + side_ - 1) / side_; }
  void resize(int layers);

  Context& gl_;
  int side_;
  int max_layers_;
  int layers_ = 0;
  Object texture_;
  Shelves shelves_;
  std::unordered_map<const ImageData*, Resident> residents_;
  Resident* last_ = nullptr;
};

}  // namespace calque::detail::gl

#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "core/image_data.hpp"
#include "gl/context.hpp"
#include "gl/shelf_packer.hpp"

namespace calque::detail::gl {

/// A rectangle of the atlas, which is given back when its last holder lets go.
using Allocation = std::shared_ptr<const Rect>;

/// Where an image starts in the atlas, and its size: an ivec4 in the shaders.
struct AtlasImage {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// All pixels, in one array texture, so that no change of image ever ends a draw call.
///
/// Its layers are addressed as one tall column: row `y` is in layer `y / side`. A tall image simply
/// runs on into the next layer. A wide one is folded: cut into strips of `side` columns, each below
/// the one before. `image_texel` in the shaders undoes both.
///
/// The pictures of inner Frames live here too. They exist nowhere else, so each stays until the
/// Plan lets go of it.
class Atlas {
 public:
  explicit Atlas(Context& gl);

  /// A power of two.
  int side() const { return side_; }
  void bind() const { gl_.bind(TextureUnit::atlas, GL_TEXTURE_2D_ARRAY, texture_.name()); }

  /// Where an image is, after uploading it if it is new.
  const Allocation& place_of(const ImageData& image) {
    if (last_ == nullptr || last_->image.get() != &image) last_ = &find_or_upload(image);
    last_->last_used = gl_.frame;
    return last_->place;
  }

  AtlasImage image_of(const ImageData& image) {
    const Rect& place = *place_of(image);
    return {place.x, place.y, image.size.width, image.size.height};
  }

  /// Whether the source of a QuadInstance, or a whole image, lies in one layer and is not folded.
  bool is_contiguous(const Rect& source) const {
    return source.right() <= side_ && (source.y ^ (source.bottom() - 1)) < side_;
  }

  /// Room for a picture of this size, folded if it is wide.
  Allocation reserve(Size size);
  /// Uploads a picture to the room that was reserved for its size.
  void write(const AtlasImage& image, const void* pixels);
  /// Copies to `part` of an image from the corner of the framebuffer that is bound for reading.
  void copy_from_framebuffer(const AtlasImage& image, const Rect& part) const;

  /// Frees the images that are gone or long unused, and layers that are no longer needed.
  void free_unused();

 private:
  struct Resident {
    Shared<ImageData> image;
    Allocation place;
    FrameNumber last_used = 0;
  };

  Resident& find_or_upload(const ImageData& image);
  template <class Predicate>
  void evict_if(Predicate unwanted);
  template <class Visit>
  void for_each_block(const AtlasImage& image, const Rect& part, Visit visit) const;
  int layers_in_use() const { return (packer_.extent() + side_ - 1) / side_; }
  void resize(int layers);

  Context& gl_;
  int side_;
  int max_layers_;
  int layers_ = 0;
  Object texture_;
  ShelfPacker packer_;
  std::unordered_map<const ImageData*, Resident> residents_;
  Resident* last_ = nullptr;
  std::vector<Pixel> staging_;
};

}  // namespace calque::detail::gl

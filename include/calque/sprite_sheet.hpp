#pragma once

#include <calque/animation.hpp>
#include <calque/detail/shared.hpp>
#include <calque/image_file.hpp>
#include <calque/panel.hpp>
#include <calque/properties.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace calque {

namespace detail {
struct SpriteSheetData;
}

/// Everything that an artist put into a sprite: its frames and animations, and also its slices
/// (hit boxes, pivots, nine-patches) and user data. It comes from an Aseprite file, or from the
/// JSON of a sheet that Aseprite or TexturePacker exported. Immutable, cheap to copy, and safe to
/// share between threads. A reference that it returns is valid while a copy of it lives.
///
///   const SpriteSheet knight = load_sprite_sheet("knight.aseprite");
///   const Pose& pose = knight.animation("attack").pose_at(now - started);
///   if (const auto blade = knight.slice("blade", pose.frame)) {
///     hurt(blade->bounds.to_box().moved(position));
///   }
class SpriteSheet {
 public:
  /// What Aseprite lets an artist or a script attach to a sprite, tag, layer, cel or slice.
  struct UserData {
    std::string text = {};
    std::optional<Color> color = {};
    Properties properties = {};
  };

  /// A named rectangle, as it is in one frame.
  struct Slice {
    std::string name = {};
    Rect bounds = {};  ///< In pixels, from the corner of the untrimmed frame.
    Rect center = {};  ///< What stretches in a nine-patch, from the corner of `bounds`; or empty.
    std::optional<Point> pivot = {};  ///< From the corner of `bounds`.
    UserData user_data = {};
  };

  /// Returns the whole of the file with this UTF-8 path, or throws.
  using ReadFile = std::function<std::vector<std::uint8_t>(const std::string& path)>;

  /// A sheet with no frames.
  SpriteSheet() = default;

  /// What `load_animations` returns.
  const std::map<std::string, Animation>& animations() const;
  /// Throws, and lists the names that exist, if none has this name.
  const Animation& animation(std::string_view name) const;

  /// Every frame in the file's order. `Pose::frame` is an index into these.
  std::span<const Pose> frames() const;
  /// Returns the frame with this name in a sheet's JSON, such as "coin.png". Throws if none has it.
  const Pose& frame(std::string_view name) const;

  /// Returns the slices that exist in this frame.
  std::vector<Slice> slices(int frame = 0) const;
  /// Returns the first of them with this name, or nothing if this frame has none.
  std::optional<Slice> slice(std::string_view name, int frame = 0) const;
  /// Returns a slice's pixels as a nine-patch. Throws if this frame has no such slice.
  Panel panel(std::string_view slice_name, int frame = 0) const;

  /// Returns the names of the layers and groups, from the bottom up.
  std::vector<std::string> layers() const;

  /// The user data of the sprite itself. These four return empty data where the artist set none,
  /// and throw for a tag, layer or frame that does not exist.
  const UserData& user_data() const;
  const UserData& tag_data(std::string_view tag) const;
  const UserData& layer_data(std::string_view layer) const;
  const UserData& cel_data(std::string_view layer, int frame) const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::SpriteSheetData> data_;
};

/// Reads an Aseprite file, or a sheet's JSON and the pictures that it names.
SpriteSheet load_sprite_sheet(const std::filesystem::path& path,
                              const LoadImageOptions& options = {});
/// The same from the bytes of the file `name`. This never opens a file: `read_picture` is asked for
/// each picture of a JSON sheet, by its path joined to the folder of `name`.
SpriteSheet load_sprite_sheet(std::span<const std::uint8_t> bytes, std::string_view name,
                              const LoadImageOptions& options = {},
                              const SpriteSheet::ReadFile& read_picture = {});

}  // namespace calque

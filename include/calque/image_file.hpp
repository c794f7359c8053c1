#pragma once

#include <calque/animation.hpp>
#include <calque/image.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Loads pictures and animations from files, and saves pictures. Any thread may call these at any
// time.
//
//   const Image sheet = load_image("tiles.png");
//   const auto clips = load_animations("hero.aseprite");
//   sprites.set_sprite_animation(hero, clips.at("walk"));
//   save_png(cpu.render(frame), "screenshot.png");
namespace calque {

struct LoadImageOptions {
  std::int64_t max_pixels = 1 << 28;    ///< A larger image is refused before it is decoded.
  std::optional<Color> color_key = {};  ///< Pixels of this colour become transparent.
  /// The layers of an Aseprite sprite to draw, such as "hat" or "weapons/sword", even if they are
  /// hidden. A group's name means its visible layers. Empty means all that is visible.
  std::vector<std::string> layers = {};
};

/// Reads PNG, JPEG, BMP, GIF, TGA, WebP or Aseprite; of an animation, the first frame. Colours are
/// taken as stored: gamma and colour profiles are not applied.
Image load_image(const std::filesystem::path& path, const LoadImageOptions& options = {});
/// The same from a file's bytes. `name` is the file's name in messages.
Image load_image(std::span<const std::uint8_t> bytes, std::string_view name,
                 const LoadImageOptions& options = {});

/// Reads the animations of an Aseprite file, or of the JSON of a sheet that Aseprite or
/// TexturePacker exported, by the names of their tags. A file with no tags gives all its frames,
/// named "". `max_pixels` bounds the frames together. For slices and user data, see
/// <calque/sprite_sheet.hpp>.
std::map<std::string, Animation> load_animations(const std::filesystem::path& path,
                                                 const LoadImageOptions& options = {});
/// The same from an Aseprite file's bytes. `name` is the file's name in messages.
std::map<std::string, Animation> load_animations(std::span<const std::uint8_t> bytes,
                                                 std::string_view name,
                                                 const LoadImageOptions& options = {});

struct SaveImageOptions {
  int compression = 1;  ///< For PNG and WebP: from 1, the fastest, to 9, the smallest file.
  int threads = 0;      ///< How many compress a PNG. 1 uses only the caller's; 0 suits the machine.
  /// Called on the saving thread with the part done, from 0 to 1. Throw from it to cancel.
  std::function<void(double)> progress = {};
};

/// Writes a PNG, whatever the path's extension. A file that is already there is replaced only once
/// the new one is complete.
void save_png(const Image& image, const std::filesystem::path& path,
              const SaveImageOptions& options = {});
/// The same in the format that the extension names: PNG (also with no extension), lossless WebP,
/// or JPEG or BMP, which show black through whatever is transparent.
void save_image(const Image& image, const std::filesystem::path& path,
                const SaveImageOptions& options = {});

/// Fills `words` with the pixels of `strip`, some whole rows, as premultiplied 0xAARRGGBB.
using DrawStrip = std::function<void(const Rect& strip, std::span<std::uint32_t> words)>;
/// Saves a picture of any size without holding all of it, unless it is a WebP. Calls `draw` on
/// this thread for each strip, from the top down.
void save_image(Size size, const DrawStrip& draw, const std::filesystem::path& path,
                const SaveImageOptions& options = {});

}  // namespace calque

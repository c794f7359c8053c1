#pragma once

#include <calque/map_file.hpp>
#include <functional>
#include <map>
#include <memory>
#include <tuple>

#include "formats/document.hpp"
#include "formats/source.hpp"
#include "map/tint_art.hpp"

namespace calque::detail {

/// One of the MapLimits, and how much of it is used.
class Quota {
 public:
  Quota(std::uint64_t limit, const char* what) : limit_(limit), what_(what) {}

  std::uint64_t left() const { return limit_ - used_; }
  /// Throws `limit`, naming the place, if that much is not left.
  void require(std::uint64_t amount, const Node& where) const;
  /// The same, and then uses it up.
  void take(std::uint64_t amount, const Node& where);

 private:
  std::uint64_t limit_;
  std::uint64_t used_ = 0;
  const char* what_;
};

/// What was read from a file, or why it could not be.
template <class Value>
struct Fetched {
  Value value = {};
  std::optional<Warning> warning = {};
};

/// An image that a file names or holds.
struct ImageSource {
  Node where;
  std::string path;  ///< For an embedded image, its name in messages.
  std::optional<Color> key = {};
  /// Gives the bytes of an embedded image.
  std::function<std::vector<std::uint8_t>()> embedded = {};
};

/// What all the files of one load share: where they come from, their limits and their images.
class Session {
 public:
  /// `options.files.read` must be set.
  explicit Session(const LoadMapOptions& options);

  const LoadMapOptions& options() const { return options_; }
  /// The absolute folder that its paths start from. Empty if the files are not on the disk.
  const std::filesystem::path& folder() const { return folder_; }

  /// Throws if it cannot be read.
  std::unique_ptr<Document> open(const std::string& path);
  /// A file that another names at `where`. It is a warning if it cannot be read, and an Error if
  /// it is broken.
  Fetched<std::unique_ptr<Document>> follow(const std::string& path, const Node& where);

  /// Reads an image's file, and counts the size in its header against the limit. A reader does this
  /// for all of a map's images first, so that too many are refused before any is decoded.
  void measure(const ImageSource& source) { measured(source); }
  /// Decodes each image once. One that cannot be read or decoded is a warning.
  Fetched<Image> image(const ImageSource& source);

  /// The names of the files in a folder. Throws if it cannot be listed.
  std::vector<std::string> list(const std::string& folder, const Node& where) const;

  /// Charges for the cells of an area, and for the pages that a thin area leaves mostly empty.
  void take_cells(const Rect& area, const Node& where);
  /// Throws if `depth` is past the limit on nesting.
  void require_nesting(std::size_t depth, const Node& where) const;

  Quota image_pixels;
  Quota decompressed;
  Quota items;
  std::shared_ptr<ImageOrigins> image_origins = std::make_shared<ImageOrigins>();
  TintArt tint_art;

 private:
  struct LoadedImage {
    Fetched<Image> result;
    std::vector<std::uint8_t> undecoded;
    std::uint64_t pixels = 0;
  };

  std::vector<std::uint8_t> read(const std::string& path);
  LoadedImage& measured(const ImageSource& source);

  const LoadMapOptions& options_;
  std::filesystem::path folder_;
  std::uint64_t bytes_left_;
  Quota cells_;
  Quota spread_;
  std::map<std::tuple<std::string, std::size_t, std::uint32_t>, LoadedImage> images_;
};

/// Any file on the disk.
FileResolver disk_files();

}  // namespace calque::detail

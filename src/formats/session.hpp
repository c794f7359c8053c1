#pragma once

#include <calque/map_file.hpp>
#include <functional>
#include <map>
#include <memory>

#include "formats/document.hpp"
#include "map/lightener.hpp"

namespace calque::detail {

/// One of the MapLimits, and how much of it is used.
class Quota {
 public:
  Quota(std::uint64_t limit, const char* what) : limit_(limit), what_(what) {}

  std::uint64_t used() const { return used_; }
  std::uint64_t left() const { return limit_ - used_; }
  /// Throws `limit`, naming the place, if that much is not left.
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

/// What all the files of one load share: where they come from, their limits and their images.
class Session {
 public:
  /// Goes through the whole load with another Session.
  using Rehearsal = std::function<void(Session&)>;

  /// `options.files.read` must be set.
  explicit Session(const LoadMapOptions& options);

  /// Lets it add up the sizes of all the images, once they grow too large to find out by decoding
  /// that they are over the limit.
  void allow(Rehearsal rehearsal) { rehearsal_ = std::move(rehearsal); }

  const LoadMapOptions& options() const { return options_; }

  /// Throws if it cannot be read.
  std::unique_ptr<Document> open(const std::string& path);
  /// A file that another names at `where`. It is a warning if it cannot be read, and an Error if
  /// it is broken.
  Fetched<std::unique_ptr<Document>> follow(const std::string& path, const Node& where);

  /// Decodes each file once. One that cannot be read or decoded is a warning.
  Fetched<Image> image(const std::string& path, std::optional<Color> key, const Node& where);
  Fetched<Image> decode(std::span<const std::uint8_t> bytes, const std::string& name,
                        std::optional<Color> key, const Node& where);

  /// Charges for the cells of an area, and for the pages that a thin area leaves mostly empty.
  void take_cells(const Rect& area, const Node& where);
  /// Throws if `depth` is past the limit on nesting.
  void require_nesting(std::size_t depth, const Node& where) const;

  Quota image_pixels;
  Quota decompressed;
  Quota items;
  Lightener lighten;

 private:
  std::vector<std::uint8_t> read(const std::string& path);
  void rehearse();

  const LoadMapOptions& options_;
  std::uint64_t bytes_left_;
  Quota cells_;
  Quota spread_;
  std::map<std::pair<std::string, std::uint32_t>, Fetched<Image>> images_;
  Rehearsal rehearsal_;
  bool rehearsing_ = false;  // images are then measured, and left undecoded
  bool measuring_ = false;   // stays set if an image is over the limit
};

/// Any file on the disk.
FileResolver disk_files();

std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

}  // namespace calque::detail

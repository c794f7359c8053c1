#pragma once

#include <calque/image.hpp>
#include <calque/map_file.hpp>
#include <calque/world.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace calque {

struct LiveOptions {
  LoadMapOptions map = {};   ///< For a Map or a World. Its `files` must be empty.
  double interval = 0.25;    ///< Real seconds between two looks at the disk.
  bool print_errors = true;  ///< Whether a broken save is also reported to the log.
};

namespace detail {
/// How a file was when it was read.
struct FileStamp {
  std::string path;
  std::int64_t time = 0;
  std::uintmax_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
}  // namespace detail

/// A Map, a World or an Image that follows its files as an editor saves them.
///
///     Live<Map> map("town.tmx");
///     map.reload();      // in each update
///     frame.draw(*map);  // in each frame
///
/// It starts no thread; use it from one at a time, and hand copies of the asset to others.
template <class Asset>
class Live {
 public:
  /// Loads it, and throws if that fails.
  explicit Live(const std::filesystem::path& path, const LiveOptions& options = {});

  /// Call this every update. True when it has replaced the asset, and with it any edits. A broken
  /// save, or one that makes a file go missing, keeps the last good asset.
  bool reload();
  /// Why the newest save is not showing. Empty when it is.
  const std::string& error() const { return error_; }

  Asset& operator*() { return asset_; }
  const Asset& operator*() const { return asset_; }
  Asset* operator->() { return &asset_; }
  const Asset* operator->() const { return &asset_; }

 private:
  Asset load();

  std::filesystem::path path_;
  LiveOptions options_;
  std::vector<detail::FileStamp> stamps_;
  double looked_at_ = 0;
  std::string error_;
  Asset asset_;
};

extern template class Live<Image>;
extern template class Live<Map>;
extern template class Live<World>;

}  // namespace calque

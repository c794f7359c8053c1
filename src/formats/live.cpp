#include <algorithm>
#include <calque/image_file.hpp>
#include <calque/live.hpp>
#include <chrono>
#include <cstdio>
#include <set>

#include "core/fail.hpp"
#include "formats/session.hpp"

namespace calque {

using namespace detail;
namespace fs = std::filesystem;

namespace {

/// A file that is not there has a stamp too, which changes when it appears.
FileStamp stamp_of(const std::string& path) {
  std::error_code ignored;
  return {path, fs::last_write_time(to_path(path), ignored).time_since_epoch().count(),
          fs::file_size(to_path(path), ignored)};
}

double real_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void load_into(Image& image, const fs::path& path, const LoadMapOptions& options) {
  image = load_image(options.files.read(to_utf8(path), options.limits.bytes), to_utf8(path));
}
void load_into(Map& map, const fs::path& path, const LoadMapOptions& options) {
  map = load_map(path, options);
}
void load_into(World& world, const fs::path& path, const LoadMapOptions& options) {
  world = load_world(path, options);
}

std::vector<Warning> warnings_of(const Image& /*image*/) { return {}; }
std::vector<Warning> warnings_of(const Map& map) {
  return {map.warnings().begin(), map.warnings().end()};
}
std::vector<Warning> warnings_of(const World& world) {
  std::vector<Warning> all = world.warnings;
  for (const Level& level : world.levels) {
    all.insert(all.end(), level.map.warnings().begin(), level.map.warnings().end());
  }
  return all;
}

/// A half-written sheet is only a warning to a first load, but it must not replace a whole one.
void require_nothing_lost(std::span<const Warning> before, std::span<const Warning> after) {
  std::set<std::string_view> missing;
  for (const Warning& warning : before) {
    if (warning.kind == WarningKind::missing_file) missing.insert(warning.file);
  }
  for (const Warning& warning : after) {
    if (warning.kind == WarningKind::missing_file && !missing.contains(warning.file)) {
      throw Error(ErrorCode::io, warning.message);
    }
  }
}

}  // namespace

template <class Asset>
Live<Asset>::Live(const fs::path& path, const LiveOptions& options)
    : path_(path), options_(options), looked_at_(real_seconds()), asset_(load()) {}

template <class Asset>
Asset Live<Asset>::load() {
  if (options_.map.files.read) {
    fail(ErrorCode::invalid_argument, "live reload watches the disk, so it takes no FileResolver");
  }
  // Each file is stamped before it is read, so a save during the load is seen next time.
  stamps_.clear();
  const FileResolver disk = disk_files();
  LoadMapOptions options = options_.map;
  options.files.read = [&](const std::string& path, std::uint64_t max_bytes) {
    stamps_.push_back(stamp_of(path));
    return disk.read(path, max_bytes);
  };
  options.files.list = [&](const std::string& folder) {
    stamps_.push_back(stamp_of(folder));
    return disk.list(folder);
  };
  Asset asset;
  load_into(asset, path_, options);
  return asset;
}

template <class Asset>
bool Live<Asset>::reload() {
  const double now = real_seconds();
  if (now - looked_at_ < options_.interval) return false;
  looked_at_ = now;
  if (std::ranges::all_of(stamps_,
                          [](const auto& stamp) { return stamp == stamp_of(stamp.path); })) {
    return false;
  }
  try {
    Asset fresh = load();
    require_nothing_lost(warnings_of(asset_), warnings_of(fresh));
    asset_ = std::move(fresh);
    error_.clear();
    return true;
  } catch (const Error& error) {
    if (options_.print_errors && error_ != error.what()) {
      std::fprintf(stderr, "calque: keeping the last good version: %s\n", error.what());
    }
    error_ = error.what();
    return false;
  }
}

template class Live<Image>;
template class Live<Map>;
template class Live<World>;

}  // namespace calque

#include <algorithm>
#include <calque/image_file.hpp>
#include <calque/live.hpp>
#include <set>

#include "core/fail.hpp"
#include "formats/session.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/time.hpp"

namespace calque {

using namespace detail;
namespace fs = std::filesystem;

namespace {

/// A file that is not there has a stamp too, which changes when it appears.
FileStamp stamp_of(const std::string& path) {
  std::error_code ignored;
  return {path, file_time(as_path(path)), fs::file_size(as_path(path), ignored)};
}

void load_into(Image& image, const fs::path& path, const LoadMapOptions& options) {
  options.on_file(as_utf8(path));
  image = load_image(options.files.read(as_utf8(path), options.limits.bytes), as_utf8(path));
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
    : path_(path), options_(options), looked_at_(steady_seconds()), asset_(load()) {}

template <class Asset>
Asset Live<Asset>::load() {
  if (options_.map.files.read) {
    fail(ErrorCode::invalid_argument, "live reload watches the disk, so it takes no FileResolver");
  }
  // Each file is stamped before it is read, so a save during the load is seen next time.
  stamps_.clear();
  LoadMapOptions options = options_.map;
  options.files = disk_files();
  options.on_file = [this](const std::string& path) {
    stamps_.push_back(stamp_of(path));
    if (options_.map.on_file) options_.map.on_file(path);
  };
  Asset asset;
  load_into(asset, path_, options);
  return asset;
}

template <class Asset>
bool Live<Asset>::reload() {
  const double now = steady_seconds();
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
      warn("keeping the last good version: {}", error.what());
    }
    error_ = error.what();
    return false;
  }
}

template class Live<Image>;
template class Live<Map>;
template class Live<World>;

}  // namespace calque

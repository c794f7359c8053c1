#pragma once

#include <calque/backend.hpp>
#include <calque/geometry.hpp>
#include <optional>
#include <string>
#include <vector>

// What each subcommand is given. Each returns the exit status, or throws.
namespace calque::command {

using Names = std::vector<std::string>;

/// Which layers and objects to draw.
struct Selection {
  Names hide_layers;
  Names show_layers;
  Names hide_objects;
  Names show_objects;
  bool hide_tile_layers = false;
  bool hide_object_layers = false;
  bool hide_image_layers = false;
  bool ignore_visibility = false;
};

struct RenderArguments {
  std::string map;
  std::string output;
  std::string level;
  Selection selection;
  std::optional<Rect> region;
  double scale = 1;
  int tile_size = 0;  ///< 0 when not given, as for the next two.
  int size = 0;
  int frames = 0;
  int advance_ms = 0;
  int frame_ms = 100;
  bool smooth = false;
  bool shapes = false;
  bool anti_aliasing = false;
  bool allow_missing = false;
  Backend backend = Backend::automatic;
  int threads = 0;
  int compression = 1;
};
int render(const RenderArguments& arguments);

struct InfoArguments {
  std::string map;
  std::string level;
  bool json = false;
};
int info(const InfoArguments& arguments);

int check(const Names& maps);

struct ConvertArguments {
  std::string map;
  std::string output;
  std::string level;
};
int convert(const ConvertArguments& arguments);

struct DiffArguments {
  std::string first;
  std::string second;
  std::string output;
  int tolerance = 0;
};
int diff(const DiffArguments& arguments);

struct ViewArguments {
  std::string map;
  std::string level;
  Backend backend = Backend::automatic;
  int threads = 0;
};
int view(const ViewArguments& arguments);

}  // namespace calque::command

#pragma once

#include <calque/frame.hpp>
#include <calque/map_file.hpp>

#include "support/errors.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque {

std::ostream& operator<<(std::ostream& out, GridPoint cell);
std::ostream& operator<<(std::ostream& out, const Cell& cell);
std::ostream& operator<<(std::ostream& out, const Property& property);

namespace test {

using Ids = std::vector<int>;

/// The sheet has 4 x 4 tiles of 4 px. Each is of one colour, but for its white pixel (1, 0).
Image map_sheet();
Color tile_color(int id);
/// Which tile's colour a pixel has, or -1.
int tile_at(const Image& picture, int x, int y);
/// The same for the middle of each cell of 4 px, row by row.
Ids tiles_in(const Image& picture);

/// On the CPU, at the size of the map's bounds.
Image picture_of(const Map& map, const MapDrawOptions& options = {});

/// A map of 4 px cells. Of two attributes with one name the first counts, so these may replace its
/// size of 3 x 1.
std::string tmx(const std::string& body, const std::string& attributes = {});
std::string sheet_tileset(const std::string& body = {}, const std::string& attributes = {});
std::string csv_layer(const std::string& name, const std::string& cells,
                      const std::string& attributes = {}, const std::string& body = {});
/// A <properties> element with one property.
std::string property(const std::string& name, const std::string& type, const std::string& value);
/// A JSON map of 3 x 1 cells of 4 px.
std::string tmj(const std::string& members);

/// A folder that holds sheet.png.
class MapFolder : public testing::Test {
 protected:
  MapFolder();

  Map load(const std::string& text, const LoadMapOptions& options = {}) const {
    return load_map(folder.write("map", text), options);
  }
  /// Whether loading fails with these words in the message.
  testing::AssertionResult refuses(const std::string& text, std::string_view words,
                                   ErrorCode code = ErrorCode::bad_file,
                                   const LoadMapOptions& options = {}) const {
    return fails_with(code, words, [&] { load(text, options); });
  }

  Scratch folder;
};

}  // namespace test
}  // namespace calque

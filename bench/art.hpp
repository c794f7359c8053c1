#pragma once

#include <calque/image.hpp>

// The benchmarks' pictures, which are all generated.
namespace bench {

/// From 0 to below `limit`. It looks random, but is a function of its arguments alone.
int noise(int a, int b, int c, int limit);
/// Rises from 0 to `limit`, falls back, and so on.
int bounce(int position, int limit);

/// A tile's alpha, for x and y from -1 to 1 across it. It is clamped to the range from 0 to 1.
using TileAlpha = double (*)(int id, double x, double y);

calque::Image make_sheet(calque::Size tile, calque::Size tiles, int seed, TileAlpha alpha);

double ground_alpha(int id, double x, double y);
double diamond_alpha(int id, double x, double y);
double disc_alpha(int id, double x, double y);
double puff_alpha(int id, double x, double y);
double shade_alpha(int id, double x, double y);
/// Lobed shapes that cover about half of a tile.
double blob_alpha(int id, double x, double y);
/// Opaque hills with a soft edge, under a transparent sky.
double hills_alpha(int id, double x, double y);

}  // namespace bench

// A game that includes only some headers may have names that Calque has in others.
#include <calque/frame.hpp>

using namespace calque;

enum class Flip { heads, tails };
struct Effect {};
struct Vec2 {};
Point operator*(double /*factor*/, Point /*point*/) { return {7, 7}; }

int main() {
  [[maybe_unused]] const Effect effect;
  [[maybe_unused]] const Vec2 vec;
  return Flip::heads != Flip::tails && 0.5 * Point{} == Point{7, 7} ? 0 : 1;
}

// A game that compared controls by itself before Calque did keeps its own operators.
#include <calque/calque.hpp>

#include "../0.1/check.hpp"

using namespace calque;

bool operator==(const Control& /*a*/, const Control& /*b*/) { return true; }
bool operator<(Control /*a*/, Control /*b*/) { return true; }

int main() {
  const Control up = Key::w;
  const Control down = Key::s;
  check(up == down && !(up != down));
  check(up < down && down < up);
}

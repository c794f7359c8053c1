// libstdc++'s random_device can use arc4random, which alone would make a game need glibc 2.36. A
// game that is shipped for Linux is linked with this one in its place.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(*-reserved-identifier, cert-dcl*, readability-identifier-naming): the linker's
// name
extern "C" std::uint32_t __wrap_arc4random() {
  std::uint32_t number = 0;
  if (getentropy(&number, sizeof number) != 0) std::abort();  // as the original does
  return number;
}

#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "soak/memory.hpp"

namespace calque::test {

Memory memory_in_use() {
  constexpr double mebibyte = 1 << 20;
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  const auto heap = mallinfo2();
  return {resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / mebibyte,
          static_cast<double>(heap.uordblks + heap.hblkhd) / mebibyte};
}

}  // namespace calque::test

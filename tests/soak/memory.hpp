#pragma once

namespace calque::test {

/// What this process holds, in MiB.
struct Memory {
  double resident = 0;
  double heap = 0;  ///< Allocated and not yet freed.
};

Memory memory_in_use();

}  // namespace calque::test

// The instruction sets that the kernels are compiled for. Include it before any of Highway.
#pragma once

// Sizeless vectors are left to NEON: the kernels count lanes at compile time.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include <hwy/targets.h>

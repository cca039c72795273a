#include "batch/pair_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512f")
#endif

#include "lanes/avx512.h"

#include "batch/pair_lanes.h"

const LaneKernels avx512_kernels = LANE_KERNELS;

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif

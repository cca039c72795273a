#include "batch/pair_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx512f")
#include "lanes/avx512.h"

#include "batch/pair_lanes.h"

const LaneKernels avx512_kernels = LANE_KERNELS;
END_TARGET
#endif

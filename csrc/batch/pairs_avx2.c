#include "batch/pair_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx2")
#include "lanes/avx2.h"

#include "batch/pair_lanes.h"

const LaneKernels avx2_kernels = LANE_KERNELS;
END_TARGET
#endif

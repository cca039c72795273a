#include "batch/pair_rows.h"

#if defined(ARCH_ARM64)
#include "lanes/neon.h"

#include "batch/pair_lanes.h"

const LaneKernels neon_kernels = LANE_KERNELS;
#endif

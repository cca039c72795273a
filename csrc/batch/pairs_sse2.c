#include "batch/pair_rows.h"

#if defined(ARCH_X86_64)
#include "lanes/sse2.h"

#include "batch/pair_lanes.h"

const LaneKernels sse2_kernels = LANE_KERNELS;
#endif

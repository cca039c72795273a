// csrc/batch/pairs_avx512.c without its target pragma, so that any processor can run it.
#include "batch/pair_rows.h"

#include "lanes/avx512.h"

#include "batch/pair_lanes.h"

const LaneKernels avx512_kernels = LANE_KERNELS;

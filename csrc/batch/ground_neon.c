#include "batch/ground_rows.h"

#if defined(ARCH_ARM64)
#include "lanes/neon.h"

#include "lanes/look_up.h"

#include "batch/ground_lanes.h"

const GroundKernels neon_ground = {ground_step_block, slope_move_block};
#endif

#include "batch/ground_rows.h"

#if defined(ARCH_X86_64)
#include "lanes/sse2.h"

#include "lanes/look_up.h"

#include "batch/ground_lanes.h"

const GroundKernels sse2_ground = {ground_step_block, slope_move_block};
#endif

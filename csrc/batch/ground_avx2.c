#include "batch/ground_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx2")
#include "lanes/avx2.h"

#include "lanes/look_up.h"

#include "batch/ground_lanes.h"

const GroundKernels avx2_ground = {ground_step_block, slope_move_block};
END_TARGET
#endif

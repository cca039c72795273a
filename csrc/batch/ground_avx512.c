#include "batch/ground_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx512f")
#include "lanes/look_up_avx512.h"

#include "batch/ground_lanes.h"

const GroundKernels avx512_ground = {ground_step_block, slope_move_block};
END_TARGET
#endif

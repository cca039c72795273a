#include "batch/fan_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx2")
#include "lanes/avx2.h"

#include "batch/fan_lanes.h"

const FanKernel avx2_fan_kernel = fan_rows;
END_TARGET
#endif

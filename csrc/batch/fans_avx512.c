#include "batch/fan_rows.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx512f")
#include "lanes/avx512.h"

#include "batch/fan_lanes.h"

const FanKernel avx512_fan_kernel = fan_rows;
END_TARGET
#endif

#include "batch/fan_rows.h"

#if defined(ARCH_ARM64)
#include "lanes/neon.h"

#include "batch/fan_lanes.h"

const FanKernel neon_fan_kernel = fan_rows;
#endif

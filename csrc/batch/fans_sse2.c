#include "batch/fan_rows.h"

#if defined(ARCH_X86_64)
#include "lanes/sse2.h"

#include "batch/fan_lanes.h"

const FanKernel sse2_fan_kernel = fan_rows;
#endif

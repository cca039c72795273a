// Another library may have set the processor to treat subnormal floats as zero. The float next to
// zero is subnormal, so a result could then no longer be placed strictly on one side of a line.
#pragma once

#include "base/platform.h"

#include <fenv.h>

// The test is an addition, because processors that are slow to multiply subnormals add them at full
// speed.
INLINE bool flushes_subnormals(void) {
    static const volatile double least = DBL_TRUE_MIN;
    double x = least;
    return !(x + x > 0);
}

typedef struct {
    bool changed;
    fenv_t saved;
} FloatMode;

// Gives this thread, and those that it starts, IEEE arithmetic until restore_float_mode(). False,
// with nothing to restore, if that cannot be done.
bool keep_subnormals(FloatMode *mode);
void restore_float_mode(const FloatMode *mode);

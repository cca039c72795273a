// Comparing a surface's angle with max_slope, without the maths library, whose last bit varies.
#pragma once

#include "geometry/tolerances.h"

typedef struct {
    double cos, sin;
} SlopeLimit;

#define ANY_SLOPE ((SlopeLimit){0, 1})

// For 0 to 90 degrees, widened by ANGLE_SLOP.
SlopeLimit slope_limit(double degrees);

// Whether a surface with this unit normal is no steeper than the limit.
INLINE bool is_gentle(SlopeLimit limit, Vec normal) {
    return fabs(normal.x) * limit.cos <= fabs(normal.y) * limit.sin;
}

#include "geometry/angles/steepness.h"

// The Taylor series, which is good to the last place or two for up to a right angle.
static double sine(double x) {
    static const double inverse[] = {
        1.0 / (20 * 21), 1.0 / (18 * 19), 1.0 / (16 * 17), 1.0 / (14 * 15), 1.0 / (12 * 13),
        1.0 / (10 * 11), 1.0 / (8 * 9),   1.0 / (6 * 7),   1.0 / (4 * 5),   1.0 / (2 * 3)};
    double sum = 1;
    for (int i = 0; i < COUNT_OF(inverse); i++) sum = 1 - (sum * (x * x * inverse[i]));
    return x * sum;
}

SlopeLimit slope_limit(double degrees) {
    ASSERT(degrees >= 0 && degrees <= 90);
    const double radians_per_degree = 0.017453292519943295;
    double angle = degrees + ANGLE_SLOP;
    if (angle >= 90) return ANY_SLOPE;
    return (SlopeLimit){sine((90 - angle) * radians_per_degree), sine(angle * radians_per_degree)};
}

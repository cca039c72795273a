#include "geometry/angles/rotation.h"

// The Taylor series 1 - y / ((n + 1)(n + 2)) * (1 - y / ((n + 3)(n + 4)) * ...), where y is the
// square of at most an eighth of a turn. With n = 0 that is the cosine, and with 1 the sine over
// the angle. The later terms are so small that plain floats will do for them.
static DoubleDouble taylor_series(DoubleDouble y, int n) {
    double rest = 1;
    for (int k = n + 20; k > n + 8; k -= 2) rest = 1 - (rest * y.head / ((k - 1) * k));
    DoubleDouble sum = dd_of(rest);
    double denominator = 1;
    for (int k = n + 8; k > n; k -= 2) {
        denominator *= (k - 1) * k;
        sum = dd_subtract(dd_of(denominator), dd_multiply(sum, y));
    }
    return dd_divide(sum, denominator);
}

Rotation rotation_by(DoubleDouble degrees) {
    ASSERT(fabs(degrees.head) <= 360);
    const DoubleDouble radians_per_degree = {0x1.1df46a2529d39p-6, 0x1.5c1d8becdd291p-62};
    int quarters = nearest_quarter(degrees.head);
    DoubleDouble x = dd_multiply(dd_subtract(degrees, dd_of(90.0 * quarters)), radians_per_degree);
    DoubleDouble square = dd_multiply(x, x);
    Rotation r = {taylor_series(square, 0), dd_multiply(x, taylor_series(square, 1))};
    for (int i = 0; i < (quarters + 4) % 4; i++) r = (Rotation){dd_negated(r.sine), r.cosine};
    return r;
}

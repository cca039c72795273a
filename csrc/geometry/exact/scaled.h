// Float arithmetic with a separate exponent, for products that float64 cannot hold. Each operation
// rounds once, as a float's does.
#pragma once

#include "geometry/exact/wide.h"
#include "geometry/vec.h"

INLINE Scaled scaled_of(double value) { return (Scaled){value, 0}; }
INLINE Scaled scaled_negated(Scaled a) { return (Scaled){-a.mantissa, a.exponent}; }

// The same value, with a mantissa of 0 or from 1/2 to 1 in size.
INLINE Scaled scaled_normalised(Scaled a) {
    int exponent;
    double mantissa = frexp(a.mantissa, &exponent);
    return (Scaled){mantissa, a.exponent + exponent};
}

INLINE Scaled scaled_product(Scaled a, Scaled b) {
    double size = fabs(a.mantissa * b.mantissa);
    if (RARELY(size < 0x1p-900 || size > 0x1p900)) {
        a = scaled_normalised(a);
        b = scaled_normalised(b);
    }
    return (Scaled){a.mantissa * b.mantissa, a.exponent + b.exponent};
}

INLINE Scaled scaled_sum(Scaled a, Scaled b) {
    if (USUALLY(a.exponent == b.exponent)) return (Scaled){a.mantissa + b.mantissa, a.exponent};
    if (a.mantissa == 0 || b.mantissa == 0) return a.mantissa == 0 ? b : a;
    a = scaled_normalised(a);
    b = scaled_normalised(b);
    int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    return (Scaled){ldexp(a.mantissa, a.exponent - exponent) +
                        ldexp(b.mantissa, b.exponent - exponent),
                    exponent};
}

// `a` is not negative.
INLINE Scaled scaled_root(Scaled a) {
    ASSERT(a.mantissa >= 0);
    if (RARELY(a.exponent % 2)) a = (Scaled){2 * a.mantissa, a.exponent - 1};
    return (Scaled){sqrt(a.mantissa), a.exponent / 2};
}

// Unlike vec_length(), this keeps every digit of a subnormal length.
INLINE Scaled scaled_length(Vec a) {
    double scale = square_safe_scale(a);
    Vec scaled = vec_scale(a, scale);
    return (Scaled){sqrt(vec_dot(scaled, scaled)), scale == 1 ? 0 : -600};
}

// Multi-precision integers with an exponent, for exact arithmetic on floats. Nothing underflows or
// overflows.
#pragma once

#include "base/platform.h"

// A difference of two float64 values spans at most 68 limbs, and predicates multiply up to 16.
enum { WIDE_LIMBS = (16 * 68) + 8 };

// sign * sum of limb[i] * 2^(32 * (shift + i)); the top limb is not 0.
typedef struct {
    int sign, shift, length;
    uint32_t limb[WIDE_LIMBS];
} Wide;

// mantissa * 2^exponent
typedef struct {
    double mantissa;
    int exponent;
} Scaled;

// A result may not be one of the operands.
void wide_difference(Wide *result, double a, double b);
void wide_add(Wide *result, const Wide *a, const Wide *b);
void wide_subtract(Wide *result, const Wide *a, const Wide *b);
void wide_multiply(Wide *result, const Wide *a, const Wide *b);

// Within 2^-51 of `a`, relatively.
Scaled wide_round(const Wide *a);

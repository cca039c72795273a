#include "geometry/exact/wide.h"

static void trim(Wide *a) {
    while (a->length > 0 && a->limb[a->length - 1] == 0) a->length--;
    if (a->length == 0) a->sign = a->shift = 0;
}

static void wide_of(Wide *result, double x) {
    ASSERT(isfinite(x));
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int biased = (int)(bits >> 52 & 0x7FF);
    uint64_t mantissa = bits & ((UINT64_C(1) << 52) - 1);
    if (biased > 0) mantissa |= UINT64_C(1) << 52;
    // The lowest bit's exponent, raised by 34 limbs so that it is positive.
    int lowest = (biased > 0 ? biased : 1) - 1075 + (34 * 32);
    int offset = lowest % 32;
    result->sign = x < 0 ? -1 : 1;
    result->shift = (lowest / 32) - 34;
    result->length = 3;
    result->limb[0] = (uint32_t)(mantissa << offset);
    result->limb[1] = (uint32_t)(mantissa >> (32 - offset));
    result->limb[2] = (uint32_t)(mantissa >> 32 >> (32 - offset));
    trim(result);
}

static int64_t signed_limb(const Wide *a, int place) {
    int i = place - a->shift;
    return i >= 0 && i < a->length ? a->sign * (int64_t)a->limb[i] : 0;
}

// Writes direction * (a + b_sign * b) into the limbs; false if that is negative.
static bool add_limbs(Wide *result, const Wide *a, const Wide *b, int b_sign, int direction) {
    int64_t carry = 0;
    for (int i = 0; i < result->length; i++) {
        int place = result->shift + i;
        carry += direction * (signed_limb(a, place) + (b_sign * signed_limb(b, place)));
        result->limb[i] = (uint32_t)carry;
        carry = (carry - result->limb[i]) / (INT64_C(1) << 32);
    }
    result->sign = direction;
    return carry == 0;
}

static void add_signed(Wide *result, const Wide *a, const Wide *b, int b_sign) {
    ASSERT(result != a && result != b);
    // A zero has no meaningful shift, so it must not widen the range of limbs.
    const Wide *first = a->length ? a : b, *second = b->length ? b : a;
    int first_end = first->shift + first->length, second_end = second->shift + second->length;
    result->shift = first->shift < second->shift ? first->shift : second->shift;
    result->length = (first_end > second_end ? first_end : second_end) + 1 - result->shift;
    ASSERT(result->length <= WIDE_LIMBS);
    if (!add_limbs(result, a, b, b_sign, 1)) add_limbs(result, a, b, b_sign, -1);
    trim(result);
}

void wide_add(Wide *result, const Wide *a, const Wide *b) { add_signed(result, a, b, 1); }

void wide_subtract(Wide *result, const Wide *a, const Wide *b) { add_signed(result, a, b, -1); }

void wide_difference(Wide *result, double a, double b) {
    Wide first, second;
    wide_of(&first, a);
    wide_of(&second, b);
    wide_subtract(result, &first, &second);
}

void wide_multiply(Wide *result, const Wide *a, const Wide *b) {
    ASSERT(result != a && result != b);
    ASSERT(a->length + b->length <= WIDE_LIMBS);
    result->sign = a->sign * b->sign;
    result->shift = a->shift + b->shift;
    result->length = a->length + b->length;
    memset(result->limb, 0, (size_t)result->length * sizeof result->limb[0]);
    for (int i = 0; i < a->length; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->length; j++) {
            carry += ((uint64_t)a->limb[i] * b->limb[j]) + result->limb[i + j];
            result->limb[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        result->limb[i + b->length] = (uint32_t)carry;
    }
    trim(result);
}

Scaled wide_round(const Wide *a) {
    int lowest = a->shift + a->length - 3;
    double mantissa = 0;
    for (int i = 2; i >= 0; i--)
        mantissa = (mantissa * 0x1p32) + (double)signed_limb(a, lowest + i);
    return (Scaled){mantissa, 32 * lowest};
}

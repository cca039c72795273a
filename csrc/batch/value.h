// The kinds of input, and what makes one legal. The core assumes that its inputs pass.
#pragma once

#include "geometry/tolerances.h"

typedef enum {
    VALUE_NUMBER,
    VALUE_ID,
    VALUE_POINT,
    VALUE_NORMAL,
    VALUE_SIZE,
    VALUE_ANCHOR,    // times the size, it is a legal offset
    VALUE_NEW_SIZE,  // the same, times the anchor
    VALUE_BODY_SIZE, // large enough for the position
    VALUE_SEGMENT,
    VALUE_BOX,
    VALUE_FULL_BOX, // of positive size
    VALUE_XYWH,
} ValueKind;

typedef enum {
    FAULT_NONE,
    FAULT_RANGE,
    FAULT_ZERO,
    FAULT_NEGATIVE_SIZE,
    FAULT_NO_SIZE,
    FAULT_SIZE_LOST,
    FAULT_FAR_ANCHOR,
    FAULT_INVERTED,
} Fault;

INLINE int value_width(ValueKind kind) {
    if (kind <= VALUE_ID) return 1;
    return kind <= VALUE_BODY_SIZE ? 2 : 4;
}

// Ids travel as float64, which holds them up to here. Any other number is the id of nothing.
#define MAX_ID 0x1p53
// Where many ids are taken, this one is skipped.
enum { NO_ID = -1 };
INLINE int64_t id_from(double v) { return v >= 0 && v < MAX_ID ? (int64_t)v : NO_ID; }

INLINE Vec vec_from(const double *v) { return (Vec){v[0], v[1]}; }
INLINE Box box_from(const double *v) { return (Box){vec_from(v), vec_from(v + 2)}; }
INLINE Segment segment_from(const double *v) { return (Segment){vec_from(v), vec_from(v + 2)}; }

INLINE Fault size_fault(Vec size, bool positive) {
    if (size.x < 0 || size.y < 0) return FAULT_NEGATIVE_SIZE;
    return positive && (size.x == 0 || size.y == 0) ? FAULT_NO_SIZE : FAULT_NONE;
}

// The input of a batch that a value is judged with, or -1.
INLINE int value_partner(ValueKind kind, int input) {
    if (kind == VALUE_BODY_SIZE) return 0;
    return kind == VALUE_ANCHOR || kind == VALUE_NEW_SIZE ? input - 1 : -1;
}

INLINE Fault offset_fault(Vec anchor, Vec size) {
    return vec_magnitude(vec_mul(anchor, size)) <= MAX_COORDINATE ? FAULT_NONE : FAULT_FAR_ANCHOR;
}

// `partner` is read only for the kinds that have one.
INLINE Fault value_fault(ValueKind kind, const double *v, const double *partner) {
    for (int i = 0; i < value_width(kind); i++)
        if (RARELY(!(fabs(v[i]) <= MAX_COORDINATE))) return FAULT_RANGE;
    switch (kind) {
    case VALUE_NORMAL:
        return vec_is_zero(vec_from(v)) ? FAULT_ZERO : FAULT_NONE;
    case VALUE_SIZE:
        return size_fault(vec_from(v), false);
    case VALUE_ANCHOR:
        return offset_fault(vec_from(v), vec_from(partner));
    case VALUE_NEW_SIZE:
        return v[0] < 0 || v[1] < 0 ? FAULT_NEGATIVE_SIZE
                                    : offset_fault(vec_from(partner), vec_from(v));
    case VALUE_XYWH:
        return size_fault(vec_from(v + 2), false);
    case VALUE_BODY_SIZE:
        if (v[0] <= 0 || v[1] <= 0) return size_fault(vec_from(v), true);
        return is_movable(vec_from(partner), vec_from(v)) ? FAULT_NONE : FAULT_SIZE_LOST;
    case VALUE_BOX:
    case VALUE_FULL_BOX:
        if (v[0] > v[2] || v[1] > v[3]) return FAULT_INVERTED;
        return kind == VALUE_FULL_BOX && (v[0] == v[2] || v[1] == v[3]) ? FAULT_NO_SIZE
                                                                        : FAULT_NONE;
    default:
        return FAULT_NONE;
    }
}

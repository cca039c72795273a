// The kinds of input, and what makes one legal. The core assumes that its inputs pass.
#pragma once

#include "geometry/tolerances.h"

typedef enum {
    // These are stored as their numbers.
    VALUE_NUMBER,
    VALUE_AMOUNT, // not negative
    VALUE_RADIUS, // the same; a batch that has none can use the kernels for sharp shapes
    VALUE_AXIS,   // of a stick: from -1 to 1
    VALUE_BUTTON, // 0 or 1
    VALUE_ID,
    VALUE_POINT,
    VALUE_NORMAL,
    VALUE_SIZE,
    VALUE_ANCHOR,   // times the size, it is a legal offset
    VALUE_NEW_SIZE, // the same, times the anchor

    VALUE_SEGMENT,
    VALUE_BOX,
    VALUE_CORE, // a box, or a point for a box of no size
    VALUE_XYWH,
    // These have a type of their own.
    VALUE_FLAG,    // bool
    VALUE_MASK,    // uint32_t; a negative one is a complement, such as ~ENEMIES
    VALUE_IGNORED, // a Filter, all but its mask
    VALUE_CHOICE,  // an enum or an int
    VALUE_SLOPE,   // SlopeLimit
    // So have these, which cannot be given for each row.
    VALUE_CATEGORY, // uint32_t
    VALUE_ONE_WAY,  // OneWay
    VALUE_UP,       // int
    VALUE_HULL,     // Hull, with a count of 0 for none
    VALUE_OBJECT,   // a pointer to the argument, which the call reads itself
} ValueKind;

static const struct {
    int width;        // how many numbers one is
    const char *text; // what one looks like, for messages
    bool plain;       // it is stored as its numbers
    bool integer, rectangle;
} value_forms[] = {
    [VALUE_NUMBER] = {1, "a real number", .plain = true},
    [VALUE_AMOUNT] = {1, "a real number", .plain = true},
    [VALUE_RADIUS] = {1, "a real number", .plain = true},
    [VALUE_AXIS] = {1, "a real number", .plain = true},
    [VALUE_BUTTON] = {1, "True or False", .plain = true},
    [VALUE_ID] = {1, "an integer id", .plain = true, .integer = true},
    [VALUE_POINT] = {2, "(x, y)", .plain = true},
    [VALUE_NORMAL] = {2, "(x, y)", .plain = true},
    [VALUE_SIZE] = {2, "(width, height)", .plain = true},
    [VALUE_ANCHOR] = {2, "(x, y)", .plain = true},
    [VALUE_NEW_SIZE] = {2, "(width, height)", .plain = true},

    [VALUE_SEGMENT] = {4, "(x0, y0, x1, y1) or two points", .plain = true},
    [VALUE_BOX] = {4, "(xmin, ymin, xmax, ymax)", .plain = true, .rectangle = true},
    [VALUE_CORE] = {4, "(xmin, ymin, xmax, ymax) or (x, y)", .plain = true, .rectangle = true},
    [VALUE_XYWH] = {4, "(x, y, w, h)", .plain = true, .rectangle = true},
    [VALUE_FLAG] = {1, .text = "True or False"},
    [VALUE_MASK] = {1, "an integer", .integer = true},
    [VALUE_IGNORED] = {1, "an integer id", .integer = true},
    [VALUE_CHOICE] = {1, .text = "a string"},
    [VALUE_SLOPE] = {1, .text = "a real number"},
    [VALUE_CATEGORY] = {.width = 1},
    [VALUE_ONE_WAY] = {.width = 2},
    [VALUE_UP] = {.width = 2},
    [VALUE_HULL] = {.width = 1},
    [VALUE_OBJECT] = {.width = 1},
};

typedef enum {
    FAULT_NONE,
    FAULT_RANGE,
    FAULT_ZERO,
    FAULT_NEGATIVE,
    FAULT_WIDE_MASK,
    FAULT_SLOPE,
    FAULT_AXIS,
    FAULT_BUTTON,
    FAULT_NEGATIVE_SIZE,
    FAULT_INVERTED,
    FAULT_FAR_ANCHOR,
    // These are faults of a whole body.
    FAULT_NO_SIZE,
    FAULT_BARE_POINT,
    FAULT_SIZE_LOST,
    FAULT_SIZE_AND_HULL,
    FAULT_FLAT_HULL,
    FAULT_NO_CIRCLE,
} Fault;

INLINE int value_width(ValueKind kind) { return value_forms[kind].width; }

#define LEAST_MASK (-(int64_t)UINT32_MAX - 1)

// Ids travel as float64, which holds them up to here. Any other number is the id of nothing.
#define MAX_ID 0x1p53
// Where many ids are taken, this one is skipped.
enum { NO_ID = -1 };
INLINE int64_t id_from(double v) { return v >= 0 && v < MAX_ID ? (int64_t)v : NO_ID; }

INLINE Vec vec_from(const double *v) { return (Vec){v[0], v[1]}; }
INLINE Box box_from(const double *v) { return (Box){vec_from(v), vec_from(v + 2)}; }
INLINE Segment segment_from(const double *v) { return (Segment){vec_from(v), vec_from(v + 2)}; }

INLINE Fault size_fault(Vec size) {
    return size.x < 0 || size.y < 0 ? FAULT_NEGATIVE_SIZE : FAULT_NONE;
}

// Whether a value is validated together with one of another kind, its partner: the first such among
// the call's inputs.
INLINE bool is_partner(ValueKind kind, ValueKind other) {
    return (kind == VALUE_ANCHOR && other == VALUE_SIZE) ||
           (kind == VALUE_NEW_SIZE && other == VALUE_ANCHOR);
}

INLINE Fault offset_fault(Vec anchor, Vec size) {
    return vec_norm_inf(vec_mul(anchor, size)) <= MAX_COORDINATE ? FAULT_NONE : FAULT_FAR_ANCHOR;
}

// `partner` is read only for the kinds that have one.
INLINE Fault value_fault(ValueKind kind, const double *v, const double *partner) {
    for (int i = 0; i < value_width(kind); i++)
        if (RARELY(!(fabs(v[i]) <= MAX_COORDINATE))) return FAULT_RANGE;
    switch (kind) {
    case VALUE_AMOUNT:
    case VALUE_RADIUS:
        return v[0] < 0 ? FAULT_NEGATIVE : FAULT_NONE;
    case VALUE_AXIS:
        return fabs(v[0]) > 1 ? FAULT_AXIS : FAULT_NONE;
    case VALUE_BUTTON:
        return ((v[0] != 0) & (v[0] != 1)) ? FAULT_BUTTON : FAULT_NONE;
    case VALUE_SLOPE:
        return v[0] < 0 || v[0] > 90 ? FAULT_SLOPE : FAULT_NONE;
    case VALUE_MASK:
        return v[0] < (double)LEAST_MASK || v[0] > UINT32_MAX ? FAULT_WIDE_MASK : FAULT_NONE;
    case VALUE_NORMAL:
        return vec_is_zero(vec_from(v)) ? FAULT_ZERO : FAULT_NONE;
    case VALUE_SIZE:
        return size_fault(vec_from(v));
    case VALUE_ANCHOR:
        return offset_fault(vec_from(v), vec_from(partner));
    case VALUE_NEW_SIZE:
        return v[0] < 0 || v[1] < 0 ? FAULT_NEGATIVE_SIZE
                                    : offset_fault(vec_from(partner), vec_from(v));
    case VALUE_XYWH:
        return size_fault(vec_from(v + 2));
    case VALUE_BOX:
    case VALUE_CORE:
        return v[0] > v[2] || v[1] > v[3] ? FAULT_INVERTED : FAULT_NONE;
    default:
        return FAULT_NONE;
    }
}

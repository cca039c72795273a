// The body of one row, in a batch whose context is a WorldCall.
#pragma once

#include "batch/calls.h"
#include "batch/store.h"

// NULL where the call gave no radius.
INLINE const double *radii_of(const Block *block, const Parameters *parameters) {
    return own_values(block, parameters, offsetof(WorldCall, radius));
}

INLINE bool has_only_boxes(const Block *block, const Parameters *parameters) {
    return !radii_of(block, parameters) && !call_hull(block->context);
}

INLINE Body with_row_form(const Block *block, int row, const Parameters *parameters, Body box) {
    if (has_only_boxes(block, parameters)) return box;
    const double *radii = radii_of(block, parameters);
    return body_shaped(box, radii ? radii[row] : 0, call_hull(block->context));
}

// Of a sweep or a query, whose first input is the box.
INLINE Body swept_row(const Block *block, int row, const Parameters *parameters) {
    return with_row_form(block, row, parameters, body_of_box(in_box(block, 0, row)));
}

// The position is the input `first`, and the size is the next.
INLINE Body moved_row(const Block *block, int row, const Parameters *parameters, int first) {
    Body box = body_at(in_vec(block, first, row), in_vec(block, first + 1, row));
    return with_row_form(block, row, parameters, box);
}

// Defines a RowCheck. `fault_` may use `block`, and `body`, which is `body_` for the row `from`.
#define BODY_CHECK(name, body_, fault_)                                                            \
    static int name(const Block *block, int from, int end, Fault *fault) {                         \
        for (; from < end; from++) {                                                               \
            const Body body = (body_);                                                             \
            Fault found = (fault_);                                                                \
            if (USUALLY(!found)) continue;                                                         \
            *fault = found;                                                                        \
            break;                                                                                 \
        }                                                                                          \
        return from;                                                                               \
    }

// How a call's parameters are described. One row gives a parameter its name, kind, default and
// place, and from that come the scalar call's reading of it, the batch's, and the signature that
// help() shows.
#pragma once

#include "batch/value.h"
#include "geometry/angles/steepness.h"
#include "world/filter.h"

// A parameter with none of these traits is an option that is given by keyword, for all rows.
enum {
    REQUIRED = 1 << 0,    // and positional
    POSITIONAL = 1 << 1,  // though it has a default
    PER_ROW = 1 << 2,     // a batch broadcasts it
    OR_NONE = 1 << 3,     // None stands for the default
    OR_ELLIPSIS = 1 << 4, // `...` stands for the default
    // As PER_ROW, but one value for all rows is read as a scalar call reads it, so that the rows
    // pay nothing for it.
    SHARED_OR_PER_ROW = PER_ROW | 1 << 5,
};

// The fallback of a number that has no default of its own. No legal value is this.
#define LEFT_OUT (-DBL_MAX)

typedef struct {
    const char *name;
    ValueKind kind;
    size_t offset; // in the struct of the call's arguments
    unsigned traits;
    double fallback[2];         // the default, as the numbers that put_value() takes
    const char *const *choices; // of a VALUE_CHOICE, ending with NULL
} Parameter;

// In the order of the signature, so the required ones come first, and then the positional ones.
typedef struct {
    const Parameter *rows;
    int count;
} Parameters;

// An upper bound on a table's length, with plenty to spare. Only arrays of pointers depend on it.
enum { MAX_PARAMETERS = 24 };

#define PARAMETER(Arguments, name_, kind_, member, ...)                                            \
    {.name = (name_), .kind = (kind_), .offset = offsetof(Arguments, member), .traits = __VA_ARGS__}
#define PARAMETER_TABLE(name, ...)                                                                 \
    static const Parameter name##_rows[] = {__VA_ARGS__};                                          \
    _Static_assert(sizeof name##_rows <= MAX_PARAMETERS * sizeof(Parameter),                       \
                   "raise MAX_PARAMETERS");                                                        \
    static const Parameters name = {name##_rows, COUNT_OF(name##_rows)}

INLINE void *place_of(const Parameter *parameter, void *arguments) {
    return (char *)arguments + parameter->offset;
}

// Stores a legal value, given as numbers, in the C type of its kind.
INLINE void put_value(ValueKind kind, const double *numbers, void *place) {
    switch (kind) {
    case VALUE_MASK:
    case VALUE_CATEGORY:
        *(uint32_t *)place = (uint32_t)(int64_t)numbers[0];
        break;
    case VALUE_FLAG:
        *(bool *)place = numbers[0] != 0;
        break;
    case VALUE_IGNORED:
        filter_ignore_one(place, id_from(numbers[0]));
        break;
    case VALUE_CHOICE:
    case VALUE_ONE_WAY:
        memcpy(place, &(int){(int)numbers[0]}, sizeof(int));
        break;
    case VALUE_UP:
        *(int *)place = sign_of(numbers[1]);
        break;
    case VALUE_SLOPE:
        *(SlopeLimit *)place = slope_limit(numbers[0]);
        break;
    case VALUE_HULL:
        ((Hull *)place)->count = 0;
        break;
    case VALUE_OBJECT:
        *(void **)place = NULL;
        break;
    default:
        memcpy(place, numbers, (size_t)value_width(kind) * sizeof(double));
    }
}

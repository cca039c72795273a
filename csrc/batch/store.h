// One row's result into a block's outputs, and its inputs out of it.
#pragma once

#include "batch/block.h"
#include "geometry/pairs/pairs.h"

INLINE Vec in_vec(const Block *block, int input, int row) {
    return vec_from(in_row(block, input, 2, row));
}
INLINE Box in_box(const Block *block, int input, int row) {
    return box_from(in_row(block, input, 4, row));
}
// From the first two inputs.
INLINE Segment in_path(const Block *block, int row) {
    return (Segment){in_vec(block, 0, row), in_vec(block, 1, row)};
}

// Whether the rows have their own values for the optional parameter `index`.
INLINE bool is_row_option(const Block *block, const Parameters *parameters, int index) {
    return (parameters->rows[index].traits & (PER_ROW | REQUIRED)) == PER_ROW && block->in[index];
}

INLINE bool has_row_options(const Block *block, const Parameters *parameters) {
    UNROLLED
    for (int i = 0; i < parameters->count; i++)
        if (is_row_option(block, parameters, i)) return true;
    return false;
}

// Writes a row's own values for the PER_ROW options that the batch was given over `arguments`.
// Call it for each row in turn, starting at `from`: a slope that equals the last row's is kept,
// because its sine and cosine cost as much as a simple move.
INLINE void load_next_options(const Block *block, int from, int row, const Parameters *parameters,
                              void *arguments) {
    UNROLLED
    for (int i = 0; i < parameters->count; i++) {
        if (!is_row_option(block, parameters, i)) continue;
        const Parameter *parameter = &parameters->rows[i];
        const double *value = in_row(block, i, value_width(parameter->kind), row);
        if (parameter->kind == VALUE_SLOPE && row > from && value[0] == value[-1]) continue;
        put_value(parameter->kind, value, place_of(parameter, arguments));
    }
}

// The same for one row, in any order.
INLINE void load_options(const Block *block, int row, const Parameters *parameters,
                         void *arguments) {
    load_next_options(block, row, row, parameters, arguments);
}

// The rows' own values for the argument at `offset` in its struct, or NULL if they have none.
INLINE const double *own_values(const Block *block, const Parameters *parameters, size_t offset) {
    UNROLLED
    for (int i = 0; i < parameters->count; i++)
        if (parameters->rows[i].offset == offset) return block->in[i];
    return NULL;
}

INLINE void store_box(const Block *block, int output, ptrdiff_t row, Box box) {
    ((Box *)block->out[output])[row] = box;
}

// `values` is a row of the type that `fields` describes.
INLINE void store_row(const Block *block, ptrdiff_t row, const Fields *fields, const void *values) {
    UNROLLED
    for (int i = 0; i < fields->count; i++) {
        const Field *field = &fields->rows[i];
        size_t bytes = field_bytes(field->kind);
        if (bytes == 0 || (field->scope == NOT_IN_PAIR_BATCHES && !block->out[i])) continue;
        // Copies a number at a time, as they have just been stored. A wider load would stall on
        // those stores.
        size_t piece = bytes < sizeof(double) ? bytes : sizeof(double);
        UNROLLED
        for (size_t done = 0; done < bytes; done += piece)
            memcpy((char *)block->out[i] + ((size_t)row * bytes) + done,
                   (const char *)values + field->offset + done, piece);
    }
}

// `id` is -1 outside a World.
INLINE void store_ray_hit(const Block *block, ptrdiff_t row, const RayHit *hit, int64_t id) {
    store_row(block, row, &ray_fields, &(RayRow){*hit, id, hit->t < INFINITY});
}

INLINE void store_sweep_hit(const Block *block, ptrdiff_t row, const SweepHit *hit, int64_t id) {
    store_row(block, row, &sweep_fields, &(SweepRow){*hit, id, hit->t < INFINITY});
}

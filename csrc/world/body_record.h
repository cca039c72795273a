// What a world remembers of a body, besides its shape.
#pragma once

#include "world/shape_kind.h"

// Every field is exactly as it was given. The shape is derived from them, and never the reverse.
typedef struct {
    Vec position, size;
    double radius;
    uint32_t mask; // the categories that stop it
    bool pushable;
} BodyRecord;

// The body as the mover takes it.
INLINE Body body_of_record(const BodyRecord *record) {
    return body_shaped(body_at(record->position, record->size), record->radius, NULL);
}

INLINE ShapeKind body_record_kind(const BodyRecord *record) {
    return vec_is_zero(record->size) ? SHAPE_CIRCLE : SHAPE_BOX;
}

// Makes a body's shape. Without memory it returns false, and there is nothing to free.
bool shape_of_body(const BodyRecord *record, int64_t id, ShapeOptions options, Shape *shape);

INLINE bool body_record_has_area(const BodyRecord *record) {
    return record->radius > 0 || (record->size.x > 0 && record->size.y > 0);
}

// Whether it is within MAX_COORDINATE, and large enough to be moved where it is.
INLINE bool body_record_is_legal(const BodyRecord *record) {
    if (USUALLY(record->radius == 0))
        return is_movable(record->position, record->size) &&
               box_norm_inf(box_at(record->position, record->size)) <= MAX_COORDINATE;
    Body body = body_of_record(record);
    return body_scale(&body) <= MAX_COORDINATE && body_is_movable(&body);
}

// The record of a body that has been given `box` for its position and size. Where no size reaches
// the max corner exactly, the body ends just inside it.
INLINE BodyRecord body_record_in_box(BodyRecord record, Box box) {
    Vec size = box_size(box);
    if (box.min.x + size.x != box.max.x) size.x = solve_sum(box.max.x, box.min.x, -1);
    if (box.min.y + size.y != box.max.y) size.y = solve_sum(box.max.y, box.min.y, -1);
    record.position = box.min;
    record.size = size;
    return record;
}

// New values for some bodies. What is NULL stays as it is. A stride is 1 for a value per body, and
// 0 for one in all.
typedef struct {
    const Vec *positions, *sizes;
    int position_stride, size_stride;
    const uint32_t *mask;
    const bool *pushable;
} BodyChange;

// What a change makes of the body in its row `i`.
INLINE BodyRecord body_record_changed(BodyRecord record, const BodyChange *change, ptrdiff_t i) {
    if (change->positions) record.position = change->positions[i * change->position_stride];
    if (change->sizes) record.size = change->sizes[i * change->size_stride];
    if (change->mask) record.mask = *change->mask;
    if (change->pushable) record.pushable = *change->pushable;
    return record;
}

// A whole frame: platforms move, and then bodies that block, push and ride each other.
#pragma once

#include "base/interrupt.h"
#include "mover/mover.h"

// What one row of the call asks of a shape.
typedef struct {
    double id;    // as it was given
    int32_t slot; // -1 for a row that is skipped
    uint32_t mask;
    int64_t ignore, cling; // ids, or -1
    Vec delta, pivot;
    double turn;            // in degrees
    const MoveRules *rules; // rows that were given the same rules may share one struct
} Order;

typedef struct {
    Move move;
    Vec carried;
} Report;

typedef struct {
    // These lists of ListEntry start empty, and the caller frees them. The first two are by row.
    // The last is by id, and its rows mean nothing.
    List *contacts, *sensed, *crushed;
    // Takes the report of each row.
    void (*report)(void *context, int32_t row, const Report *report);
    // Called last. If it gives false, the frame is undone.
    bool (*accept)(void *context);
    void *context;
    const Interrupt *interrupt; // may be NULL; it must not look at the world
} Audience;

typedef enum {
    FRAME_DONE,
    FRAME_REFUSED,
    FRAME_INTERRUPTED,
    FRAME_OUT_OF_MEMORY,
    FRAME_OUT_OF_RANGE, // a body would have gone where it is too small to be moved
} FrameStatus;

// No slot is repeated, and every platform can make its move. Unless the frame is done, the world is
// as it was.
FrameStatus world_move_together(World *world, const MoveRules *rules, const Order *orders,
                                int32_t count, const Audience *audience);

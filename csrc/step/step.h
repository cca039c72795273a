// One step of a world: platforms move, and then bodies that block, push and ride each other.
#pragma once

#include "base/cpu.h"
#include "base/interrupt.h"
#include "mover/mover.h"

// What one row of the call asks of a shape.
typedef struct {
    double id;    // as it was given
    int32_t slot; // -1 for a row that is skipped
    uint32_t mask;
    int64_t ignore, cling; // ids, or -1
    Vec delta, pivot;
    double turn; // in degrees
    // NULL, or the exact translation at which a platform ends. `delta` is then the rounded way
    // there.
    const Translation *destination;
    const MoveRules *rules; // every row has the same `up`
    bool crowd;             // it gives way to its neighbours; `up` is then zero
} Request;

typedef struct {
    Move move;
    Vec carried;
} RowResult;

typedef struct {
    // These lists of ListEntry start empty, and the caller frees them. The first two are sorted by
    // row. The last is sorted by id, and its rows mean nothing.
    List *contacts, *sensed, *crushed;
    // Takes the result of each row.
    void (*store)(void *context, int32_t row, const RowResult *result);
    // Called last. If it gives false, the step is undone.
    bool (*accept)(void *context);
    void *context;
    const Interrupt *interrupt; // may be NULL; it must not look at the world
    Isa isa; // for the searches of the level's tree; every one gives the same results
} StepOutput;

typedef enum {
    STEP_DONE,
    STEP_REFUSED,
    STEP_INTERRUPTED,
    STEP_OUT_OF_MEMORY,
    STEP_OUT_OF_RANGE, // a body would have gone where it is too small to be moved
} StepStatus;

// No slot is repeated, and every platform can make its move. Unless the step is done, the world is
// as it was.
StepStatus world_step(World *world, const Request *requests, int32_t count,
                      const StepOutput *output);

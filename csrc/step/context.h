// The state of a step in progress. Private to step/.
//
// The world's bodies stay where they were until the step is over. A body that another may touch is
// activated: it gets a StepBody, whose shape stands for it in every query. An active body goes only
// where exact tests against the others have found room, so no plan, however wrong, makes an
// overlap.
#pragma once

#include "base/arena.h"
#include "mover/carry.h"
#include "mover/up_basis.h"
#include "step/index.h"
#include "step/step.h"

typedef enum {
    BODY_IDLE,
    BODY_WAITING, // for the bodies ahead of it to move; it can still be pushed
    BODY_PUSHING, // others are making way for it, so none of them may push it back
    BODY_PINCHED, // it is in a platform, or behind one; only the jam solver may move it
} BodyState;

// Which bodies a move may push. Each level includes those before it.
typedef enum {
    PUSHES_NONE,
    PUSHES_YIELDING, // pushable bodies, but not against the way that they walk
    PUSHES_PUSHABLE,
    PUSHES_ANY,
} Strength;

// The body that a body rides. The displacements are since `anchor` was set.
typedef struct {
    StepBody *body; // or NULL
    Vec anchor;     // where that body was
    Vec ridden, pushed;
    uint32_t phase; // in which it was found
    bool has_moved; // since the rider last followed it
} Support;

// A contact with a body that will have moved on when this one makes its move. The mover would not
// see it, so it is kept as a plane.
typedef struct {
    StepBody *other; // or NULL
    Vec normal;
    double speed; // at which the other one recedes
    Vec place;    // of the other one
} ContactPlane;

// Where a body's own move had taken it at a time, relative to its start.
typedef struct Waypoint {
    struct Waypoint *earlier;
    double time;
    Vec offset;
} Waypoint;

struct StepBody {
    Shape shape; // first, so that a contact with the proxy leads to its body
    Body body;
    int32_t item;           // in the index
    uint32_t mask;          // its own, narrowed by its row's
    const Request *request; // NULL if it is not listed
    const MoveRules *rules; // its row's, or else those of the row that first reached it

    Move move; // so far; `next_delta` is its velocity, and `position` is where it began the step
    Vec carried;
    Vec platform_velocity; // the part of its velocity that a platform has moved it by already
    double time;           // the share of the step for which it has made its own move
    Waypoint *path;        // the latest; kept only if a sensor moves

    BodyState state;
    Strength strength; // of the push in progress
    Vec planned;       // where that push is to take it; otherwise its position
    Support support;
    Rider *rider; // its hold on the platforms, until their motion has been applied to it

    ContactPlane plane;
    int64_t struck_by; // the last body that it has bounced off, of those that do not bounce; or -1
    int strikes;       // by such bodies and by platforms, in this sub-step
    uint32_t version;  // counts changes of velocity, which invalidate predicted impacts
    int32_t member;    // its number, plus one, in the jam, cluster or flights being solved; or 0
    uint8_t impacts_left, pushes_left;
    bool pushable, crushed;
    bool needs_prediction; // it is in the step's `changed`
    bool needs_floor;      // it or a neighbour has moved since its floor was found
};

typedef struct Platform {
    int64_t id;
    const Request *request;
    RigidMotion motion; // in the present sub-step
} Platform;

// A body that pushing has left in a platform, or behind one.
typedef struct {
    StepBody *body;
    Vec start;   // where it was before the platforms reached it,
    double time; // at this time
} Pinch;

typedef enum { SEPARATING, FLYING, MOVING_PLATFORMS, MOVING_BODIES, REPORTING } Stage;

// What a move lists while it is only a trial.
typedef struct {
    List contacts, sensed, path;
} TrialLog;

typedef struct {
    MotionTable motions; // first, for motion_of()
    World *world;
    const Request *requests;
    int32_t request_count;
    const StepOutput *output;
    Vec up;
    bool has_cling, has_ignore, has_moving_sensors;
    int32_t crowd_count;

    StepStatus status; // STEP_DONE until something fails
    Stage stage;
    double sub_step_start, horizon; // own moves are made up to the second: the sub-step's end, or 1
    uint32_t phase;                 // counts the stages, and each sub-step of the platforms
    uint32_t work;                  // since the interrupt was last polled
    uint64_t displacements;         // how often a body has moved

    BodyIndex index;
    int32_t listed_count; // the index starts with the listed bodies, in the order of their rows
    IntMap item_of_slot;  // one too high; empty if the index has all the world's bodies
    Move *plain_moves;    // of each listed body, as if it were alone
    List pairs;           // Match: the index's binned entries that met at the start
    List active;          // StepBody *

    int32_t platform_count;
    Platform *platforms; // by id
    int32_t *platform_slots;
    Pose *poses; // as they were, followed by room for as many again

    List touched,
        flying;     // StepBody *: those that the platforms will push in this sub-step, and not
    List displaced; // StepBody *: those that other bodies have moved in this sub-step
    Subset still_shapes, moving_shapes;

    List contacts, sensed; // ListEntry; those of the plain moves come first
    size_t plain_contacts, plain_sensed;
    List player_contacts; // ListEntry, with the id of a player as the row
    TrialLog trials[2];
    List pushes, followers, pinches, events, changed, found;
    MemoryArena storage, scratch; // for the whole step; and for what a caller rewinds
} Step;

// Bodies in order of id. The array is in the step's scratch arena.
typedef struct {
    StepBody **bodies;
    int32_t count;
} Neighbours;

// Frees all but its platforms.
void free_step(Step *step);

INLINE void fail_step(Step *step, StepStatus status) {
    if (step->status == STEP_DONE) step->status = status;
}

// Every long loop asks this in each round.
INLINE bool step_goes_on(Step *step) {
    if (RARELY(++step->work >= 1024)) {
        step->work = 0;
        if (step->status == STEP_DONE && is_interrupted(step->output->interrupt))
            step->status = STEP_INTERRUPTED;
    }
    return step->status == STEP_DONE;
}

// These two give NULL, with the step failed, for want of memory.
INLINE void *step_push(Step *step, List *list, size_t item_size) {
    void *place = list_push(list, item_size);
    if (RARELY(!place)) fail_step(step, STEP_OUT_OF_MEMORY);
    return place;
}
INLINE void *step_take(Step *step, MemoryArena *arena, size_t bytes) {
    void *block = arena_take(arena, bytes);
    if (RARELY(!block)) fail_step(step, STEP_OUT_OF_MEMORY);
    return block;
}

// For a list of StepBody *.
INLINE StepBody *body_in(const List *list, size_t i) { return ((StepBody *const *)list->items)[i]; }
INLINE void list_body(Step *step, List *list, StepBody *body) {
    StepBody **place = (StepBody **)step_push(step, list, sizeof(StepBody *));
    if (place) *place = body;
}

// NULL for scenery.
INLINE StepBody *body_of_proxy(const Shape *shape) {
    return shape_is_body(shape) ? (StepBody *)shape : NULL;
}

INLINE Vec position_of(const StepBody *body) { return body_position(&body->body); }
INLINE Box bounds_of(const StepBody *body) { return body->shape.piece.bounds; }
INLINE UpBasis basis_of(const StepBody *body) {
    return (UpBasis){body->rules->up, body->rules->limit};
}

// A body that is not listed has a velocity only after a bouncing body has struck it.
INLINE bool bounces(const StepBody *body) {
    return body->rules->response == RESPONSE_BOUNCE && (body->request || body->time < 1);
}

// While bouncing bodies fly, one that a platform may yet carry stays where it is.
INLINE bool is_held(const Step *step, const StepBody *body) {
    return step->stage == FLYING &&
           (body->rider || (body->support.body && body->support.phase == step->phase));
}

INLINE Filter filter_of(const StepBody *body) {
    return (Filter){.mask = body->mask, .ignore = body->request ? body->request->ignore : -1};
}

INLINE bool sees(const StepBody *mover, const Shape *shape) {
    Filter filter = filter_of(mover);
    return filter_admits(&filter, shape);
}

// Whether the obstacle stops the mover from every side.
INLINE bool is_solid_to(const StepBody *mover, const StepBody *obstacle) {
    return sees(mover, &obstacle->shape) && !(obstacle->shape.traits & (IS_SENSOR | IS_ONE_WAY));
}

INLINE bool is_inside(const StepBody *body, const StepBody *other) {
    return is_solid_to(body, other) && boxes_meet(bounds_of(body), bounds_of(other)) &&
           bodies_overlap(&body->body, &other->body);
}

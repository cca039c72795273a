// A frame in progress. Private to together/.
//
// The world's bodies stay where they were until the frame is over. Each has an actor, whose shape
// stands in for it in every query. An actor goes only where casts against the others' shapes have
// found room, so no plan, however wrong, makes two bodies overlap.
#pragma once

#include "geometry/pairs/pairs.h"
#include "mover/carry.h"
#include "mover/up_basis.h"
#include "together/grid.h"
#include "together/together.h"

enum { NOBODY = -1 };

// A body's meeting with one that may be gone by the time that its turn comes.
typedef struct {
    int32_t other; // or NOBODY
    Vec normal;
    double speed; // at which the other one gives way, along the normal
    Vec place;    // of the other one
} Encounter;

typedef struct {
    Shape shape; // first, so that a stand-in leads to its actor
    Body body;
    Move move; // so far; `next_delta` is its velocity, and `position` is where it began the frame
    Vec carried;
    double time;        // the share of the frame for which it has made its own move
    const Order *order; // NULL if it is not listed
    uint32_t mask;
    int32_t support;    // the actor that it rides, or NOBODY
    uint32_t version;   // of its velocity and place, which predictions rest on
    uint32_t mark;      // equals the stage's while it is left out of a trial
    uint32_t convoy;    // equals the stage's while it has a Cargo
    uint8_t turns_left; // for stopping within the frame
    uint8_t pushes_left;
    bool owns_outline, outline_is_current;
    bool pushable, crushed;
    bool moving, shoving; // it is waiting for others to move, or to be pushed
    bool changed;         // it is in the stage's list of those to predict anew
    bool unplanned;       // it will bounce off a wall, which no one has needed to know so far
    bool unsure;          // what its move says of its floor may be out of date
    Encounter encounter;
} Actor;

typedef struct {
    int64_t id;
    const Order *order;
    RigidMotion drive; // in the present step
} Platform;

typedef struct Cargo Cargo;

typedef struct {
    MotionTable traffic; // first, for motion_of()
    World *world;
    const MoveRules *rules;
    UpBasis basis;
    const Order *orders;
    const Interrupt *interrupt;
    FrameStatus status; // FRAME_DONE until something fails
    uint32_t work;

    int32_t count;
    Actor *actors; // by id
    Grid grid;     // of all that each has covered, and is expected to

    int32_t platform_count;
    Platform *platforms; // by id
    int32_t *platform_slots;
    Pose *poses; // as they were
    bool platforms_drive;

    List nearby;    // int32_t: what find_near() found last
    List stand_ins; // of the last look()
    List contacts, sensed;
    List trial_contacts[2], trial_sensed[2];
    List tasks, events, changed;
    uint32_t mark;
    uint64_t displacements; // how often an actor has moved

    Cargo *cargo; // for each actor
    List members, queue;
    uint32_t convoy;
} Stage;

INLINE int32_t index_of(const Stage *stage, const Actor *actor) {
    return (int32_t)(actor - stage->actors);
}
INLINE Actor *actor_in(const Stage *stage, const List *indexes, size_t i) {
    return &stage->actors[((const int32_t *)indexes->items)[i]];
}
INLINE int64_t row_of(const Stage *stage, const Actor *actor) {
    return actor->order - stage->orders;
}
INLINE int64_t cling_of(const Actor *actor) { return actor->order ? actor->order->cling : -1; }

// The place for one more item, or NULL with the frame failed.
INLINE void *stage_push(Stage *stage, List *list, size_t item_size) {
    void *place = list_push(list, item_size);
    if (!place && stage->status == FRAME_DONE) stage->status = FRAME_OUT_OF_MEMORY;
    return place;
}

INLINE void list_actor(Stage *stage, List *indexes, const Actor *actor) {
    int32_t *place = stage_push(stage, indexes, sizeof *place);
    if (place) *place = index_of(stage, actor);
}

// Every long loop asks this in each round.
INLINE bool goes_on(Stage *stage) {
    if (RARELY(++stage->work % 1024 == 0) && stage->status == FRAME_DONE &&
        is_interrupted(stage->interrupt))
        stage->status = FRAME_INTERRUPTED;
    return stage->status == FRAME_DONE;
}

INLINE Filter filter_of(const Actor *actor) {
    return (Filter){.mask = actor->mask, .ignore = actor->order ? actor->order->ignore : -1};
}

INLINE bool sees(const Actor *mover, const Actor *obstacle) {
    Filter filter = filter_of(mover);
    return filter_admits(&filter, &obstacle->shape);
}

// Whether the obstacle stops the mover from every side.
INLINE bool is_solid_to(const Actor *mover, const Actor *obstacle) {
    return sees(mover, obstacle) && !(obstacle->shape.traits & (IS_SENSOR | IS_ONE_WAY));
}

INLINE bool actors_overlap(const Actor *a, const Actor *b) {
    return bodies_overlap(&a->body, &b->body);
}

// stage.c

// Lists the other actors that may be in a region, in `stage->near`.
void find_near(Stage *stage, const Actor *actor, Box region);
// The one among those that has an id, or NULL.
Actor *near_with_id(const Stage *stage, int64_t id);

typedef bool (*Omits)(const Stage *stage, const Actor *actor, const Actor *other);

// Makes a query of the scenery and of the actors in `stage->near`, but for those that are omitted
// and those that `body` is inside. It lasts until the next look. `omits` may be NULL.
void look(Stage *stage, const Actor *actor, const Body *body, Box region, Omits omits,
          Query *query);

void place_actor(Stage *stage, Actor *actor, const Body *body);
// Tells the others that an actor may come into a box.
void announce(Stage *stage, const Actor *actor, Box box);
// Puts off what was predicted of an actor.
void note_change(Stage *stage, Actor *actor);

// The motion in a whole frame that is expected of it.
Vec heading_of(const Stage *stage, const Actor *actor);

// Where two bodies first meet if each goes straight by its delta. The normal is toward the first.
bool bodies_meet(const Body *a, Vec a_delta, const Body *b, Vec b_delta, SweepHit *hit);

// Whether they do more than just reach each other.
bool bodies_collide(const Body *a, Vec a_delta, const Body *b, Vec b_delta);

// Appends entries to the stage's `contacts` or `sensed`, if the actor has a row.
void record(Stage *stage, List *list, const Actor *actor, const ListEntry *entries, size_t count);

// platforms.c

void move_platforms(Stage *stage);
// NULL if the shape is none, or stands still.
const RigidMotion *platform_drive(const Stage *stage, const Shape *shape);

// convoy.c

const RigidMotion *drive_on_stage(const MotionTable *traffic, const Shape *shape);
// Starts a step of the platforms. Before they move, each actor that one may touch is added.
bool open_convoy(Stage *stage);
void add_to_convoy(Stage *stage, Actor *actor, Vec shift);
void board_convoy(Stage *stage);
// After they have moved.
void run_convoy(Stage *stage);
// Puts an actor in a place, and takes its riders along. If one of them has no room, false and
// nobody has moved.
bool move_with_riders(Stage *stage, Actor *actor, const Body *body);

// advance.c

// Makes an actor's own move up to a time, and first those of the actors in its way.
void advance_actor(Stage *stage, Actor *actor, double until);
// Moves an actor by a delta that is not its own. It pushes whoever is in its way.
void force_actor(Stage *stage, Actor *actor, Vec delta);

// floors.c

// Sets the actor's floor, and whom it rides.
void find_floor(Stage *stage, Actor *actor);
// At the end of the frame, corrects what its move says of its floor.
void check_floor(Stage *stage, Actor *actor);

// parting.c

// Moves an actor some way out of the others that it is inside.
void part(Stage *stage, Actor *actor);
// What is left of a motion that must not take it deeper into them, given `stage->near`.
Vec without_deepening(const Stage *stage, const Actor *actor, Vec motion);

// meetings.c

// Takes the actors that will meet to where they do, in order of time.
void hold_meetings(Stage *stage);

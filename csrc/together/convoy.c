// Bodies that are moved by what they ride, or by what nothing stops.
//
// The motion spreads outward. Each body is transported as `carry` would, and then counts as a
// platform for the bodies beyond it. If that leaves every one of them room, the plan stands. Where
// it does not, the bodies of the jam go back, and slide as near to their planned places as they
// can.
#include "base/sort.h"
#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/log.h"
#include "together/stage.h"

// How often a body is planned again because another has run into it, and how often the bodies of a
// jam take turns to close up.
enum { MOST_VISITS = 8, MOST_PASSES = 8 };

enum { UNMOVED = INT32_MAX }; // the rank of a body that nothing moves

typedef enum {
    STANDING, // it is where it was, and is solid
    WAITING,  // it is about to be moved, so no one heeds it
    MOVED,
} Standing;

struct Cargo {
    Rider rider; // as it boarded
    Body from, goal;
    RigidMotion drive;
    Vec shift; // of what moves it
    Vec push;
    Standing standing;
    int32_t rank; // how many bodies the motion has passed through to reach it, itself included
    int visits;
    bool queued, crushed, jammed;
};

static Cargo *cargo_of(const Stage *stage, const Actor *actor) {
    return actor->convoy == stage->convoy ? &stage->cargo[index_of(stage, actor)] : NULL;
}

static Standing standing_of(const Stage *stage, const Actor *actor) {
    const Cargo *cargo = cargo_of(stage, actor);
    return cargo ? cargo->standing : STANDING;
}

const RigidMotion *drive_on_stage(const MotionTable *traffic, const Shape *shape) {
    const Stage *stage = (const Stage *)traffic;
    if (!shape_is_body(shape)) return platform_drive(stage, shape);
    const Cargo *cargo = cargo_of(stage, (const Actor *)shape);
    return cargo && cargo->standing == MOVED ? &cargo->drive : NULL;
}

static Box around(const Body *body, double way) {
    Box box = box_pad(body_bounds(body), way);
    return box_pad(box, (16 * body_tolerance(body)) + search_margin(box_norm_inf(box)));
}

static Cargo *enrol(Stage *stage, Actor *actor) {
    Cargo *cargo = &stage->cargo[index_of(stage, actor)];
    *cargo = (Cargo){.rider.body = actor->body, .from = actor->body, .rank = UNMOVED};
    actor->convoy = stage->convoy;
    list_actor(stage, &stage->members, actor);
    return cargo;
}

// Finds the seats of the members from `first` on. No one that they touch has moved yet.
static void board_members(Stage *stage, size_t first) {
    for (size_t i = first; i < stage->members.count; i++) {
        Actor *actor = actor_in(stage, &stage->members, i);
        Query query;
        Box region = around(&actor->body, 0);
        find_near(stage, actor, region);
        look(stage, actor, &actor->body, region, NULL, &query);
        if (is_in_solid(&query, &actor->body)) { // It may be freed by as much as its size.
            region = around(&actor->body, 2 * vec_norm_inf(body_span(&actor->body)));
            find_near(stage, actor, region);
            look(stage, actor, &actor->body, region, NULL, &query);
        }
        find_rider_support(&query, &stage->traffic, stage->basis.up, cling_of(actor),
                           &cargo_of(stage, actor)->rider);
    }
}

// Boards the others in a region, and leaves them in `stage->near`. A body that walks moves only its
// riders.
static void board_near(Stage *stage, const Actor *actor, Box region) {
    size_t first = stage->members.count;
    find_near(stage, actor, region);
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (!cargo_of(stage, other) &&
            (stage->platforms_drive || other->support == index_of(stage, actor)))
            enrol(stage, other);
    }
    if (stage->members.count == first) return;
    board_members(stage, first);
    find_near(stage, actor, region);
}

static bool rides(const Stage *stage, const Actor *rider, const Actor *actor) {
    const Cargo *cargo = cargo_of(stage, rider);
    if (!cargo || cargo->rank == 0) return false;
    if (!stage->platforms_drive) return rider->support == index_of(stage, actor);
    return cargo->rider.support_count > 0 && cargo->rider.supports[0].shape == &actor->shape;
}

static void enqueue(Stage *stage, Actor *actor, int32_t rank, Vec shift) {
    Cargo *cargo = cargo_of(stage, actor);
    if (cargo->visits == MOST_VISITS) {
        cargo->jammed = true;
        return;
    }
    if (cargo->rank == UNMOVED || cargo->rank < rank) cargo->rank = rank;
    if (vec_norm_inf(shift) > vec_norm_inf(cargo->shift)) cargo->shift = shift;
    cargo->standing = WAITING;
    if (!cargo->queued) list_actor(stage, &stage->queue, actor);
    cargo->queued = true;
}

static void enqueue_riders(Stage *stage, const Actor *actor) {
    const Cargo *cargo = cargo_of(stage, actor);
    board_near(stage, actor, around(&cargo->from, 0));
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (rides(stage, other, actor)) enqueue(stage, other, cargo->rank + 1, cargo->shift);
    }
}

// Queues all that ride those in the queue from `first` on, to the top of each stack.
static void enqueue_stacks(Stage *stage, size_t first) {
    for (size_t i = first; i < stage->queue.count && goes_on(stage); i++)
        if (standing_of(stage, actor_in(stage, &stage->queue, i)) == WAITING)
            enqueue_riders(stage, actor_in(stage, &stage->queue, i));
}

static bool is_waiting(const Stage *stage, const Actor *actor, const Actor *other) {
    const Cargo *own = cargo_of(stage, actor), *its = cargo_of(stage, other);
    return (its && its->standing == WAITING) ||
           (is_solid_to(actor, other) &&
            bodies_overlap(&own->from, its ? &its->from : &other->body));
}

// A body that has no room shoves those that are no nearer to the source of the motion.
static bool must_yield(const Stage *stage, const Actor *actor, const Actor *other) {
    const Cargo *own = cargo_of(stage, actor), *its = cargo_of(stage, other);
    if (is_waiting(stage, actor, other)) return true;
    if (standing_of(stage, other) == STANDING) return stage->platforms_drive && sees(other, actor);
    return its->rank >= (own->rank == UNMOVED ? 1 : own->rank) && sees(other, actor);
}

static Rider plan(Stage *stage, const Actor *actor, const MoveRules *rules, Omits omits) {
    const Cargo *cargo = cargo_of(stage, actor);
    double way = (2 * vec_norm_inf(cargo->shift)) + rules->step_height + vec_norm_inf(rules->nudge);
    Box region = around(&cargo->rider.body, way);
    for (;;) {
        Query query;
        Rider rider = cargo->rider;
        find_near(stage, actor, region);
        look(stage, actor, &cargo->from, region, omits, &query);
        carry_rider(&query, &stage->traffic, rules, NULL, &rider);
        if (USUALLY(box_contains(region, body_bounds(&rider.body)))) return rider;
        region = box_union(region, around(&rider.body, way));
    }
}

static Box travel_of(const Cargo *cargo) {
    return box_union(around(&cargo->from, 0), around(&cargo->goal, 0));
}

static void set_course(Stage *stage, Actor *actor, const Body *goal) {
    Cargo *cargo = cargo_of(stage, actor);
    cargo->goal = *goal;
    cargo->drive.delta = body_offset(&cargo->from, goal);
    cargo->standing = MOVED;
    stage->traffic.longest = greater(stage->traffic.longest, vec_norm_inf(cargo->drive.delta));
    place_actor(stage, actor, goal);
}

static bool runs_into(const Stage *stage, const Actor *actor, const Actor *other) {
    const Cargo *own = cargo_of(stage, actor), *its = cargo_of(stage, other);
    return is_solid_to(other, actor) && !bodies_overlap(&own->from, &its->from) &&
           (actors_overlap(actor, other) ||
            bodies_collide(&own->from, own->drive.delta, &its->from, its->drive.delta));
}

static void visit(Stage *stage, Actor *actor) {
    Cargo *cargo = cargo_of(stage, actor);
    cargo->queued = false;
    cargo->visits++;
    Rider rider = plan(stage, actor, &(MoveRules){.up = stage->basis.up}, is_waiting);
    bool shoves = rider.pinched;
    if (shoves) rider = plan(stage, actor, stage->rules, must_yield);
    if (cargo->rank == UNMOVED && !rider.crushed &&
        vec_is_zero(body_offset(&cargo->from, &rider.body)))
        return;
    if (cargo->rank == UNMOVED) cargo->rank = 1;
    cargo->jammed |= cargo->crushed = rider.crushed;
    cargo->push = rider.push;
    cargo->goal = rider.body;
    cargo->shift = body_offset(&cargo->from, &rider.body);

    size_t first = stage->queue.count;
    board_near(stage, actor, travel_of(cargo));
    set_course(stage, actor, &rider.body);
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (rides(stage, other, actor) ||
            (shoves && cargo_of(stage, other) && standing_of(stage, other) != WAITING &&
             must_yield(stage, actor, other) && runs_into(stage, actor, other)))
            enqueue(stage, other, cargo->rank + 1, cargo->shift);
    }
    enqueue_stacks(stage, first);
}

static bool is_in_another(Stage *stage, const Actor *actor) {
    const Cargo *own = cargo_of(stage, actor);
    find_near(stage, actor, body_bounds(&actor->body));
    for (size_t i = 0; i < stage->nearby.count; i++) {
        const Actor *other = actor_in(stage, &stage->nearby, i);
        const Cargo *its = cargo_of(stage, other);
        if (is_solid_to(actor, other) && actors_overlap(actor, other) &&
            !bodies_overlap(&own->from, its ? &its->from : &other->body))
            return true;
    }
    return false;
}

// Plans the queue, and then leaves in it those that the plan has failed.
static void spread(Stage *stage) {
    for (size_t i = 0; i < stage->queue.count && goes_on(stage); i++)
        visit(stage, actor_in(stage, &stage->queue, i));
    stage->queue.count = 0;
    for (size_t i = 0; i < stage->members.count && goes_on(stage); i++) {
        const Actor *actor = actor_in(stage, &stage->members, i);
        Cargo *cargo = cargo_of(stage, actor);
        cargo->jammed = cargo->standing == MOVED && (cargo->jammed || is_in_another(stage, actor));
        if (cargo->jammed) list_actor(stage, &stage->queue, actor);
    }
}

// How far along its way a body starts.
static double lead_of(const Cargo *cargo) {
    if (vec_is_zero(cargo->shift)) return 0;
    return vec_dot(body_middle(&cargo->from), vec_unit(cargo->shift));
}

static int from_the_front(const void *a, const void *b, const void *context) {
    const Stage *stage = context;
    int32_t i = *(const int32_t *)a, j = *(const int32_t *)b;
    int order = compare_doubles(lead_of(&stage->cargo[j]), lead_of(&stage->cargo[i]));
    return order ? order : i - j;
}

// Bodies that may be pushed go first, from the rear. Riders follow from the front, each after the
// body that it rides.
static int in_planning_order(const void *first, const void *second, const void *context) {
    const Stage *stage = context;
    const Cargo *a = &stage->cargo[*(const int32_t *)first];
    const Cargo *b = &stage->cargo[*(const int32_t *)second];
    if (a->standing != b->standing) return a->standing == STANDING ? -1 : 1;
    if (a->standing == STANDING) return from_the_front(second, first, context);
    return a->rank != b->rank ? a->rank - b->rank : from_the_front(first, second, context);
}

static void sort_queue(Stage *stage, size_t first,
                       int (*order)(const void *, const void *, const void *)) {
    if (stage->queue.count > first + 1)
        sort_items((int32_t *)stage->queue.items + first, stage->queue.count - first,
                   sizeof(int32_t), order, stage);
}

// Adds to the queue, from `first` on, everyone whose way is near that of someone in it.
static void gather_jam(Stage *stage, size_t first) {
    for (size_t i = first; i < stage->queue.count; i++) {
        const Actor *actor = actor_in(stage, &stage->queue, i);
        Box travel = travel_of(cargo_of(stage, actor));
        find_near(stage, actor, travel);
        for (size_t k = 0; k < stage->nearby.count; k++) {
            const Actor *other = actor_in(stage, &stage->nearby, k);
            Cargo *cargo = cargo_of(stage, other);
            if (standing_of(stage, other) != MOVED || cargo->queued ||
                !boxes_meet(travel, travel_of(cargo)))
                continue;
            cargo->queued = true;
            list_actor(stage, &stage->queue, other);
        }
    }
}

typedef struct {
    Subset subset;
    const Stage *stage;
} NoPlatforms;

static bool is_no_platform(const Subset *subset, const Shape *shape) {
    return shape_is_body(shape) || !platform_drive(((const NoPlatforms *)subset)->stage, shape);
}

// Slides a body of a jam toward its planned place, and says whether it ends in a platform.
static bool close_up(Stage *stage, Actor *actor) {
    const Cargo *cargo = cargo_of(stage, actor);
    Body body = actor->body;
    Box region = around(&body, 2 * body_distance(&body, &cargo->goal));
    Query query;
    find_near(stage, actor, region);
    look(stage, actor, &body, region, NULL, &query);
    query.subset = &(NoPlatforms){{is_no_platform}, stage}.subset;
    slide_toward(&query, &body, &cargo->goal);
    query.subset = NULL;
    body_place(&query, &body, (PlaceContext){.error = 0});
    if (box_contains(region, body_bounds(&body))) place_actor(stage, actor, &body);
    return is_in_solid(&query, &actor->body);
}

// Whether it has fallen short of where something pushed it.
static bool is_short(const Cargo *cargo, const Actor *actor) {
    return cargo->crushed || vec_dot(body_offset(&actor->body, &cargo->goal), cargo->push) >
                                 body_tolerance(&actor->body);
}

// The jam is the queue from `first` on. Its bodies are crushed only if a platform presses on it.
static void settle_jam(Stage *stage, size_t first) {
    List *jam = &stage->queue;
    if (jam->count == first + 1 && !is_in_another(stage, actor_in(stage, jam, first))) {
        actor_in(stage, jam, first)->crushed |=
            cargo_of(stage, actor_in(stage, jam, first))->crushed;
        return;
    }
    sort_queue(stage, first, from_the_front);
    for (size_t i = first; i < jam->count; i++) {
        Cargo *cargo = cargo_of(stage, actor_in(stage, jam, i));
        place_actor(stage, actor_in(stage, jam, i), &cargo->from);
        cargo->standing = STANDING;
    }
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        uint64_t before = stage->displacements;
        for (size_t i = first; i < jam->count && goes_on(stage); i++)
            cargo_of(stage, actor_in(stage, jam, i))->jammed =
                close_up(stage, actor_in(stage, jam, i));
        if (stage->displacements == before) break;
    }
    bool pressed = false;
    for (size_t i = first; i < jam->count; i++) {
        const Cargo *cargo = cargo_of(stage, actor_in(stage, jam, i));
        pressed |= cargo->jammed || (cargo->rank == 1 && is_short(cargo, actor_in(stage, jam, i)));
    }
    for (size_t i = first; pressed && i < jam->count; i++) {
        Actor *actor = actor_in(stage, jam, i);
        actor->crushed |= cargo_of(stage, actor)->jammed || is_short(cargo_of(stage, actor), actor);
    }
}

// Tells those that were moved, and ends the convoy.
static void disband(Stage *stage) {
    for (size_t i = 0; i < stage->members.count; i++) {
        Actor *actor = actor_in(stage, &stage->members, i);
        const Cargo *cargo = cargo_of(stage, actor);
        Vec shift = body_offset(&cargo->from, &actor->body);
        if (cargo->rank == 0 || cargo->rank == UNMOVED) continue;
        actor->unsure = true;
        if (vec_is_zero(shift)) continue;
        actor->carried = vec_add(actor->carried, shift);
        note_change(stage, actor);
        if (!actor->order || stage->world->sensor_count == 0) continue;
        Query query;
        Box way = box_union(body_bounds(&cargo->from), body_bounds(&actor->body));
        MoveLog log = {NULL, &stage->sensed, row_of(stage, actor)};
        find_near(stage, actor, way);
        look(stage, actor, &actor->body, way, NULL, &query);
        log_sensors(&log, &query, &cargo->from, &cargo->from);
        log_sensors(&log, &query, &cargo->from, &actor->body);
    }
    stage->convoy++;
}

bool open_convoy(Stage *stage) {
    if (!stage->cargo) stage->cargo = memory_new((size_t)stage->count, sizeof(Cargo));
    if (!stage->cargo && stage->status == FRAME_DONE) stage->status = FRAME_OUT_OF_MEMORY;
    stage->members.count = stage->queue.count = 0;
    stage->traffic.longest = 0;
    return stage->status == FRAME_DONE;
}

void add_to_convoy(Stage *stage, Actor *actor, Vec shift) {
    Cargo *cargo = cargo_of(stage, actor) ? cargo_of(stage, actor) : enrol(stage, actor);
    if (vec_norm_inf(shift) > vec_norm_inf(cargo->shift)) cargo->shift = shift;
}

void board_convoy(Stage *stage) {
    board_members(stage, 0);
    size_t count = stage->members.count;
    for (size_t i = 0; i < count; i++) {
        Actor *actor = actor_in(stage, &stage->members, i);
        const Cargo *cargo = cargo_of(stage, actor);
        const Shape *seat = cargo->rider.support_count > 0 ? cargo->rider.supports[0].shape : NULL;
        if (seat && drive_on_stage(&stage->traffic, seat)) enqueue(stage, actor, 1, cargo->shift);
    }
    enqueue_stacks(stage, 0);
    for (size_t i = 0; i < count; i++) {
        Actor *actor = actor_in(stage, &stage->members, i);
        if (!cargo_of(stage, actor)->queued) list_actor(stage, &stage->queue, actor);
        cargo_of(stage, actor)->queued = true;
    }
    sort_queue(stage, 0, in_planning_order);
}

void run_convoy(Stage *stage) {
    spread(stage);
    for (size_t i = 0, count = stage->queue.count; i < count && goes_on(stage); i++) {
        Actor *actor = actor_in(stage, &stage->queue, i);
        if (cargo_of(stage, actor)->queued) continue;
        size_t first = stage->queue.count;
        cargo_of(stage, actor)->queued = true;
        list_actor(stage, &stage->queue, actor);
        gather_jam(stage, first);
        if (goes_on(stage)) settle_jam(stage, first);
    }
    disband(stage);
}

bool move_with_riders(Stage *stage, Actor *actor, const Body *body) {
    if (!open_convoy(stage)) return true;
    Cargo *cargo = enrol(stage, actor);
    cargo->rank = 0;
    cargo->shift = body_offset(&actor->body, body);
    enqueue_riders(stage, actor);
    sort_queue(stage, 0, in_planning_order);
    enqueue_stacks(stage, 0);
    set_course(stage, actor, body);
    spread(stage);
    bool room = stage->queue.count == 0;
    for (size_t i = 0; !room && i < stage->members.count; i++) {
        Actor *member = actor_in(stage, &stage->members, i);
        place_actor(stage, member, &cargo_of(stage, member)->from);
    }
    disband(stage);
    return room;
}

#include "mover/push_solver.h"

#include "base/sort.h"
#include "contact/leg.h"
#include "mover/velocity.h"

// In radians. A body follows an arc along tangents, and takes a new one after this angle. That puts
// it at most 1/512 of the radius off the arc.
#define ARC_STEP 0.0625

static void log_pusher(const PushSolver *solver, const Facet *facet) {
    List *list = solver->log->contacts;
    const ListEntry *entries = list->items;
    for (size_t i = solver->first_entry; i < list->count; i++)
        if (entries[i].id == facet->shape->id) return;
    ListEntry *entry = list_push(list, sizeof *entry);
    if (entry) *entry = (ListEntry){solver->log->row, facet->shape->id, facet->normal};
}

static int by_id(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

// Lists the moving shapes that decide the velocity, and any others that keep up with the body as
// they push it. Those of one moment go by id, so that the order of the search does not matter.
static void log_pushers(const PushSolver *solver, const Velocity *velocity) {
    List *list = solver->log->contacts;
    size_t first = list->count;
    for (int i = 0; i < velocity->count; i++)
        if (velocity->limits[i].motion) log_pusher(solver, &velocity->limits[i].facet);
    BlockSearch search;
    search_blocks(&search, &solver->now, solver->wish);
    for (const Block *block; velocity->count > 0 && (block = next_block(&search));) {
        const Facet *facet = &block->facets[0];
        double lead = vec_dot(facet->normal, vec_sub(velocity->way, block->shift));
        if (block->motion && block->time == 0 && (velocity->jammed || lead <= block->slop))
            log_pusher(solver, facet);
    }
    if (list->count > first + 1)
        sort_items((ListEntry *)list->items + first, list->count - first, sizeof(ListEntry), by_id,
                   NULL);
}

// Keeps the push of the moving surface that comes on fastest.
static void note_push(PushSolver *solver, const Velocity *velocity) {
    double fastest = -INFINITY;
    solver->demand = solver->wish;
    for (int i = 0; i < velocity->count; i++) {
        const Limit *limit = &velocity->limits[i];
        Vec normal = limit->facet.normal;
        if (!limit->motion || vec_dot(normal, limit->shift) <= fastest) continue;
        fastest = vec_dot(normal, limit->shift);
        solver->push = normal;
        solver->pusher = limit->motion;
        double needed = vec_dot(normal, vec_sub(limit->shift, solver->wish));
        solver->demand = vec_add(solver->wish, vec_scale(normal, greater(needed, 0)));
    }
    if (solver->log) log_pushers(solver, velocity);
}

// The share of the way after which the body slides off the end of a facet that it is held by.
static double time_of_release(const Limit *limit, Vec way) {
    Contact contact = contact_on(&limit->copy, limit->facet);
    double slip = vec_dot(vec_sub(way, limit->shift), contact_tangent(&contact, 1));
    double length = ARC_STEP * contact.radius;
    if (!contact_is_arc(&contact)) length += greater(contact_reach(&contact, slip < 0 ? -1 : 1), 0);
    return length > limit->slop && length < fabs(slip) ? length / fabs(slip) : 1;
}

static void note_arc_push(PushSolver *solver, const Velocity *velocity, double time) {
    if (velocity->count > 0) solver->arc_push = (Vec){0, 0};
    for (int i = 0; i < velocity->count; i++)
        if (facet_is_arc(&solver->now.body, &velocity->limits[i].facet))
            solver->arc_push = vec_scale(vec_sub(velocity->way, solver->wish), time);
}

// A tangent takes the body a little further than the arc does, so it comes back until they touch.
static void return_to_arc(PushSolver *solver) {
    if (vec_is_zero(solver->arc_push)) return;
    Leg leg;
    cast_leg_by(solver->now.query, &solver->now.body, vec_negate(solver->arc_push), NO_SLIDE_PLANE,
                &leg);
    if (leg.outcome == LEG_BLOCKED) solver->now.body = leg.end;
}

PlaceContext push_solver_rounding(const PushSolver *solver) {
    const Moment *now = &solver->now;
    return (PlaceContext){.error = repair_limit(body_scale(&now->start) + now->motions->longest)};
}

// Takes out the rounding of the legs. On an axis that nothing has disturbed the body ends exactly
// at its goal, and it is flush with what holds it.
static void snap_to_limits(PushSolver *solver, const Velocity *velocity) {
    Body *body = &solver->now.body;
    Vec position = body_position(body), goal = body_position(&solver->goal);
    double slack = skin(greater(body_scale(&solver->now.start), body_scale(body)));
    if (fabs(position.x - goal.x) <= slack) position.x = goal.x;
    if (fabs(position.y - goal.y) <= slack) position.y = goal.y;
    *body = body_moved_to(body, position);
    for (int i = 0; i < velocity->count; i++) {
        Facet facet = facet_again(body, &velocity->limits[i].facet);
        if (fabs(facet.gap) <= push_solver_rounding(solver).error)
            *body = snap_to_facet(body, &facet);
    }
}

// At the end of the frame, the body can be placed against the moving shapes too. A one-way shape
// gives way if there is no room.
static bool place_among_all(PushSolver *solver) {
    Query solids = *solver->now.query;
    solids.excluded |= IS_ONE_WAY;
    return body_place(solver->now.query, &solver->now.body, push_solver_rounding(solver)) ||
           body_place(&solids, &solver->now.body, push_solver_rounding(solver));
}

// Finds the place next to the body that is exactly clear of the still shapes. False if that had to
// be drawn back toward the last such place by more than rounding explains.
static bool place_among_still(PushSolver *solver) {
    const Moment *now = &solver->now;
    const Body from = solver->clear;
    PlaceContext context = push_solver_rounding(solver);
    context.from = &from;
    MotionGroup still;
    solver->clear = now->body;
    body_place(open_group(&still, now->query, now->motions, NULL, &from), &solver->clear, context);
    return body_distance(&now->body, &solver->clear) <= wedge_limit(context.error);
}

// Moves on by a share of the rest of the frame. False if the body has no room there.
static bool advance_by(PushSolver *solver, const Velocity *velocity, double time) {
    Moment *now = &solver->now;
    const Body from = now->body;
    now->body = body_shift(from, vec_scale(velocity->way, time));
    solver->wish = vec_scale(solver->wish, 1 - time);
    if (!now->frozen) now->lag *= 1 - time;
    if (now->lag == 0) {
        snap_to_limits(solver, velocity);
        if (place_among_all(solver)) {
            solver->clear = now->body;
            return true;
        }
    }
    bool placed = place_among_still(solver);
    // If placing could undo a very short leg, the body would make that leg for ever.
    if (2 * body_distance(&now->body, &solver->clear) < body_distance(&from, &now->body))
        now->body = solver->clear;
    return placed;
}

// Plays until the wish is spent. False if the body is jammed.
static bool play(PushSolver *solver) {
    for (;;) {
        Velocity velocity;
        find_velocity(&solver->now, solver->wish, &velocity);
        if (!solver->now.frozen) note_push(solver, &velocity);
        if (velocity.jammed) return false;
        double time = velocity.time;
        for (int i = 0; i < velocity.count; i++)
            time = lesser(time, time_of_release(&velocity.limits[i], velocity.way));
        note_arc_push(solver, &velocity, time);

        const PushSolver before = *solver;
        if (!advance_by(solver, &velocity, time)) {
            // The slop has hidden a lip that the body has no room to pass. Without it, that is met.
            if (before.now.exact) return false;
            *solver = before;
            solver->now.exact = true;
        } else if (time == 1 ||
                   (1 - time == 1 && body_distance(&before.now.body, &solver->now.body) == 0)) {
            // A leg that is lost in rounding would be repeated for ever.
            return true;
        }
    }
}

void push_solver_init(PushSolver *solver, const Query *query, const MotionTable *motions,
                      const Body *start, const Body *goal, const MoveLog *log) {
    *solver = (PushSolver){.now = {query, motions, *start, *start, .lag = 1},
                           .wish = body_offset(start, goal),
                           .goal = *goal,
                           .clear = *start,

                           .log = log,
                           .first_entry = log ? log->contacts->count : 0};
}

bool push_solver_run(PushSolver *solver) {
    bool arrived = play(solver);
    solver->now.body = solver->clear;
    if (!arrived) return false;
    solver->demand = (Vec){0, 0};
    return_to_arc(solver);
    return true;
}

// The still shapes, and those that advance along a push by less than `advance`.
typedef struct {
    Subset subset;
    const PushSolver *jam;
    double advance;
} SlowerShapes;

static double advance_of(const PushSolver *jam, const RigidMotion *motion) {
    return vec_dot(shift_near(motion, &jam->now.start), jam->push);
}

static bool is_slower(const Subset *subset, const Shape *shape) {
    const SlowerShapes *slower = (const SlowerShapes *)subset;
    const MotionTable *motions = slower->jam->now.motions;
    const RigidMotion *motion = motions->motion_of(motions, shape);
    return !motion || advance_of(slower->jam, motion) < slower->advance;
}

void push_solver_crush(PushSolver *solver) {
    SlowerShapes slower = {{is_slower}, solver, INFINITY};
    Query others = *solver->now.query;
    others.subset = &slower.subset;
    PushSolver rest = *solver;
    rest.now.query = &others;
    rest.wish = solver->demand;
    // Each further jam leaves out one more pusher.
    while (advance_of(solver, rest.pusher) < slower.advance) {
        slower.advance = advance_of(solver, rest.pusher);
        if (push_solver_run(&rest)) break;
    }
    solver->now.body = rest.now.body;
}

void push_solver_sidestep(PushSolver *solver, Vec shift) {
    Vec wish = solver->wish;
    solver->wish = shift;
    solver->now.frozen = true;
    play(solver);
    solver->now.body = solver->clear;
    solver->wish = wish;
    solver->now.frozen = false;
}

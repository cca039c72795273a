// Each round makes linear constraints for the bodies where they are, and looks for displacements
// that take the pinched ones some way out of their platforms. Where there are none it asks for
// less, until what it asks for is no more than the tolerance.
#include "step/jam_rounds.h"

#include "contact/nearby.h"
#include "mover/reach.h"
#include "mover/velocity.h"
#include "step/active.h"
#include "step/platforms.h"
#include "step/results.h"

// A body may go MOST_SQUEEZE times as far as a platform to escape it, as it may when it is alone.
// Where the platform only grazes it, that is many times the depth, up to this many.
#define MOST_LEVERAGE 512

static const Pinch *find_pinch(const Step *step, const StepBody *body) {
    if (body->state != BODY_PINCHED) return NULL;
    const Pinch *pinch = step->pinches.items;
    while (pinch->body != body) pinch++;
    return pinch;
}

static void add_member(Jam *jam, StepBody *body) {
    Member *member = step_push(jam->step, &jam->members, sizeof *member);
    if (!member) return;
    *member = (Member){body, find_pinch(jam->step, body), .start = body->body};
    body->member = (int32_t)jam->members.count;
}

void drop_members(Jam *jam) {
    for (size_t i = 0; i < jam->members.count; i++) member_at(jam, i)->body->member = 0;
    jam->members.count = jam->constraints.list.count = 0;
}

void gather_jam(Jam *jam, StepBody *first) {
    Step *step = jam->step;
    drop_members(jam);
    jam->constraints.has_one_way = false;
    add_member(jam, first);
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        const Member member = *member_at(jam, i);
        ArenaMark mark = arena_mark(&step->scratch);
        Box region = box_pad(body_surroundings(&member.start), 2 * jam->constraints.range);
        Neighbours nearby = find_neighbours(step, member.body, region);
        for (int32_t k = 0; k < nearby.count; k++) {
            StepBody *other = nearby.bodies[k];
            if (!other->member && !other->crushed && is_solid_to(member.body, other) &&
                boxes_meet(region, bounds_of(other)))
                add_member(jam, other);
        }
        add_constraints(step, member.body, member.pinch, nearby, &jam->constraints);
        arena_rewind(&step->scratch, mark);
    }
}

double depth_of_presses(const Jam *jam, bool first_only) {
    double deepest = 0;
    const Constraint *constraints = jam->constraints.list.items;
    for (size_t k = 0; k < jam->constraints.list.count; k++)
        if (constraints[k].is_press && (!first_only || constraints[k].body == 1))
            deepest = greater(deepest, -constraints[k].planes[0].gap);
    return deepest;
}

SolverVerdict solve_round(Jam *jam, HalfPlaneSystem system, double range, double *most_amount) {
    size_t count = jam->members.count + 1;
    if (!list_reserve(&jam->unknowns, count, sizeof(Unknown)))
        fail_step(jam->step, STEP_OUT_OF_MEMORY);
    if (jam->step->status != STEP_DONE) return SOLVER_INTERRUPTED;
    Unknown *unknowns = jam->unknowns.items;
    const Box here = box_of_point((Vec){0, 0});
    unknowns[IMMOVABLE].range = here;
    for (size_t i = 1; i < count; i++) {
        const StepBody *body = member_at(jam, i - 1)->body;
        Vec centre = jam->constraints.from_origins ? vec_sub(body->move.position, position_of(body))
                                                   : here.min;
        unknowns[i].range = box_union(here, box_pad(box_of_point(centre), range));
    }
    system.unknowns = unknowns;
    system.unknown_count = count;
    system.constraints = jam->constraints.list.items;
    system.constraint_count = jam->constraints.list.count;
    SolverVerdict verdict = solve_half_planes(&system, jam->step->output->interrupt, most_amount);
    if (verdict == SOLVER_INTERRUPTED) fail_step(jam->step, STEP_INTERRUPTED);
    return verdict;
}

// Whether a member overlaps, exactly, a solid that it was clear of when the round began.
static bool has_new_overlap(const Jam *jam, const Member *member) {
    Step *step = jam->step;
    const StepBody *body = member->body;
    ArenaMark mark = arena_mark(&step->scratch);
    Neighbours nearby = find_neighbours(step, body, bounds_of(body));
    bool found = false;
    for (int32_t i = 0; i < nearby.count && !found; i++) {
        const StepBody *other = nearby.bodies[i];
        found = is_inside(body, other) &&
                !bodies_overlap(&member->start,
                                other->member ? &member_at(jam, (size_t)other->member - 1)->start
                                              : &other->body);
    }
    Query query;
    query_around(step, body, bounds_of(body), NO_NEIGHBOURS, &query);
    query.excluded |= IS_ONE_WAY;
    Search search;
    search_region(&search, &query, bounds_of(body));
    for (const Shape *shape; !found && (shape = next_shape(&search));)
        found = body_overlaps(&body->body, shape) && !body_overlaps(&member->start, shape) &&
                !(member->pinch && motion_of_platform(&step->motions, shape));
    arena_rewind(&step->scratch, mark);
    return found;
}

static void put_back(Step *step, Member *member) { place_body(step, member->body, &member->start); }

bool apply_displacements(Jam *jam) {
    Step *step = jam->step;
    const Unknown *unknowns = jam->unknowns.items;
    for (size_t i = 0; i < jam->members.count; i++) {
        Body end = body_shift(member_at(jam, i)->start, unknowns[i + 1].displacement);
        place_body(step, member_at(jam, i)->body, &end);
    }
    bool relieved = true;
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
            Member *member = member_at(jam, i);
            if (vec_equal(position_of(member->body), body_position(&member->start)) ||
                !has_new_overlap(jam, member))
                continue;
            put_back(step, member);
            relieved &= !member->pinch;
            again = true;
        }
    }
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        Member *member = member_at(jam, i);
        const Body end = member->body->body;
        if (vec_equal(body_position(&end), body_position(&member->start))) continue;
        put_back(step, member);
        if (relieved) {
            ArenaMark mark = arena_mark(&step->scratch);
            report_sensors_on_way(step, member->body, NO_NEIGHBOURS, &end);
            arena_rewind(&step->scratch, mark);
            displace_body(step, member->body, &end);
            member->body->needs_floor = true;
        }
    }
    return relieved;
}

// A pinched body is free once no platform presses it. One that is in a platform with no side to
// leave by was crushed before, and still is.
static void release_free_members(Jam *jam) {
    const Constraint *constraints = jam->constraints.list.items;
    for (size_t i = 0, k = 0; i < jam->members.count; i++) {
        Member *member = member_at(jam, i);
        bool pressed = false;
        for (; k < jam->constraints.list.count && constraints[k].body == (int32_t)i + 1; k++)
            pressed |= constraints[k].is_press;
        if (!member->pinch || pressed) continue;
        Query query;
        query_around(jam->step, member->body, bounds_of(member->body), NO_NEIGHBOURS, &query);
        query.subset = &jam->step->moving_shapes;
        if (!is_in_solid(&query, &member->start)) {
            member->body->state = BODY_IDLE;
        } else if (i == 0) {
            member->body->crushed = true;
        }
    }
}

// Relieves the presses by as much of an amount as it can, and gives that. It gives 0 if even
// `least` fails.
static double relieve(Jam *jam, double amount, double least) {
    for (double bound = INFINITY; step_goes_on(jam->step);) {
        const HalfPlaneSystem aim = {.amount = amount, .margin = MARGIN_SHARE * amount};
        double range = lesser(jam->constraints.range, jam->leverage * amount);
        if (solve_round(jam, aim, range, &bound) == SOLVED && apply_displacements(jam))
            return amount;
        if (amount == least) break;
        amount = greater(lesser(amount / 2, 0.75 * bound), least);
    }
    return 0;
}

bool solve_in_rounds(Jam *jam, StepBody *first, double amount) {
    JamConstraints *constraints = &jam->constraints;
    const double least = body_tolerance(&first->body), most = body_thickness(&first->body) / 4;
    double expected = INFINITY, last_depth = INFINITY, largest = most;
    amount = clamp(amount, least, most);
    while (amount > 0 && step_goes_on(jam->step)) {
        constraints->range =
            jam->leverage > 0 ? lesser(2 * most, jam->leverage * amount) : 2 * most;
        gather_jam(jam, first);
        release_free_members(jam);
        if (!is_unsolved(first)) break;
        double depth = depth_of_presses(jam, true),
               deepest = greater(depth_of_presses(jam, false), least);
        if (jam->leverage == 0)
            jam->leverage = clamp(MOST_SQUEEZE * constraints->travel / greater(depth, least),
                                  MOST_SQUEEZE, MOST_LEVERAGE);

        // Leaving one press may take the body under another, which sends it back. Each such setback
        // halves the largest amount, so the body cannot go to and fro for ever.
        if (depth > last_depth) largest = greater(largest / 2, least);
        last_depth = depth;
        bool stalled = depth >= expected;
        double asked = clamp(stalled ? amount / 4 : 4 * amount, least, lesser(deepest, largest));
        amount = stalled && amount == least ? 0 : relieve(jam, asked, least);
        expected = depth - (lesser(amount, depth) / 2);
    }
    return !is_unsolved(first) || jam->step->status != STEP_DONE;
}

// A jam is solved in rounds, from where the bodies are. If that fails, three other means are tried.
// When none is left, the chains of bodies that bear the force of the last round are in contact from
// end to end, and they are crushed.
#include "step/jam.h"

#include "base/sort.h"
#include "contact/leg.h"
#include "contact/place.h"
#include "mover/reach.h"
#include "mover/velocity.h"
#include "step/active.h"
#include "step/jam_rounds.h"

// The least force that puts a body on a chain, as a share of the largest.
#define CHAIN_SHARE 0x1p-6

static double longest_displacement(const Jam *jam) {
    double longest = 0;
    for (size_t i = 1; i <= jam->members.count; i++)
        longest =
            greater(longest, vec_norm_inf(((const Unknown *)jam->unknowns.items)[i].displacement));
    return longest;
}

// The pushes so far may have driven the bodies into a jam that they need not have formed. So this
// solves the step again in one round, in which each pair keeps to the sides that it began on. It
// starts with the constraints that are near, since a real crush needs no others, and gathers more
// for as long as the bodies go further than those cover.
static bool solve_from_origins(Jam *jam, StepBody *first, double margin, double depth_left) {
    JamConstraints *constraints = &jam->constraints;
    const HalfPlaneSystem aim = {.amount = INFINITY, .margin = margin};
    bool solved = false;
    constraints->depth_left = depth_left;
    constraints->from_origins = true;
    for (constraints->range = body_thickness(&first->body) / 2;;
         constraints->range = 2 * longest_displacement(jam)) {
        gather_jam(jam, first);
        if (solve_round(jam, aim, MOST_SQUEEZE * constraints->longest_way, NULL) != SOLVED) break;
        if (longest_displacement(jam) > constraints->range) continue;
        solved = apply_displacements(jam);
        break;
    }
    constraints->from_origins = false;
    return solved;
}

static int foremost_first(const void *first, const void *second, const void *direction) {
    const Member *a = first, *b = second;
    int order = compare_doubles(vec_dot(body_middle(&b->start), *(const Vec *)direction),
                                vec_dot(body_middle(&a->start), *(const Vec *)direction));
    return order ? order : a->body->member - b->body->member;
}

// Casts the bodies a short way, from the foremost back, which leaves a row of them exactly flush.
static void pack_members(Jam *jam, Vec way) {
    Step *step = jam->step;
    sort_items(jam->members.items, jam->members.count, sizeof(Member), foremost_first, &way);
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        StepBody *body = member_at(jam, i)->body;
        ArenaMark mark = arena_mark(&step->scratch);
        Box region = box_pad(body_surroundings(&body->body), vec_length(way));
        Query query;
        query_around(step, body, region, find_neighbours(step, body, region), &query);
        Body end = body->body;
        const Body goal = body_shift(end, way);
        slide_toward(&query, &end, &goal);
        // Several floats may count as flush, and the difference would add up along the row. A snap
        // from further back gives the foremost.
        Leg leg;
        cast_leg_by(&query, &end, way, NO_SLIDE_PLANE, &leg);
        const Body back = body_shift(leg.end, vec_negate(way));
        if (leg.outcome == LEG_BLOCKED)
            move_if_clear(&query, &end, snap_to_facet(&back, &leg.contact.facet));
        displace_body(step, body, &end);
        arena_rewind(&step->scratch, mark);
    }
}

// The solver leaves a margin between bodies, for which a row that fits exactly has no room. If the
// first body lacks no more than such margins, this packs the bodies along its press. A slope may
// have turned the press into a row that lies across it, so each way along the axes is tried too.
static bool solve_without_margins(Jam *jam, StepBody *first) {
    static const Vec sides[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double depth = depth_of_presses(jam, true);
    double length = jam->leverage * body_tolerance(&first->body);
    if (depth == 0 || depth > length) return false;
    const Constraint *press = jam->constraints.list.items;
    while (!press->is_press || press->planes[0].gap > -depth) press++;
    const Vec way = vec_scale(press->planes[0].normal, length);
    for (int i = 0; i < COUNT_OF(sides); i++) {
        if (i > 0) pack_members(jam, vec_scale(sides[i], length));
        pack_members(jam, way);
        if (solve_in_rounds(jam, first, 0)) return true;
    }
    return false;
}

// A body that is squeezed aside pushes on others, which resist only because they are at the end of
// their range. This takes the force off such rows, from their loose ends back. Forces below `least`
// are the solver's error.
static void unload_loose_rows(Jam *jam, double least) {
    Constraint *constraints = jam->constraints.list.items,
               *end = constraints + jam->constraints.list.count;
    for (bool again = true; again && step_goes_on(jam->step);) {
        again = false;
        for (size_t i = 0; i < jam->members.count; i++) member_at(jam, i)->load_count = 0;
        for (const Constraint *c = constraints; c < end; c++) {
            member_at(jam, (size_t)c->body - 1)->load_count += c->force > least;
            if (c->other != IMMOVABLE)
                member_at(jam, (size_t)c->other - 1)->load_count += c->force > least;
        }
        for (Constraint *c = constraints; c < end; c++) {
            if (c->force <= least || c->other == IMMOVABLE ||
                (member_at(jam, (size_t)c->body - 1)->load_count > 1 &&
                 member_at(jam, (size_t)c->other - 1)->load_count > 1))
                continue;
            c->force = 0;
            again = true;
        }
    }
}

// Crushes the bodies that bear the force of the last round, or the first if none does.
static void crush_chains(Jam *jam, StepBody *first) {
    const Constraint *constraints = jam->constraints.list.items,
                     *end = constraints + jam->constraints.list.count;
    double greatest = 0;
    for (const Constraint *constraint = constraints; constraint < end; constraint++)
        if (constraint->is_press) greatest = greater(greatest, constraint->force);
    unload_loose_rows(jam, CHAIN_SHARE * CHAIN_SHARE * greatest);
    // Rounding can make a cage an ulp smaller than a row of bodies that fills it exactly. That is
    // no crush.
    bool caged = depth_of_presses(jam, false) <= repair_limit(body_scale(&first->body));
    for (const Constraint *constraint = constraints; constraint < end; constraint++)
        caged &= constraint->force <= CHAIN_SHARE * greatest ||
                 is_along_axis(constraint->planes[0].normal);
    if (caged) {
        first->state = BODY_IDLE;
        return;
    }
    bool any = false;
    for (const Constraint *constraint = constraints; constraint < end; constraint++) {
        if (constraint->force <= CHAIN_SHARE * greatest) continue;
        any = member_at(jam, (size_t)constraint->body - 1)->body->crushed = true;
        if (constraint->other != IMMOVABLE)
            member_at(jam, (size_t)constraint->other - 1)->body->crushed = true;
    }
    first->crushed |= !any;
}

// Frees the first body by the mildest means that will do, or else crushes it.
static void solve_jam(Jam *jam, StepBody *first) {
    JamConstraints *constraints = &jam->constraints;
    jam->leverage = constraints->travel = constraints->longest_way = 0;
    constraints->with_one_way = true;
    if (solve_in_rounds(jam, first, INFINITY)) return;
    // The last of the depth is taken separately, since the room may have no margin to spare.
    double last = MARGIN_SHARE * greater(depth_of_presses(jam, true), body_tolerance(&first->body));
    if (solve_from_origins(jam, first, MARGIN_SHARE * last, last))
        solve_from_origins(jam, first, MARGIN_SHARE * last, 0);
    if (solve_in_rounds(jam, first, 0)) return;
    // A one-way shape gives way rather than crush.
    constraints->with_one_way = !constraints->has_one_way;
    if (constraints->has_one_way && solve_in_rounds(jam, first, 0)) return;
    if (!solve_without_margins(jam, first)) crush_chains(jam, first);
}

void solve_jams(Step *step) {
    Jam jam = {.step = step};
    for (size_t i = 0; i < step->pinches.count; i++) {
        StepBody *first = ((const Pinch *)step->pinches.items)[i].body;
        // The chains that are crushed may be those of another pinched body.
        while (is_unsolved(first) && step_goes_on(step)) solve_jam(&jam, first);
    }
    drop_members(&jam);
    step->pinches.count = 0;
    list_free(&jam.members);
    list_free(&jam.unknowns);
    list_free(&jam.constraints.list);
}

// The linear problem of a jam, and the rounds in which it is solved. Private to the jam solver.
#pragma once

#include "step/context.h"
#include "step/half_planes.h"

// The solver's margin, as a share of the amount of a round.
#define MARGIN_SHARE 0x1p-6

// The constraints of a jam, as they are gathered.
typedef struct {
    List list;         // Constraint
    double range;      // the most that a body may move on an axis
    bool with_one_way; // false once the one-way shapes have had to give way
    bool from_origins; // each pair keeps to the sides that it was on when the step began
    double depth_left; // how deep that may leave a pinched body in its platform

    // These are found with the constraints.
    bool has_one_way;
    double travel;      // the furthest that a platform has moved in the sub-step, where it presses
    double longest_way; // of any point of a pressing platform, in the whole step
} JamConstraints;

typedef struct {
    StepBody *body;
    const Pinch *pinch; // or NULL
    Body start;         // of the round
    int load_count;     // how many of its constraints bear a force
} Member;

typedef struct {
    Step *step;
    List members; // Member; a body's `member` counts from 1
    List unknowns;
    JamConstraints constraints;
    double leverage; // how many times the amount of a round a body may move in it
} Jam;

INLINE Member *member_at(const Jam *jam, size_t i) { return (Member *)jam->members.items + i; }

INLINE bool is_unsolved(const StepBody *body) {
    return body->state == BODY_PINCHED && !body->crushed;
}

// jam_constraints.c

// Adds what keeps a body clear of the scenery and of the bodies near it. Bodies are numbered by
// their `member`, and those that have none are immovable. `pinch` is NULL unless the body is
// pinched.
void add_constraints(Step *step, const StepBody *body, const Pinch *pinch, Neighbours nearby,
                     JamConstraints *constraints);

// jam_rounds.c

void drop_members(Jam *jam);

// Lists the bodies that a chain of near bodies joins to the first, with their constraints. A
// crushed body does not move again.
void gather_jam(Jam *jam, StepBody *first);

// How far the first member, or else the deepest, is from being on its own side of every platform.
double depth_of_presses(const Jam *jam, bool first_only);

// Each member may move by `range` on each axis: from where it is, or else from where it began the
// step.
SolverVerdict solve_round(Jam *jam, HalfPlaneSystem system, double range, double *most_amount);

// Moves all the members at once. Where a fit is too tight for the margin, rounding may still make
// an overlap, so the result is checked exactly and those that fail go back. False if a pinched one
// does.
bool apply_displacements(Jam *jam);

// The first round asks for about `amount`. False if the first body is still pinched when no round
// can do more. The constraints then hold the forces. Each round either takes it a good part of the
// amount out of its platforms, or makes the amount smaller, so the rounds come to an end.
bool solve_in_rounds(Jam *jam, StepBody *first, double amount);

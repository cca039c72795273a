// Finding displacements for many bodies that meet all their linear constraints at once, or showing
// that there are none. It knows numbers only.
//
// It minimises the sum of the squared violations by Nesterov's accelerated gradient method, and
// stops at the first displacements that violate nothing. If the minimum is not zero, the violations
// that remain are forces in balance, which run along the chains of bodies that have no room. That
// is the certificate of Farkas' lemma, so the verdict never depends on a limit of work.
#pragma once

#include "base/interrupt.h"
#include "world/shape.h"

// The displacements d for which `normal . (d[body] - d[other]) + gap >= 0`.
typedef struct {
    Vec normal;
    double gap;
} HalfPlane;

// A body near a corner is clear of it beyond either side, or beyond the corner's own tangent.
enum { MOST_HALF_PLANES = 3 };

enum { IMMOVABLE = 0 }; // the number of everything that does not move

// It is met if any one of its half-planes is.
typedef struct {
    int32_t body, other;
    int count;
    HalfPlane planes[MOST_HALF_PLANES];
    const Shape *shape; // for the caller: what it keeps the body clear of
    const Piece *piece;
    bool is_press;   // it is violated at the start, and is to be relieved by `amount` at most
    bool has_margin; // set by the solver, once a displacement has come near it
    double force;    // set by the solver
} Constraint;

typedef struct {
    Box range;        // of its displacement; it holds zero
    Vec displacement; // the answer
    // The solver's own.
    Vec ahead, force;
    double stiffness;
} Unknown;

typedef struct {
    Unknown *unknowns; // the first is IMMOVABLE, with a range of one point
    Constraint *constraints;
    size_t unknown_count, constraint_count;
    double amount;
    // The gap that is aimed at where bodies move, so that the solver's error makes no overlap.
    double margin;
} HalfPlaneSystem;

typedef enum { SOLVED, INFEASIBLE, SOLVER_INTERRUPTED } SolverVerdict;

// If it is INFEASIBLE, `most_amount` is an upper bound on the amount for which it would not be, and
// the forces are in balance. With NULL, it stops as soon as the verdict is certain.
SolverVerdict solve_half_planes(const HalfPlaneSystem *system, const Interrupt *interrupt,
                                double *most_amount);

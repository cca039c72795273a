// One attempt at a push. Private to the worklist.
#pragma once

#include "step/push.h"
#include "step/support.h"

typedef struct {
    Step *step;
    Push *push; // a copy, which goes back on the worklist if the attempt must be repeated
    StepBody *body;
    Box region;        // holds every place that the body may reach
    Neighbours nearby; // in the region
} Attempt;

// Each of these makes the push, or else adds the pushes that must come first and gives false.

// walk_attempt.c: BY_ITSELF, BY_PUSHER and BY_OVERLAP, which go through the mover.
bool attempt_walk(Attempt *attempt);

// carry_attempt.c: BY_PLATFORM and BY_SUPPORT, which have a place to get to.
bool attempt_carry(Attempt *attempt);

// push.c

// Widens the attempt's region to hold a box. True if it did not already.
bool cover(Attempt *attempt, Box box);

// Whether a body's own move is behind the attempt's time, and can be made now.
INLINE bool lags(const Attempt *attempt, StepBody *body) {
    if (body->time >= attempt->push->until || body->state != BODY_IDLE) return false;
    find_support_once(attempt->step, body);
    return !is_held(attempt->step, body);
}

INLINE bool rides(const Attempt *attempt, const StepBody *other) {
    return other->support.body == attempt->body && other->support.phase == attempt->step->phase;
}

void add_own_move(const Attempt *attempt, StepBody *body);

// Adds a push that a body is due to make anyway. True if it has one.
bool add_pending_push(const Attempt *attempt, StepBody *body);
// The same for a body in the way, which may be NULL. With `whole_stack`, the push may be that of a
// body below it, which it will then follow. A body that is making way for another must not wait for
// that, since the foot of the stack may need to lift that very body.
bool add_pending_push_of_blocker(const Attempt *attempt, StepBody *blocker, bool whole_stack);

// Whether the attempt may push others: it has not yet, or the last time moved something.
INLINE bool may_push_again(const Attempt *attempt) {
    return attempt->push->displacements != attempt->step->displacements + 1;
}

// `normal` is that of the other body's side.
bool can_push(const Attempt *attempt, const StepBody *other, Vec normal);
// Whether a push takes a body against the way that it walks, and is too weak for that.
bool resists(const StepBody *body, Strength strength, Vec shift);

// Adds the push that takes another body out of the way to `goal`, by at most `depth` against the
// normal. False if it is not in the way, or cannot be pushed.
bool add_push_of_blocker(Attempt *attempt, const Body *goal, StepBody *other, Vec normal,
                         double depth);

bool is_blocked_by_rider(const Attempt *attempt, const Body *end);

// Adds the pushes that take the body's riders ahead of it, if any is in the way to `goal`.
bool add_pushes_of_riders(Attempt *attempt, const Body *goal);

// Whether another body is in the straight way to `goal`, and the normal of its side.
bool is_in_the_way(const StepBody *body, const Body *goal, const StepBody *other, Vec *normal);

// Puts the body at the end of its push, and tells its neighbours.
void finish_push(const Attempt *attempt, const Body *end);

// The path of a body that is pushed along the ground.
//
// A push is horizontal, and gravity acts only between pushes. Left at that, a body would hop down a
// ramp, and would drop into a gap only if a push happened to end exactly over it. So its path is
// traced along the floor, which gives the same result at any speed.
//
// The query must leave out the pusher. `run` is the horizontal length of the push, as run_of()
// measures it. Of the rules, these read `up`, `limit`, `stick` and `step_height`.
#pragma once

#include "mover/mover.h"

// Finds the first gap that the body fits, and that the push would take it over or pin it against
// the far lip of. It may have fallen part of the way in already. `end` is then against the far lip,
// lower by the body's height or on the gap's floor. False if there is none; a ledge is no gap.
bool drop_into_gap(const Query *query, const MoveRules *rules, const Body *start, double run,
                   Body *end);

// Decides whether a body takes a gap, given where it would end. An implementation makes this the
// first member of its own struct.
typedef struct GapTest GapTest;
struct GapTest {
    bool (*accepts)(GapTest *test, Body *end);
};

typedef enum { PUSH_ARRIVES, PUSH_DROPS, PUSH_IS_BLOCKED } PushOutcome;

// Traces the whole push: over slopes and steps, horizontally off a ledge, and across each gap that
// `test` rejects. With a NULL test, it takes the first gap.
PushOutcome trace_push(const Query *query, const MoveRules *rules, const Body *start, double run,
                       GapTest *test, Body *end);

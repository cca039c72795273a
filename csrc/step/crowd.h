// The "crowd" response: bodies that give way to each other, and so flow where sliding would lock.
//
// Each near pair, or body and wall, gives a half-plane of displacements. Standing still meets them
// all and the set is convex, so displacements that meet them neither overlap nor tunnel, with no
// cast. A few Gauss-Seidel sweeps aim at a soft margin inside each. The few bodies that still
// violate one are held back, and then slide through the worklist.
#pragma once

#include "mover/reach.h"
#include "step/context.h"

// The gap that members aim to keep, as a share of the smaller one's width.
#define CROWD_MARGIN 0.08

// The furthest that a member may be displaced. One that stands still can be jostled too.
INLINE double crowd_range(Vec delta, double width) {
    return greater(1.5 * vec_length(delta), width / 8);
}

// All that a member may cover, or need to keep its margin from.
INLINE Box crowd_reach(const Request *request, const Body *body) {
    double width = body_thickness(body), range = crowd_range(request->delta, width);
    return box_pad(body_surroundings(body),
                   range + vec_norm_inf(request->rules->nudge) + (CROWD_MARGIN * width / 2));
}

void move_crowd(Step *step);

// The rest is private to the crowd's own files.

// Compilers make a branch of a maximum with zero, which in a crowd cannot be predicted.
INLINE double positive_part(double x) { return (x + fabs(x)) / 2; }

// A body as the solver takes it: a box that is grown by a radius. Members are numbered as the index
// is.
typedef struct {
    Vec centre, half_size;
    double radius, width;
    Vec wish;
    double speed;      // the length of the wish
    double most_speed; // that it may be given
    double range;      // 0 for a body that the crowd does not move
} CrowdBody;

// normal . (displacement of body - displacement of other) + gap >= 0.
typedef struct {
    Vec normal;
    double gap; // less the error of rounding; -INFINITY if they overlap, and need not be kept apart
    double excess;       // the gap, less what the sweeps aim to have at the end of the step
    float margin;        // soft
    float share;         // of each correction, that goes to `body`
    int32_t body, other; // `other` is the index's count for scenery
} CrowdLink;

// What a member's link with something that the crowd does not move is reported as.
typedef struct {
    int32_t link;
    int64_t id;
} CrowdObstacle;

typedef enum { MEMBER_MOVES, MEMBER_SENSES, MEMBER_IS_HELD } MemberState;

typedef struct {
    Step *step;
    int32_t
        count; // of the index when the crowd was gathered; the arrays have one more, for scenery
    CrowdBody *bodies;
    Vec *displacements;
    uint8_t *states;  // MemberState
    int32_t *members; // items, by rising id
    int32_t member_count;
    List links, obstacles;
} Crowd;

// crowd_links.c

void link_members(Crowd *crowd);

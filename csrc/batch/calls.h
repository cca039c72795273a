// The arguments and parameters of the calls whose kernels take options. A scalar call reads its
// arguments into one of these structs. A batch reads the shared ones into it and hands it to the
// kernel, which fills in the rest for each row.
#pragma once

#include "batch/parameters.h"
#include "cast/casts.h"
#include "ground/ground.h"
#include "mover/carry.h"
#include "step/step.h"

typedef struct {
    GroundRules rules;
    Vec position, delta, size, new_size, anchor;
    double dx;
    int response; // 1 for "reset"
    void *lines;
} GroundCall;

// Where the anchor is in the object, before a step and after it.
INLINE Vec anchor_offset(const GroundCall *call) { return vec_mul(call->anchor, call->size); }
INLINE Vec new_anchor_offset(const GroundCall *call) {
    return vec_mul(call->anchor, call->new_size.x == LEFT_OUT ? call->size : call->new_size);
}

static const char *const step_responses[] = {"stop", "reset", NULL};
static const char *const slope_responses[] = {"slide", "reset", NULL};

// clang-format off
PARAMETER_TABLE(ground_step_parameters,
    PARAMETER(GroundCall, "position", VALUE_POINT, position, REQUIRED | PER_ROW),
    PARAMETER(GroundCall, "delta", VALUE_POINT, delta, REQUIRED | PER_ROW),
    PARAMETER(GroundCall, "ground", VALUE_OBJECT, lines, REQUIRED),
    PARAMETER(GroundCall, "size", VALUE_SIZE, size, PER_ROW),
    PARAMETER(GroundCall, "new_size", VALUE_NEW_SIZE, new_size, PER_ROW | OR_NONE, {LEFT_OUT}),
    PARAMETER(GroundCall, "anchor", VALUE_ANCHOR, anchor, PER_ROW, {0.5, 0.5}),
    PARAMETER(GroundCall, "up", VALUE_UP, rules.up, 0, {0, 1}),
    PARAMETER(GroundCall, "response", VALUE_CHOICE, response, 0, .choices = step_responses));

PARAMETER_TABLE(slope_move_parameters,
    PARAMETER(GroundCall, "position", VALUE_POINT, position, REQUIRED | PER_ROW),
    PARAMETER(GroundCall, "dx", VALUE_NUMBER, dx, REQUIRED | PER_ROW),
    PARAMETER(GroundCall, "ground", VALUE_OBJECT, lines, REQUIRED),
    PARAMETER(GroundCall, "size", VALUE_SIZE, size, PER_ROW),
    PARAMETER(GroundCall, "anchor", VALUE_ANCHOR, anchor, PER_ROW, {0.5, 0.5}),
    PARAMETER(GroundCall, "up", VALUE_UP, rules.up, 0, {0, 1}),
    PARAMETER(GroundCall, "max_slope", VALUE_SLOPE, rules.limit, 0, {90}),
    PARAMETER(GroundCall, "stick", VALUE_FLAG, rules.stick, 0),
    PARAMETER(GroundCall, "response", VALUE_CHOICE, response, 0, .choices = slope_responses));
// clang-format on

// Each call uses the members that its table names.
typedef struct {
    const World *world;
    CastOptions options;
    MoveRules rules;
    Segment path;
    Box box;
    Vec position, size, delta, new_size, anchor;
    void *ids, *deltas;
    double id, cling, turn;
    Vec pivot;
    Request *requests;    // a frame's, one for each row
    MoveRules *row_rules; // a frame's, one for each row; NULL if all rows share `rules`
    CarryRow *carry_rows; // a carry's, one for each row
    bool all_crowd;       // one response was given for all the rows, and it was "crowd"
    bool circles_only;    // `up` is not one that every body takes
    double radius;
    Hull hull;
} WorldCall;

// Whether a parameter of a WorldCall is stored in its MoveRules.
INLINE bool is_move_rule(const Parameter *parameter) {
    return parameter->offset >= offsetof(WorldCall, rules) &&
           parameter->offset < offsetof(WorldCall, rules) + sizeof(MoveRules);
}

INLINE const Hull *call_hull(const WorldCall *call) {
    return call->hull.count > 0 ? &call->hull : NULL;
}

// The body of a sweep or a query, and that of the mover's calls.
INLINE Body swept_body(const WorldCall *call, Box box) {
    return body_shaped(body_of_box(box), call->radius, call_hull(call));
}
INLINE Body moved_body(const WorldCall *call, Vec position, Vec size) {
    return body_shaped(body_at(position, size), call->radius, call_hull(call));
}

// What is wrong with a body whose arguments are each legal by themselves.
INLINE Fault hull_fault(const Body *body) {
    if (!vec_is_zero(body->size)) return FAULT_SIZE_AND_HULL;
    if (body->radius > 0) return FAULT_NONE;
    if (body->hull->count < 3) return FAULT_FLAT_HULL;
    return body_is_movable(body) ? FAULT_NONE : FAULT_SIZE_LOST;
}

INLINE Fault queried_body_fault(const Body *body) {
    return body->hull ? hull_fault(body) : FAULT_NONE;
}

INLINE Fault swept_body_fault(const Body *body) {
    if (!body_is_box(body)) return queried_body_fault(body);
    if (USUALLY(body->size.x > 0 && body->size.y > 0)) return FAULT_NONE;
    return vec_is_zero(body->size) ? FAULT_BARE_POINT : FAULT_NO_SIZE;
}

INLINE Fault moved_body_fault(const WorldCall *call, const Body *body) {
    if (body_is_box(body) && (body->size.x == 0 || body->size.y == 0)) return FAULT_NO_SIZE;
    if (RARELY(body->hull) && hull_fault(body)) return hull_fault(body);
    if (RARELY(call->circles_only) && !body_is_circle(body)) return FAULT_NO_CIRCLE;
    return body_is_movable(body) ? FAULT_NONE : FAULT_SIZE_LOST;
}

static const char *const move_responses[] = {
    [RESPONSE_SLIDE] = "slide", [RESPONSE_STOP] = "stop", [RESPONSE_BOUNCE] = "bounce", NULL};

// "crowd" is no response of the mover. A row that has it slides whenever it goes through the mover.
enum { CROWD_CHOICE = RESPONSE_BOUNCE + 1 };
static const char *const together_responses[] = {[RESPONSE_SLIDE] = "slide",
                                                 [RESPONSE_STOP] = "stop",
                                                 [RESPONSE_BOUNCE] = "bounce",
                                                 [CROWD_CHOICE] = "crowd",
                                                 NULL};

// clang-format off
#define FILTER_PARAMETERS                                                                          \
    PARAMETER(WorldCall, "mask", VALUE_MASK, options.filter.mask, SHARED_OR_PER_ROW, {UINT32_MAX}),\
    PARAMETER(WorldCall, "ignore", VALUE_IGNORED, options.filter, PER_ROW | OR_NONE, {NO_ID})

#define FORM_PARAMETERS                                                                            \
    PARAMETER(WorldCall, "radius", VALUE_RADIUS, radius, PER_ROW),                                 \
    PARAMETER(WorldCall, "hull", VALUE_HULL, hull, OR_NONE)

#define UP_PARAMETER PARAMETER(WorldCall, "up", VALUE_POINT, rules.up, OR_NONE, {LEFT_OUT})

#define MOVE_RULE(name, kind, member, ...)                                                         \
    PARAMETER(WorldCall, name, kind, rules.member, SHARED_OR_PER_ROW, __VA_ARGS__)

#define MOVE_OPTIONS(responses)                                                                    \
    MOVE_RULE("response", VALUE_CHOICE, response, .choices = (responses)),                         \
    MOVE_RULE("max_slope", VALUE_SLOPE, limit, {DEFAULT_MAX_SLOPE}),                                \
    MOVE_RULE("step_height", VALUE_AMOUNT, step_height, {0}),                                      \
    PARAMETER(WorldCall, "stick", VALUE_FLAG, rules.stick, 0, {true}),                             \
    MOVE_RULE("drop_through", VALUE_FLAG, drop_through, {false}),                                  \
    MOVE_RULE("restitution", VALUE_AMOUNT, restitution, {1}),                                      \
    MOVE_RULE("nudge", VALUE_SIZE, nudge, {0, 0}),                                                 \
    MOVE_RULE("rest_speed", VALUE_AMOUNT, rest_speed, {0}),                                        \
    UP_PARAMETER

PARAMETER_TABLE(raycast_parameters,
    PARAMETER(WorldCall, "start", VALUE_POINT, path.a, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "end", VALUE_POINT, path.b, REQUIRED | PER_ROW),
    FILTER_PARAMETERS,
    PARAMETER(WorldCall, "sensors", VALUE_FLAG, options.sensors, 0));

PARAMETER_TABLE(sweep_parameters,
    PARAMETER(WorldCall, "box", VALUE_CORE, box, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "delta", VALUE_POINT, delta, REQUIRED | PER_ROW),
    FORM_PARAMETERS,
    FILTER_PARAMETERS,
    PARAMETER(WorldCall, "sensors", VALUE_FLAG, options.sensors, 0));

PARAMETER_TABLE(query_parameters,
    PARAMETER(WorldCall, "box", VALUE_CORE, box, REQUIRED | PER_ROW),
    FORM_PARAMETERS,
    FILTER_PARAMETERS);

PARAMETER_TABLE(move_parameters,
    PARAMETER(WorldCall, "position", VALUE_POINT, position, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "size", VALUE_SIZE, size, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "delta", VALUE_POINT, delta, REQUIRED | PER_ROW),
    MOVE_OPTIONS(move_responses),
    FORM_PARAMETERS,
    FILTER_PARAMETERS);

PARAMETER_TABLE(together_parameters,
    PARAMETER(WorldCall, "ids", VALUE_ID, id, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "deltas", VALUE_POINT, delta, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "turn", VALUE_NUMBER, turn, PER_ROW),
    PARAMETER(WorldCall, "pivot", VALUE_POINT, pivot, PER_ROW | OR_NONE, {LEFT_OUT}),
    PARAMETER(WorldCall, "cling", VALUE_ID, cling, PER_ROW | OR_NONE, {NO_ID}),
    MOVE_OPTIONS(together_responses),
    FILTER_PARAMETERS);

PARAMETER_TABLE(touching_parameters,
    PARAMETER(WorldCall, "position", VALUE_POINT, position, REQUIRED),
    PARAMETER(WorldCall, "size", VALUE_SIZE, size, REQUIRED),
    FORM_PARAMETERS,
    FILTER_PARAMETERS);

PARAMETER_TABLE(resize_parameters,
    PARAMETER(WorldCall, "position", VALUE_POINT, position, REQUIRED),
    PARAMETER(WorldCall, "size", VALUE_SIZE, size, REQUIRED),
    PARAMETER(WorldCall, "new_size", VALUE_SIZE, new_size, REQUIRED),
    PARAMETER(WorldCall, "anchor", VALUE_POINT, anchor, OR_NONE, {LEFT_OUT}),
    UP_PARAMETER,
    FORM_PARAMETERS,
    FILTER_PARAMETERS);

PARAMETER_TABLE(carry_parameters,
    PARAMETER(WorldCall, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(WorldCall, "delta", VALUE_OBJECT, deltas, REQUIRED),
    PARAMETER(WorldCall, "position", VALUE_POINT, position, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "size", VALUE_SIZE, size, REQUIRED | PER_ROW),
    PARAMETER(WorldCall, "cling", VALUE_ID, cling, PER_ROW | OR_NONE, {NO_ID}),
    PARAMETER(WorldCall, "step_height", VALUE_AMOUNT, rules.step_height, 0),
    PARAMETER(WorldCall, "nudge", VALUE_SIZE, rules.nudge, 0),
    UP_PARAMETER,
    FORM_PARAMETERS,
    FILTER_PARAMETERS);
// clang-format on

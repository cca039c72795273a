// Moving a body, which comes from body_at(), through a world.
#pragma once

#include "contact/contact.h"
#include "geometry/angles/steepness.h"

// In degrees.
#define DEFAULT_MAX_SLOPE 45

typedef enum { RESPONSE_SLIDE, RESPONSE_STOP, RESPONSE_BOUNCE } Response;

typedef struct {
    Vec up; // of unit length, or zero for top-down
    Response response;
    SlopeLimit limit;
    double step_height, restitution, rest_speed;
    Vec nudge;
    bool stick, drop_through;
} MoveRules;

typedef struct {
    Vec position, next_delta, floor_normal;
    int64_t floor_id; // -1 for none
    bool on_floor, on_wall, on_ceiling, stuck;
} Move;

// A shape that blocked a body, or a sensor that it met (whose `normal` is scratch space).
typedef struct {
    int64_t row, id;
    Vec normal;
} ListEntry;

// Lists of ListEntry that a move appends to. Their `failed` flags tell of a lack of memory.
typedef struct {
    List *contacts, *sensed;
    int64_t row;
    List *path; // Vec: the position after each leg, in a world with sensors; NULL if not wanted
} MoveLog;

void world_move(const World *world, const MoveRules *rules, const Filter *filter, const Body *body,
                Vec delta, const MoveLog *log, Move *move);

// The same among the shapes of a query, which leaves sensors out, for a share of a frame. The body
// goes `share` times `delta`, and `next_delta` is still for a whole frame.
void query_move(Query *query, const MoveRules *rules, const Body *body, Vec delta, double share,
                const MoveLog *log, Move *move);

// Whether the query has nothing that could bear on a move that stays within `region`.
bool is_open_air_around(const Query *query, const Box *region);

// Makes a move that meets nothing.
INLINE void fly_freely(Vec position, Vec delta, Move *move) {
    *move = (Move){.floor_id = -1};
    move->position = vec_clear_negative_zero(vec_add(position, delta));
    move->next_delta = vec_clear_negative_zero(delta);
}

// Fills an empty list of ListEntry with the surfaces that a body rests against, the widest first.
void world_touching(const World *world, Filter filter, const Body *body, List *list);

// Changes the size of the body's core. False, with the body as it was, if there is no room.
bool world_resize(const World *world, Vec up, Filter filter, Body *resized, Vec new_size,
                  Vec anchor);

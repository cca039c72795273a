// A body on its way, leg by leg. A copy with no log tries a way without taking it.
#pragma once

#include "contact/leg.h"
#include "mover/log.h"

typedef struct {
    const Query *query;
    Body body;
    const MoveLog *log; // where the sensors on the way are listed, or NULL
    // These bound every loop over legs. Each leg ends in a legal place, so stopping is always safe.
    int64_t legs_left;
    int idle_legs; // in a row, that got nowhere
} Route;

// A body in a corner tries each of its sides, with and without a pause, before it is at rest.
enum { MOST_IDLE_LEGS = 16 };

INLINE Route route_from(const Query *query, Body body) {
    // A body may visit every piece of the world, and meet each in several ways.
    return (Route){query, body, NULL, 1024 + (8 * query->world->piece_count), 0};
}

// Counts one leg, and tells whether it may be taken. A body that has gone so far that its size is
// lost in rounding could pass through a segment, so it stops.
INLINE bool may_go_on(Route *route) {
    return route->legs_left-- > 0 && route->idle_legs < MOST_IDLE_LEGS &&
           body_is_movable(&route->body);
}

// Whether several tries to get past something have made no progress. It then counts as an obstacle,
// however small it is, so that a blocked body always has a contact that says why.
INLINE bool is_stalled(const Route *route) { return route->idle_legs >= MOST_IDLE_LEGS / 2; }

INLINE void advance(Route *route, const Body *end) {
    if (route->log && route->query->world->sensor_count > 0)
        log_leg(route->log, route->query, &route->body, end);
    route->idle_legs = has_moved(&route->body, end) ? 0 : route->idle_legs + 1;
    route->body = *end;
}

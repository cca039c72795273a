// Rays, swept bodies and overlap queries against a whole world.
#pragma once

#include "geometry/pairs/pairs.h"
#include "world/query.h"

typedef struct {
    Filter filter;
    bool sensors;
} CastOptions;

// The id of the first shape hit, or -1 with `hit` filled in as a miss. A swept body comes from
// body_of_box(), and its hit has the box of its core.
int64_t world_raycast(const World *world, const Segment *path, const CastOptions *options,
                      RayHit *hit);
int64_t world_sweep(const World *world, const Body *body, Vec delta, const CastOptions *options,
                    SweepHit *hit);

// Cuts short a push-out from `start` to `out` at the first shape that the body started clear of.
Box limit_push_out(const World *world, const CastOptions *options, const Body *start, Box out);

typedef struct {
    int64_t id;
    RayHit hit;
} ShapeRayHit;

typedef struct {
    int64_t id;
    SweepHit hit;
} ShapeSweepHit;

// Every hit, in order, appended to a list of the above. False without memory.
bool world_raycast_all(const World *world, const Segment *path, const CastOptions *options,
                       List *hits);
bool world_sweep_all(const World *world, const Body *body, Vec delta, const CastOptions *options,
                     List *hits);

// Appends the sorted ids that overlap the body to a list of int64_t. False without memory.
bool world_query(const World *world, const Body *body, Filter filter, List *ids);

// Ground lines, and a point (an object's anchor) that moves on them.
//
// An anchor exactly on a line counts as infinitesimally on its air side. That symbolic perturbation
// also decides what happens at vertices, so that none leaks and none snags.
#pragma once

#include "geometry/angles/steepness.h"
#include "geometry/placing/place.h"
#include "ground/height_field.h"
#include "tree/gather.h"

// Sides are as side_of() gives them. Arrays of two are indexed by whether `up` is negative.
typedef struct {
    Piece piece;
    // The side that is air; 0 for a vertical line with air on both.
    signed char air[2];
    // For each end: the direction in y of a vertical piece that joins it there and hides it from
    // the air, or 0.
    signed char hidden_by[2][2];
} GroundLine;

typedef struct {
    GroundLine *lines;
    int32_t count;
    Tree tree;         // empty when not indexed
    HeightField field; // a quicker index, where the lines allow one
} Ground;

// Reads `count` lines from packed coordinates: a polyline's points, or segments. An index is worth
// building for two queries or more. Without memory or when interrupted, false and nothing to free.
bool ground_init(Ground *ground, const double *coordinates, int32_t count, bool polyline,
                 bool indexed, const Interrupt *interrupt);
void ground_free(Ground *ground);

typedef struct {
    Vec position;
    double t;
    Vec normal;
    int32_t index; // -1 without a hit
} Step;

typedef struct {
    const Ground *ground;
    int up; // +1 or -1
    bool reset, stick;
    SlopeLimit limit;
    const Nearby *nearby; // lines that a batch has looked up ahead, or NULL; only a hint
} GroundRules;

// The region that the anchor of a slope_move stays in, but for rounding.
INLINE Box slope_reach(Vec start, double dx) {
    return box_grow(box_of_segment((Segment){start, {start.x + dx, start.y}}), (Vec){0, fabs(dx)});
}

// An offset is anchor * size.
Step ground_step(const GroundRules *rules, Vec position, Vec delta, Vec offset, Vec new_offset);
Step slope_move(const GroundRules *rules, Vec position, double dx, Vec offset);

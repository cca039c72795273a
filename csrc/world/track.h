// A track: a polyline that a point follows at a steady speed, as a closed function of the frame.
#pragma once

#include "geometry/vec.h"

typedef enum { LOOP_BOUNCE, LOOP_CYCLE } TrackLoop;

// Times are in frames.
typedef struct {
    double speed;  // above 0
    double wait;   // at each point
    double phase;  // how long it has been under way at `start`
    int64_t start; // the frame in which it was set; it stands still until then
    TrackLoop loop;
} TrackTiming;

// A wait at `from`, followed by the way to `to`.
typedef struct {
    Vec from, to;
    double length; // above 0
    double begins; // in the lap
} TrackLeg;

// It never changes, and is shared by reference counting.
//
// Progress is measured as a distance, in which a wait counts as `wait * speed`. With whole lengths
// and a whole speed every place is then exact, even if a lap takes no whole number of frames.
typedef struct {
    int64_t ref_count; // atomic
    TrackTiming timing;
    double lap;    // the distance after which it repeats
    double period; // the frames that a lap takes
    Box bounds;    // of the points
    int32_t point_count, leg_count;
    Vec *points; // as they were given; they lie in the same block, after the legs
    TrackLeg legs[];
} Track;

// The size of a track with this many fits 32 bits.
enum { MOST_TRACK_POINTS = 1 << 24 };

// NULL without memory. It has no legs if all the points are the same, and must then not be used.
Track *track_new(const Vec *points, int32_t count, TrackTiming timing);
Track *track_share(Track *track);
// It may be NULL.
void track_release(Track *track);

// How long the present lap has been under way at a frame: from 0 to the period.
double track_time(const Track *track, int64_t frame);
Vec track_point(const Track *track, int64_t frame);

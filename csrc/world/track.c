#include "world/track.h"

#include "base/atomic.h"
#include "base/memory.h"

// A point that repeats the one before it makes no leg, so a closed polyline waits only once there.
static void add_leg(Track *track, Vec from, Vec to) {
    if (vec_equal(from, to)) return;
    double length = vec_length(vec_sub(to, from));
    track->legs[track->leg_count++] = (TrackLeg){from, to, length, track->lap};
    track->lap += (track->timing.wait * track->timing.speed) + length;
    track->period += length;
}

Track *track_new(const Vec *points, int32_t count, TrackTiming timing) {
    ASSERT(count > 0 && count <= MOST_TRACK_POINTS && timing.speed > 0 && timing.wait >= 0);
    size_t point_bytes = (2 * sizeof(TrackLeg)) + sizeof(Vec);
    Track *track = memory_new(1, sizeof(Track) + ((size_t)count * point_bytes));
    if (!track) return NULL;
    *track = (Track){.ref_count = 1, .timing = timing, .bounds = EMPTY_BOX, .point_count = count};
    track->points = (Vec *)(track->legs + (2 * (ptrdiff_t)count));
    for (int32_t i = 0; i < count; i++) {
        track->points[i] = points[i];
        track->bounds = box_union(track->bounds, box_of_point(points[i]));
        if (i > 0) add_leg(track, points[i - 1], points[i]);
    }
    if (timing.loop == LOOP_CYCLE) {
        add_leg(track, points[count - 1], points[0]);
    } else {
        for (int32_t i = count - 1; i > 0; i--) add_leg(track, points[i], points[i - 1]);
    }
    track->period = (track->period / timing.speed) + (track->leg_count * timing.wait);
    return track;
}

Track *track_share(Track *track) {
    fetch_add(&track->ref_count, 1);
    return track;
}

void track_release(Track *track) {
    if (track && fetch_add(&track->ref_count, -1) == 1) memory_free(track);
}

static double wrapped(double value, double modulus) {
    double rest = fmod(value, modulus);
    return rest < 0 ? rest + modulus : rest;
}

// How far it has come in its present lap.
static double progress_at(const Track *track, int64_t frame) {
    int64_t frames = frame > track->timing.start ? frame - track->timing.start : 0;
    // Whole laps are taken off exactly where they can be, so that each repeats the first's bits.
    double period = track->period;
    if (period >= 1 && period < 0x1p53 && period == (double)(int64_t)period)
        frames %= (int64_t)period;
    return wrapped(((double)frames + track->timing.phase) * track->timing.speed, track->lap);
}

double track_time(const Track *track, int64_t frame) {
    return lesser(progress_at(track, frame) / track->timing.speed, track->period);
}

static const TrackLeg *leg_at(const Track *track, double progress) {
    int32_t low = 0, high = track->leg_count - 1;
    while (low < high) {
        int32_t middle = high - ((high - low) / 2);
        if (track->legs[middle].begins <= progress) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &track->legs[low];
}

Vec track_point(const Track *track, int64_t frame) {
    double progress = progress_at(track, frame);
    const TrackLeg *leg = leg_at(track, progress);
    double gone = progress - leg->begins - (track->timing.wait * track->timing.speed);
    if (gone <= 0) return leg->from;
    Vec way = vec_scale(vec_sub(leg->to, leg->from), gone);
    Vec point = vec_add(leg->from, (Vec){way.x / leg->length, way.y / leg->length});
    return box_clamp(box_of_segment((Segment){leg->from, leg->to}), point);
}

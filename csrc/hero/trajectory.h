// Rising to an exact height, and falling. Speeds are upward unless they are called a fall.
#pragma once

#include "hero/hero.h"

#define MOST_TRAJECTORY_FRAMES 0x1p30

INLINE Trajectory falling_at(double fall) { return (Trajectory){.first_fall = fall}; }

// It takes the fewest frames that can add up to the height, each slower than the last by gravity.
INLINE Trajectory rising_by(double height, double sure_height, double gravity) {
    if (height == 0) return falling_at(0);
    double frames = ceil((sqrt(1 + (8 * height / gravity)) - 1) / 2);
    int32_t count = (int32_t)clamp(frames, 1, MOST_TRAJECTORY_FRAMES);
    return (Trajectory){height, 0, sure_height, 0, count, count, .rising = true};
}

// The way of something that has just moved at `speed`. It cannot be cut short.
INLINE Trajectory thrown_at(double speed, double gravity) {
    if (speed <= gravity) return falling_at(-speed);
    double frames = ceil(speed / gravity) - 1;
    double height = frames * (speed - (gravity * (frames + 1) / 2));
    return rising_by(height, height, gravity);
}

// The height that a rise will have reached after its next frame. Heights lie on a binary grid, so
// the steps add up without rounding, and a ledge of exactly the height is within reach wherever in
// the level it stands.
INLINE double next_height(const Trajectory *way, double gravity) {
    if (way->frames == 1) return way->height;
    double left = way->frames - 1, grid = 0x1p25 * ulp(way->height);
    double height =
        (way->all_frames - left) * ((way->height / way->all_frames) + (gravity * left / 2));
    return lesser(((height / grid) + 0x1p52 - 0x1p52) * grid, way->height);
}

INLINE double next_speed(const Trajectory *way, double gravity) {
    return way->rising ? next_height(way, gravity) - way->risen
                       : -(way->first_fall + (gravity * (way->frames + 1)));
}

// Goes on by a frame, and gives that frame's speed.
INLINE double follow(Trajectory *way, double gravity, double max_fall) {
    double speed = next_speed(way, gravity);
    if (!way->rising && -speed >= max_fall) {
        *way = falling_at(max_fall);
        return -max_fall;
    }
    if (!way->rising) {
        way->frames += way->frames < MOST_TRAJECTORY_FRAMES;
    } else if (--way->frames > 0) {
        way->risen += speed;
    } else {
        *way = falling_at(0);
    }
    return speed;
}

// The same rise, but faster by `extra` from the start. One that could be cut short still can.
INLINE Trajectory boosted(const Trajectory *way, double extra, double gravity) {
    Trajectory faster = thrown_at(next_speed(way, gravity) + gravity + extra, gravity);
    if (way->sure_height < way->height) faster.sure_height = way->sure_height;
    return faster;
}

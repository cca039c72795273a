// Vertical motion under gravity: rising to an exact height, and falling. A `speed` is positive
// upward, and a `fall` is positive downward.
#pragma once

#include "hero/hero.h"

#define MOST_TRAJECTORY_FRAMES 0x1p30

INLINE Trajectory falling_at(double fall) { return (Trajectory){.first_fall = fall}; }

// The frames that a rise takes. Each frame is slower than the last by `gravity`, so this is the
// least n for which gravity * n * (n + 1) / 2 reaches the height.
INLINE double frames_to_rise(double height, double gravity) {
    ASSERT(height >= 0 && gravity > 0);
    return ceil((sqrt(1 + (8 * height / gravity)) - 1) / 2);
}

// How high something rises from `speed`, if each frame subtracts gravity and then moves.
INLINE double height_from_speed(double speed, double gravity) {
    ASSERT(gravity > 0);
    if (speed <= gravity) return 0;
    double frames = ceil(speed / gravity) - 1;
    return frames * (speed - (gravity * (frames + 1) / 2));
}

// A rise of exactly `height`. Letting go of jump can end it only once it has reached `min_height`.
INLINE Trajectory rising_by(double height, double min_height, double gravity) {
    if (height == 0) return falling_at(0);
    int32_t frames = (int32_t)clamp(frames_to_rise(height, gravity), 1, MOST_TRAJECTORY_FRAMES);
    return (Trajectory){height, 0, min_height, 0, frames, frames, .rising = true};
}

// The trajectory of something that has just moved at `speed`. It cannot be cut short.
INLINE Trajectory thrown_at(double speed, double gravity) {
    if (speed <= gravity) return falling_at(-speed);
    double height = height_from_speed(speed, gravity);
    return rising_by(height, height, gravity);
}

// The height that a rise will have reached after its next frame. It is rounded to a multiple of a
// power of two, so the frames' steps add up with no rounding error. A ledge of exactly the jump's
// height is then within reach wherever in the level it is.
INLINE double next_height(const Trajectory *trajectory, double gravity) {
    ASSERT(trajectory->rising && 1 <= trajectory->frames &&
           trajectory->frames <= trajectory->all_frames);
    if (trajectory->frames == 1) return trajectory->height;
    double left = trajectory->frames - 1, grid = 0x1p25 * ulp(trajectory->height);
    double height = (trajectory->all_frames - left) *
                    ((trajectory->height / trajectory->all_frames) + (gravity * left / 2));
    return lesser(((height / grid) + 0x1p52 - 0x1p52) * grid, trajectory->height);
}

INLINE double next_speed(const Trajectory *trajectory, double gravity) {
    return trajectory->rising ? next_height(trajectory, gravity) - trajectory->risen
                              : -(trajectory->first_fall + (gravity * (trajectory->frames + 1)));
}

// Advances by one frame, and returns that frame's speed.
INLINE double advance_trajectory(Trajectory *trajectory, double gravity, double max_fall) {
    double speed = next_speed(trajectory, gravity);
    if (!trajectory->rising && -speed >= max_fall) {
        *trajectory = falling_at(max_fall);
        return -max_fall;
    }
    if (!trajectory->rising) {
        trajectory->frames += trajectory->frames < MOST_TRAJECTORY_FRAMES;
    } else if (--trajectory->frames > 0) {
        trajectory->risen += speed;
    } else {
        *trajectory = falling_at(0);
    }
    return speed;
}

// The speed from which the next frame's gravity is subtracted.
INLINE double last_speed(const HeroSettings *hero, const Trajectory *trajectory) {
    return trajectory->rising
               ? next_speed(trajectory, hero->gravity) + hero->gravity
               : -(trajectory->first_fall + (hero->fall_gravity * trajectory->frames));
}

// How much further it will rise with jump held, and with jump let go.
INLINE double rise_left(const Trajectory *trajectory) {
    return trajectory->height - trajectory->risen;
}
INLINE double sure_rise_left(const Trajectory *trajectory) {
    return greater(lesser(trajectory->min_height, trajectory->height) - trajectory->risen, 0);
}

// The trajectory that goes on from `speed` in place of another. If that was a rise that could be
// cut short, so is this.
INLINE Trajectory continued_at(const Trajectory *trajectory, double speed, double gravity) {
    Trajectory next = thrown_at(speed, gravity);
    if (next.rising && trajectory->min_height < trajectory->height)
        next.min_height = sure_rise_left(trajectory);
    return next;
}

// The same rise, but faster by `extra`.
INLINE Trajectory boosted(const Trajectory *trajectory, double extra, double gravity) {
    return continued_at(trajectory, next_speed(trajectory, gravity) + gravity + extra, gravity);
}

// The gravity that acts on it in its next frame.
INLINE double gravity_on(const HeroSettings *hero, const Trajectory *trajectory) {
    return trajectory->rising ? hero->gravity : hero->fall_gravity;
}

// A trajectory holds only for the gravity that it began under. This lets it go on at the same speed
// under new settings. `old_speed` and `old_gravity` are last_speed() and gravity_on() for the old.
INLINE void adapt_trajectory(Trajectory *trajectory, double old_speed, double old_gravity,
                             const HeroSettings *hero) {
    if (gravity_on(hero, trajectory) != old_gravity)
        *trajectory = continued_at(trajectory, old_speed, hero->gravity);
}

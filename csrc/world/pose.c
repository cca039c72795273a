#include "world/pose.h"

static DoubleDoubleVec exact_difference(Vec a, Vec b) {
    return (DoubleDoubleVec){dd_difference(a.x, b.x), dd_difference(a.y, b.y)};
}

static DoubleDoubleVec sum_of(DoubleDoubleVec a, DoubleDoubleVec b) {
    return (DoubleDoubleVec){dd_add(a.x, b.x), dd_add(a.y, b.y)};
}
static DoubleDoubleVec difference_of(DoubleDoubleVec a, DoubleDoubleVec b) {
    return (DoubleDoubleVec){dd_subtract(a.x, b.x), dd_subtract(a.y, b.y)};
}
static DoubleDoubleVec widened(Vec v) { return (DoubleDoubleVec){dd_of(v.x), dd_of(v.y)}; }
static Vec rounded(DoubleDoubleVec v) { return vec_clear_negative_zero((Vec){v.x.head, v.y.head}); }

static DoubleDoubleVec translation_of(const Pose *pose) {
    return (DoubleDoubleVec){{pose->offset.x, pose->remainder.x},
                             {pose->offset.y, pose->remainder.y}};
}

static DoubleDoubleVec pivot_in_world(const Pose *pose) {
    return sum_of(widened(pose->pivot), translation_of(pose));
}

Vec turned_pose_apply(const Pose *pose, Vec local) {
    return rounded(sum_of(pivot_in_world(pose),
                          rotated(pose->rotation, exact_difference(local, pose->pivot))));
}

// An equivalent pose, with the local point that is nearest to `world` as its pivot. While the pivot
// stays the same, a turn changes nothing but the angle, so a whole turn restores a shape exactly.
static Pose with_pivot(Pose pose, Vec world) {
    DoubleDoubleVec arm = difference_of(widened(world), pivot_in_world(&pose));
    if (!pose_is_turned(&pose)) {
        pose.pivot = rounded(arm);
        return pose;
    }
    if (vec_equal(rounded(pivot_in_world(&pose)), world)) return pose;
    Vec pivot =
        rounded(sum_of(widened(pose.pivot), rotated(rotation_reversed(pose.rotation), arm)));
    DoubleDoubleVec step = exact_difference(pivot, pose.pivot);
    DoubleDoubleVec translation =
        sum_of(translation_of(&pose), difference_of(rotated(pose.rotation, step), step));
    pose.pivot = pivot;
    pose.offset = rounded(translation);
    pose.remainder = vec_clear_negative_zero((Vec){translation.x.tail, translation.y.tail});
    return pose;
}

Pose pose_turned(Pose pose, Turn turn) {
    double degrees = fmod(turn.degrees, 360);
    if (degrees == 0) return pose;
    pose = with_pivot(pose, turn.pivot);
    DoubleDouble angle = dd_add(pose.angle, dd_of(degrees));
    angle = dd_subtract(angle, dd_of(360 * round(angle.head / 360)));
    pose.angle_error += 0x1p-52 * fabs(degrees);
    DoubleDouble square = dd_of(90.0 * nearest_quarter(angle.head));
    if (fabs(dd_subtract(angle, square).head) <= pose.angle_error) {
        angle = square;
        pose.angle_error = 0;
    }
    if (angle.head == 0) return (Pose){.offset = pose.offset, .remainder = pose.remainder};
    pose.angle = angle;
    pose.rotation = rotation_by(angle);
    return pose;
}

bool pose_restore(Pose *pose) {
    pose->rotation = pose_is_turned(pose) ? rotation_by(pose->angle) : (Rotation){{0, 0}, {0, 0}};
    return vec_equal(vec_add(pose->offset, pose->remainder), pose->offset) &&
           pose->angle.head + pose->angle.tail == pose->angle.head &&
           (pose_is_turned(pose) || (vec_is_zero(pose->pivot) && pose->angle_error == 0));
}

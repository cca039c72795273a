// The last motion of each shape that a step has moved, from which a player reads its floor's speed.
#include "world/world.h"

static ShapeMotion *motion_at(const Players *players, size_t i) {
    return (ShapeMotion *)players->motions.items + i;
}

static Kinematics *kinematics_of(const World *world, int32_t slot) {
    return dynamic_kinematics(&world->dynamic, slot - first_dynamic_slot(world));
}

// NULL if none is recorded. A shape's index is trusted only if it leads back to the shape's id.
static ShapeMotion *find_motion(const World *world, int32_t slot) {
    if (slot < first_dynamic_slot(world)) return NULL;
    size_t index = (size_t)kinematics_of(world, slot)->motion_index;
    const Players *players = &world->players;
    return index < players->motions.count &&
                   motion_at(players, index)->id == world_shape(world, slot)->id
               ? motion_at(players, index)
               : NULL;
}

static void drop_motions_of_removed_shapes(World *world) {
    Players *players = &world->players;
    size_t kept = 0;
    for (size_t i = 0; i < players->motions.count; i++) {
        int32_t slot = world_find(world, motion_at(players, i)->id);
        if (slot < first_dynamic_slot(world)) continue;
        kinematics_of(world, slot)->motion_index = (int32_t)kept;
        *motion_at(players, kept++) = *motion_at(players, i);
    }
    players->motions.count = kept;
}

bool world_reserve_motions(World *world, size_t count) {
    List *motions = &world->players.motions;
    if (motions->count > 2 * (size_t)dynamic_size(&world->dynamic))
        drop_motions_of_removed_shapes(world);
    return list_reserve(motions, count, sizeof(ShapeMotion));
}

static RigidMotion followed_by(RigidMotion first, const RigidMotion *second) {
    if (!first.turns) {
        first.pivot = vec_sub(second->pivot, first.delta);
        first.spin = (Vec){1, 0};
    }
    first.delta = vec_add(first.delta, motion_shift(second, vec_add(first.pivot, first.delta)));
    first.spin = motion_turn(second, first.spin);
    first.turns |= second->turns;
    return first;
}

// How far any point of a shape has moved on an axis, at most. `bounds` is where it has arrived.
static double longest_shift(const RigidMotion *motion, Box bounds) {
    if (!motion->turns) return vec_norm_inf(motion->delta);
    Vec pivot = vec_add(motion->pivot, motion->delta);
    double arm = vec_length(vec_max(vec_sub(bounds.max, pivot), vec_sub(pivot, bounds.min)));
    return vec_norm_inf(motion->delta) + (arm * vec_length(vec_sub(motion->spin, (Vec){1, 0})));
}

static void raise_bound(Players *players, double length) {
    MotionBound *bounds = players->bounds;
    int count = players->bound_count;
    while (count > 0 && bounds[count - 1].length <= length) count--;
    if (count > 0 && bounds[count - 1].epoch == players->epoch) return;
    if (count == MOTION_BOUNDS) { // The oldest bound is the largest, so it holds for the next too.
        bounds[1].length = bounds[0].length;
        memmove(bounds, bounds + 1, (size_t)--count * sizeof *bounds);
    }
    bounds[count] = (MotionBound){players->epoch, length};
    players->bound_count = count + 1;
}

void world_record_motion(World *world, int32_t slot, RigidMotion motion, int64_t epoch) {
    Players *players = &world->players;
    const Shape *shape = world_shape(world, slot);
    ShapeMotion *last = find_motion(world, slot);
    if (last && last->epoch == epoch) motion = followed_by(last->motion, &motion);
    if (!last) {
        ASSERT(players->motions.count < players->motions.capacity);
        kinematics_of(world, slot)->motion_index = (int32_t)players->motions.count;
        last = motion_at(players, players->motions.count++);
    }
    *last = (ShapeMotion){shape->id, epoch, motion};
    raise_bound(players, longest_shift(&motion, shape->piece.bounds));
}

static const RigidMotion *recent_motion_of(const MotionTable *table, const Shape *shape) {
    const RecentMotions *recent = (const RecentMotions *)table;
    const ShapeMotion *last = find_motion(recent->world, world_slot_of(recent->world, shape));
    return last && last->epoch >= recent->first_epoch ? &last->motion : NULL;
}

const MotionTable *world_recent_motions(const World *world, int64_t first_epoch,
                                        RecentMotions *recent) {
    const Players *players = &world->players;
    int i = players->bound_count;
    while (i > 0 && players->bounds[i - 1].epoch >= first_epoch) i--;
    if (i == players->bound_count) return NULL;
    *recent = (RecentMotions){{recent_motion_of, players->bounds[i].length}, world, first_epoch};
    return &recent->table;
}

// Moving, changing and removing shapes. A shape of the level is first copied to the dynamic set.
#include "world/world.h"

static Shape *shape_at(World *world, int32_t slot) {
    ASSERT(slot >= first_dynamic_slot(world));
    return dynamic_shape(&world->dynamic, slot - first_dynamic_slot(world));
}

static Kinematics *kinematics_at(const World *world, int32_t slot) {
    return dynamic_kinematics(&world->dynamic, slot - first_dynamic_slot(world));
}

static void refit(World *world, const int32_t *slots, int32_t count) {
    dynamic_refit(&world->dynamic, slots, count, first_dynamic_slot(world));
}

static void retag(World *world, int32_t slot) {
    dynamic_retag(&world->dynamic, slot - first_dynamic_slot(world));
}

int32_t drop_repeated_slots(int32_t *slots, int32_t count) {
    int32_t kept = count > 0;
    while (kept < count && slots[kept - 1] < slots[kept]) kept++;
    if (kept == count) return count;
    IntMap seen = {0}; // a word of bits for each run of 32 slots
    kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!int_map_reserve(&seen, 1)) {
            kept = -1;
            break;
        }
        uint32_t *word = int_map_at(&seen, slots[i] / 32), bit = UINT32_C(1) << (slots[i] % 32);
        if (!(*word & bit)) slots[kept++] = slots[i];
        *word |= bit;
    }
    int_map_free(&seen);
    return kept;
}

// Gives how many of the slots are the level's, or -1 without memory.
static int32_t prepare_to_hide(World *world, const int32_t *slots, int32_t count) {
    int32_t found = 0, first = first_dynamic_slot(world);
    for (int32_t i = 0; i < count; i++) {
        if (slots[i] >= first) continue;
        if (!static_prepare_to_hide(&world->level, slots[i])) return -1;
        found++;
    }
    return found;
}

static bool make_dynamic(World *world, int32_t *slots, int32_t count) {
    DynamicSet *dynamic = &world->dynamic;
    int32_t leaving = prepare_to_hide(world, slots, count);
    if (leaving == 0) return true;
    if (leaving < 0 || !dynamic_reserve(dynamic, leaving)) return false;
    int32_t first = first_dynamic_slot(world), start = dynamic_count(dynamic), next = start;
    bool whole = true;
    for (int32_t i = 0; whole && i < count; i++) {
        if (slots[i] >= first) continue;
        *dynamic_kinematics(dynamic, next) = (Kinematics){0};
        whole = shape_copy(dynamic_shape(dynamic, next++), world_shape(world, slots[i]));
    }
    if (!whole || !dynamic_commit(dynamic, leaving, NULL)) {
        while (next-- > start) shape_free(dynamic_shape(dynamic, next));
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (slots[i] >= first) continue;
        static_hide(&world->level, slots[i]);
        slots[i] = first + start++;
    }
    return true;
}

static void mark_as_moving(World *world, Kinematics *kinematics) {
    world->dynamic.still_count -= !kinematics->moves;
    kinematics->moves = true;
}

static bool reserve_move(World *world, int32_t slot, bool turning) {
    const Shape *shape = shape_at(world, slot);
    Kinematics *kinematics = kinematics_at(world, slot);
    if (shape_is_body(shape)) return true;
    if (!kinematics->placement) {
        kinematics->placement = shape_new_placement(shape);
        if (!kinematics->placement) return false;
        mark_as_moving(world, kinematics);
    }
    return !turning || shape_reserve_turn(shape, kinematics->placement);
}

bool world_reserve_moves(World *world, int32_t *slots, int32_t count, bool turning) {
    if (!make_dynamic(world, slots, count)) return false;
    // A new placement moves nothing, so those made before a failure can stay.
    for (int32_t i = 0; i < count; i++)
        if (!reserve_move(world, slots[i], turning)) return false;
    return true;
}

Pose world_pose(const World *world, int32_t slot) {
    ASSERT(!shape_is_body(world_shape(world, slot)) && kinematics_at(world, slot)->placement);
    return kinematics_at(world, slot)->placement->pose;
}

// Puts a shape where its placement says. A box that turns changes how it is counted.
static void follow_placement(World *world, Shape *shape, Placement *placement) {
    world_count_shape(world, shape, -1);
    shape_set_pose(shape, placement);
    world_count_shape(world, shape, 1);
}

static void set_pose(World *world, int32_t slot, Pose pose) {
    Placement *placement = kinematics_at(world, slot)->placement;
    placement->pose = pose;
    follow_placement(world, shape_at(world, slot), placement);
}

void world_set_poses(World *world, const int32_t *slots, int32_t count, const Pose *poses) {
    for (int32_t i = 0; i < count; i++) set_pose(world, slots[i], poses[i]);
    refit(world, slots, count);
}

INLINE void set_body(World *world, int32_t slot, BodyRecord record) {
    kinematics_at(world, slot)->body = record;
    Shape *shape = shape_at(world, slot);
    Box core = box_at(record.position, record.size);
    if (USUALLY(!shape->outline)) {
        shape->piece.bounds = core;
        return;
    }
    shape->kind = (uint8_t)body_record_kind(&record);
    shape_set_box(shape, core);
}

void world_change_bodies(World *world, const int32_t *slots, int32_t count,
                         const BodyChange *change) {
    for (int32_t i = 0; i < count; i++)
        set_body(world, slots[i],
                 body_record_changed(kinematics_at(world, slots[i])->body, change, i));
    for (int32_t i = 0; change->mask && i < count; i++) retag(world, slots[i]);
    if (change->positions || change->sizes) refit(world, slots, count);
}

bool world_replace_body(World *world, int32_t slot, const BodyRecord *record) {
    Shape *shape = shape_at(world, slot), replacement;
    if (!shape_of_body(record, shape->id, shape_options(shape), &replacement)) return false;
    world_count_shape(world, shape, -1);
    shape_free(shape);
    *shape = replacement;
    kinematics_at(world, slot)->body = *record;
    world_count_shape(world, shape, 1);
    retag(world, slot);
    refit(world, &slot, 1);
    return true;
}

bool world_change_options(World *world, int32_t *slots, int32_t count, OptionChange change) {
    if (!make_dynamic(world, slots, count)) return false;
    for (int32_t i = 0; i < count; i++) {
        Shape *shape = shape_at(world, slots[i]);
        ShapeOptions options = shape_options(shape);
        if (change.category) options.category = *change.category;
        if (change.one_way) options.one_way = *change.one_way;
        if (change.sensor) options.sensor = *change.sensor;
        world_count_shape(world, shape, -1);
        shape_set_options(shape, options);
        retag(world, slots[i]);
        world_count_shape(world, shape, 1);
    }
    return true;
}

bool world_remove(World *world, const int32_t *slots, int32_t count) {
    if (prepare_to_hide(world, slots, count) < 0) return false;
    world_drop_tracks(world, slots, count);
    int32_t first = first_dynamic_slot(world);
    for (int32_t i = 0; i < count; i++) {
        world_count_shape(world, world_shape(world, slots[i]), -1);
        if (slots[i] < first) {
            static_hide(&world->level, slots[i]);
        } else {
            players_remove(&world->players, world_shape(world, slots[i])->id);
            dynamic_remove(&world->dynamic, slots[i] - first);
        }
    }
    return true;
}

bool world_set_boxes(World *world, int32_t *slots, int32_t count, const Box *boxes, int stride) {
    if (!make_dynamic(world, slots, count)) return false;
    for (int32_t i = 0; i < count; i++, boxes += stride) {
        Shape *shape = shape_at(world, slots[i]);
        Kinematics *kinematics = kinematics_at(world, slots[i]);
        if (shape_is_body(shape)) {
            set_body(world, slots[i], body_record_in_box(kinematics->body, *boxes));
            continue;
        }
        mark_as_moving(world, kinematics);
        if (kinematics->placement) placement_free(kinematics->placement);
        kinematics->placement = NULL;
        if (USUALLY(shape_is_aabb(shape))) {
            shape->piece.bounds = *boxes;
            continue;
        }
        world_count_shape(world, shape, -1);
        shape_set_box(shape, *boxes);
        world_count_shape(world, shape, 1);
    }
    refit(world, slots, count);
    return true;
}

static BodyRecord translated(BodyRecord record, Vec delta) {
    record.position = vec_add(record.position, delta);
    return record;
}

INLINE void set_translation(World *world, Shape *shape, Placement *placement,
                            Translation translation) {
    Pose *pose = &placement->pose;
    pose_set_translation(pose, translation);
    if (USUALLY(shape_is_aabb(shape) && !pose_is_turned(pose))) {
        shape->piece.bounds =
            (Box){pose_apply(pose, placement->local[0]), pose_apply(pose, placement->local[1])};
    } else {
        follow_placement(world, shape, placement);
    }
}

void world_set_translation(World *world, int32_t slot, Translation translation) {
    set_translation(world, shape_at(world, slot), kinematics_at(world, slot)->placement,
                    translation);
}

bool world_translate(World *world, int32_t *slots, int32_t count, const Vec *deltas, int stride) {
    if (!world_reserve_moves(world, slots, count, false)) return false;
    for (int32_t i = 0; i < count; i++, deltas += stride) {
        Shape *shape = shape_at(world, slots[i]);
        Kinematics *kinematics = kinematics_at(world, slots[i]);
        if (shape_is_body(shape)) {
            set_body(world, slots[i], translated(kinematics->body, *deltas));
        } else {
            Placement *placement = kinematics->placement;
            set_translation(world, shape, placement,
                            translation_plus(pose_translation(&placement->pose), *deltas));
        }
    }
    refit(world, slots, count);
    return true;
}

bool world_fits_translated(const World *world, const Shape *shape, Vec delta) {
    if (shape_is_body(shape)) {
        BodyRecord record = translated(*world_body(world, shape), delta);
        return body_record_is_legal(&record);
    }
    const Placement *placement = world_placement(world, shape);
    Pose pose = pose_translated(placement ? placement->pose : (Pose){0}, delta);
    return shape_fits_pose(shape, placement, &pose);
}

bool world_rotate(World *world, int32_t *slots, int32_t count, const Turn *turns, int stride) {
    if (!world_reserve_moves(world, slots, count, true)) return false;
    for (int32_t i = 0; i < count; i++, turns += stride)
        set_pose(world, slots[i], pose_turned(world_pose(world, slots[i]), *turns));
    refit(world, slots, count);
    return true;
}

bool world_can_rotate(const World *world, const Shape *shape, Turn turn) {
    // A turn takes no point further out than the pivot, plus twice their distance on an axis.
    if (greater(box_norm_inf(shape->piece.bounds), vec_norm_inf(turn.pivot)) <= MAX_COORDINATE / 8)
        return true;
    const Placement *placement = world_placement(world, shape);
    Pose pose = pose_turned(placement ? placement->pose : (Pose){0}, turn);
    return shape_fits_pose(shape, placement, &pose);
}

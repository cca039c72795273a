#include "base/sort.h"
#include "world/world.h"

static TrackedShape *shapes_of(const Tracks *tracks) { return tracks->shapes.items; }

static bool reserve(Tracks *tracks, size_t extra) {
    return list_reserve(&tracks->shapes, extra, sizeof(TrackedShape)) &&
           list_reserve(&tracks->slots, tracks->shapes.count + extra, sizeof(int32_t));
}

bool tracks_copy(Tracks *copy, const Tracks *tracks) {
    if (tracks->shapes.count == 0) return true;
    if (!reserve(copy, tracks->shapes.count)) return false;
    for (; copy->shapes.count < tracks->shapes.count; copy->shapes.count++) {
        shapes_of(copy)[copy->shapes.count] = shapes_of(tracks)[copy->shapes.count];
        track_share(shapes_of(copy)[copy->shapes.count].track);
    }
    return true;
}

void tracks_free(Tracks *tracks) {
    for (size_t i = 0; i < tracks->shapes.count; i++) track_release(shapes_of(tracks)[i].track);
    list_free(&tracks->shapes);
    list_free(&tracks->slots);
}

static TrackedShape *find(const Tracks *tracks, int64_t id) {
    size_t low = 0, high = tracks->shapes.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (shapes_of(tracks)[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < tracks->shapes.count && shapes_of(tracks)[low].id == id ? &shapes_of(tracks)[low]
                                                                         : NULL;
}

const TrackedShape *find_tracked(const World *world, int64_t id) {
    return find(&world->tracks, id);
}

static const Shape *shape_of(const World *world, const TrackedShape *tracked) {
    return world_shape(world, world_find(world, tracked->id));
}

static Pose pose_of(const World *world, const Shape *shape) {
    const Placement *placement = world_placement(world, shape);
    return placement ? placement->pose : (Pose){0};
}

static Translation translation_now(const World *world, const TrackedShape *tracked) {
    return tracked_translation(tracked, track_point(tracked->track, world->frame));
}

Box tracked_reach(const World *world, const TrackedShape *tracked) {
    Box bounds = shape_of(world, tracked)->piece.bounds, way = tracked->track->bounds;
    Vec point = track_point(tracked->track, world->frame);
    Box reach = {vec_add(bounds.min, vec_sub(way.min, point)),
                 vec_add(bounds.max, vec_sub(way.max, point))};
    return box_pad(reach, search_margin(greater(box_norm_inf(reach), box_norm_inf(way))));
}

TrackedShape shape_on_track(const World *world, const Shape *shape, Track *track, Vec anchor) {
    Pose pose = pose_of(world, shape);
    return (TrackedShape){shape->id, track,
                          translation_plus(pose_translation(&pose), vec_negate(anchor))};
}

bool tracked_fits(const World *world, const TrackedShape *tracked) {
    const Shape *shape = shape_of(world, tracked);
    const Vec corners[] = {tracked->track->bounds.min, tracked->track->bounds.max};
    Pose pose = pose_of(world, shape);
    for (int i = 0; i < COUNT_OF(corners); i++) {
        pose_set_translation(&pose, tracked_translation(tracked, corners[i]));
        if (!shape_fits_pose(shape, world_placement(world, shape), &pose)) return false;
    }
    return true;
}

// Puts shapes where their tracks are at the world's frame.
static void pose_shapes(World *world, const TrackedShape *shapes, int32_t count) {
    int32_t *slots = world->tracks.slots.items;
    for (int32_t i = 0; i < count; i++) {
        slots[i] = world_find_near(world, shapes[i].id, i > 0 ? slots[i - 1] + 1 : -1);
        world_set_translation(world, slots[i], translation_now(world, &shapes[i]));
    }
    dynamic_refit(&world->dynamic, slots, count, first_dynamic_slot(world));
}

static int by_id(const void *first, const void *second, const void *context) {
    const TrackedShape *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

// Merges from the end, so that adding shapes in order of id costs only their own number.
static void merge(Tracks *tracks, const TrackedShape *added, int32_t count) {
    TrackedShape *shapes = shapes_of(tracks);
    size_t old = tracks->shapes.count, end = old + (size_t)count;
    tracks->shapes.count = end;
    while (count > 0) {
        bool is_old = old > 0 && shapes[old - 1].id > added[count - 1].id;
        shapes[--end] = is_old ? shapes[--old] : added[--count];
    }
}

bool world_add_tracks(World *world, TrackedShape *added, int32_t count) {
    if (count == 0) return true;
    if (!reserve(&world->tracks, (size_t)count)) return false;
    sort_items(added, (size_t)count, sizeof *added, by_id, NULL);
    int32_t *slots = world->tracks.slots.items;
    for (int32_t i = 0; i < count; i++) slots[i] = world_find(world, added[i].id);
    if (!world_reserve_moves(world, slots, count, false)) return false;
    for (int32_t i = 0; i < count; i++) track_share(added[i].track);
    world_drop_tracks(world, slots, count);
    merge(&world->tracks, added, count);
    pose_shapes(world, added, count);
    return true;
}

void world_drop_tracks(World *world, const int32_t *slots, int32_t count) {
    Tracks *tracks = &world->tracks;
    TrackedShape *shapes = shapes_of(tracks);
    size_t kept = tracks->shapes.count;
    for (int32_t i = 0; tracks->shapes.count > 0 && i < count; i++) {
        TrackedShape *tracked = find(tracks, world_shape(world, slots[i])->id);
        if (!tracked) continue;
        track_release(tracked->track);
        tracked->track = NULL;
        if ((size_t)(tracked - shapes) < kept) kept = (size_t)(tracked - shapes);
    }
    for (size_t i = kept; i < tracks->shapes.count; i++)
        if (shapes[i].track) shapes[kept++] = shapes[i];
    tracks->shapes.count = kept;
}

void world_set_frame(World *world, int64_t frame) {
    if (frame == world->frame) return;
    world->frame = frame;
    if (tracked_count(world) > 0) pose_shapes(world, tracked_at(world, 0), tracked_count(world));
}

const char *tracks_check(const World *world) {
    for (int32_t i = 0; i < tracked_count(world); i++) {
        const TrackedShape *tracked = tracked_at(world, i);
        if (i > 0 && tracked[-1].id >= tracked->id) return "the tracked shapes are out of order";
        if (world_find(world, tracked->id) < 0) return "a track has no shape";
        const Placement *placement = world_placement(world, shape_of(world, tracked));
        Translation due = translation_now(world, tracked);
        if (!placement || !vec_equal(placement->pose.offset, due.offset) ||
            !vec_equal(placement->pose.remainder, due.remainder))
            return "a shape is off its track";
    }
    return NULL;
}

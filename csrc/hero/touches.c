#include "hero/touches.h"

#include "base/sort.h"
#include "contact/leg.h"
#include "hero/surroundings.h"

INLINE bool is_sensed_only(const Scene *scene, const Shape *shape) {
    return (shape->traits & IS_SENSOR) || !(shape->category & scene->filter.mask);
}

static void add_sensed(List *sensed, int64_t id) {
    for (size_t i = 0; i < sensed->count; i++)
        if (((const ListEntry *)sensed->items)[i].id == id) return;
    ListEntry *entry = list_push(sensed, sizeof *entry);
    if (entry) *entry = (ListEntry){.id = id};
}

static int by_id(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

// The order in which a query meets shapes depends on the world's history, and a result must not.
static void sort_from(List *entries, size_t first) {
    if (entries->count > first + 1)
        sort_items((ListEntry *)entries->items + first, entries->count - first, sizeof(ListEntry),
                   by_id, NULL);
}

void sense_between_updates(const Scene *scene, const HeroState *state, Vec shift, List *sensed) {
    const MotionTable *motions = scene->motions;
    if (!scene->hero->sense && scene->world->sensor_count == 0) return;
    Body body = hero_body(scene->hero, state);
    Box region = box_pad(body_bounds(&body), vec_norm_inf(shift) + motions->longest);
    Query query;
    open_query(scene, scene->filter.mask | scene->hero->sense, 0, region, &query);
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (!is_sensed_only(scene, shape)) continue;
        const RigidMotion *motion = motions->motion_of(motions, shape);
        Vec back = vec_sub(motion ? motion_shift(motion, body_middle(&body)) : (Vec){0, 0}, shift);
        if (vec_norm_inf(back) <= body_tolerance(&body)) continue;
        Body start = body_shift(body, back);
        Cast cast = body_cast_to(&start, &body);
        if (time_in_shape(shape, &cast, &body) < INFINITY) add_sensed(sensed, shape->id);
    }
    sort_from(sensed, 0);
}

INLINE void insert_ids(List *ids, const List *entries) {
    for (size_t i = 0; i < entries->count; i++)
        insert_id(ids, ((const ListEntry *)entries->items)[i].id);
}

// False for want of memory.
static bool insert_resting_contacts(const Scene *scene, const Body *body, List *touching) {
    ListEntry first_few[8];
    List contacts = LIST_ON(first_few);
    world_touching(scene->world, scene->filter, body, &contacts);
    insert_ids(touching, &contacts);
    bool listed_all = !contacts.failed;
    list_free(&contacts);
    return listed_all;
}

// Whether two boxes overlap, or share a stretch of a side. Corners that meet do not count.
INLINE bool boxes_touch(Box a, Box b, double tolerance) {
    Vec shared = vec_sub(vec_min(a.max, b.max), vec_max(a.min, b.min));
    return lesser(shared.x, shared.y) >= -tolerance && greater(shared.x, shared.y) > tolerance;
}

// Lists what the hero's move has not: the shapes that it passed through and that are no sensors,
// and those that it rests against without pushing. False for want of memory.
static bool list_shapes_around(const Scene *scene, const HeroState *state, Vec start, List *sensed,
                               List *touching) {
    Body body = hero_body(scene->hero, state), from = body_moved_to(&body, start);
    double tolerance = body_tolerance(&body);
    Box around = box_pad(body_bounds(&body), 2 * tolerance);
    Box region = box_union(around, body_bounds(&from));
    Query wider;
    const Query *query = scene->hero->sense ? NULL : scene->blockers;
    if (!query) {
        open_query(scene, scene->filter.mask | scene->hero->sense, 0, region, &wider);
        query = &wider;
    }
    size_t first_sensed = sensed->count;
    bool may_rest_on_more = false;
    Search search;
    search_region(&search, query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        bool blocks = shape->category & scene->filter.mask;
        if (blocks && ((shape->traits & IS_SENSOR) || shape->id == state->floor_id)) continue;
        bool overlaps;
        if (!blocks || shape_is_one_way(shape)) {
            Cast cast = body_cast_to(&from, &body);
            overlaps = time_in_shape(shape, &cast, &body) < INFINITY;
        } else if (body_is_box(&body) && shape_is_aabb(shape)) {
            if (boxes_touch(body.box, shape->piece.bounds, tolerance))
                insert_id(touching, shape->id);
            continue;
        } else {
            overlaps = shape_overlaps_body(shape, &body);
        }
        if (overlaps && blocks) insert_id(touching, shape->id);
        if (overlaps && !blocks) add_sensed(sensed, shape->id);
        may_rest_on_more |= blocks && !overlaps && boxes_meet(shape->piece.bounds, around);
    }
    sort_from(sensed, first_sensed);
    return !may_rest_on_more || insert_resting_contacts(scene, &body, touching);
}

bool list_touches(const Scene *scene, const HeroState *state, Vec start, const List *earlier,
                  const MoveLog *log, List *touching) {
    for (size_t i = 0; i < earlier->count; i++)
        add_sensed(log->sensed, ((const ListEntry *)earlier->items)[i].id);
    ASSERT(touching || !scene->hero->sense);
    if (!touching) return !log->sensed->failed && !earlier->failed;
    if (state->floor_id >= 0) insert_id(touching, state->floor_id);
    for (size_t i = 0; i < log->contacts->count; i++) {
        int64_t id = ((const ListEntry *)log->contacts->items)[i].id;
        if (id != state->floor_id) insert_id(touching, id);
    }
    // In open air the move has met nothing, and its own body is the only shape near it.
    const Nearby *nearby = scene->filter.nearby;
    bool is_alone = nearby->count == 1 && touching->count == 0 &&
                    world_shape(scene->world, nearby->items[0])->id == scene->filter.ignore;
    bool listed_all = is_alone || list_shapes_around(scene, state, start, log->sensed, touching);
    insert_ids(touching, log->sensed);
    return listed_all && !touching->failed && !log->sensed->failed && !earlier->failed;
}

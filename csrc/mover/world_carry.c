// World.carry: translates shapes, and carries bodies that are not shapes of the world.
#include "base/sort.h"
#include "mover/carry.h"

typedef struct {
    int64_t id;
    RigidMotion motion;
} Platform;

typedef struct {
    MotionTable motions;
    Platform *platforms; // sorted by id
    int32_t count;
} PlatformTable;

static const RigidMotion *platform_motion(const MotionTable *motions, const Shape *shape) {
    const PlatformTable *table = (const PlatformTable *)motions;
    int32_t low = 0, high = table->count;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (table->platforms[middle].id < shape->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < table->count && table->platforms[low].id == shape->id;
    return found ? &table->platforms[low].motion : NULL;
}

static int by_id(const void *first, const void *second, const void *context) {
    const Platform *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static void init_row_query(Query *query, const World *world, const PlatformTable *table,
                           const CarryRow *row) {
    double longest = table->motions.longest;
    query_init(query, world, row->filter, IS_SENSOR,
               box_pad(body_bounds(&row->rider.body), longest), (Vec){longest, longest});
}

bool world_carry(World *world, const MoveRules *rules, int32_t *slots, int32_t count,
                 const Vec *deltas, int stride, CarryRow *rows, int64_t row_count) {
    PlatformTable table = {
        {platform_motion, 0}, memory_new((size_t)count, sizeof(Platform)), count};
    if (!table.platforms || !world_reserve_moves(world, slots, count, false)) {
        memory_free(table.platforms);
        return false;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        Vec delta = deltas[i * stride];
        table.platforms[i] = (Platform){world_shape(world, slots[i])->id, {.delta = delta}};
        table.motions.longest = greater(table.motions.longest, vec_norm_inf(delta));
    }
    sort_items(table.platforms, (size_t)count, sizeof(Platform), by_id, NULL);
    MoveRules pushed = *rules;
    pushed.limit = slope_limit(DEFAULT_MAX_SLOPE);
    pushed.stick = true;
    Query query;
    for (int64_t i = 0; i < row_count; i++) {
        init_row_query(&query, world, &table, &rows[i]);
        find_rider_support(&query, &table.motions, rules->up, rows[i].cling, &rows[i].rider);
    }
    world_translate(world, slots, count, deltas, stride);
    for (int64_t i = 0; i < row_count; i++) {
        init_row_query(&query, world, &table, &rows[i]);
        carry_rider(&query, &table.motions, &pushed, NULL, &rows[i].rider);
    }
    memory_free(table.platforms);
    return true;
}

// Carrying bodies that are not in the world.
#include "base/sort.h"
#include "mover/carry.h"

typedef struct {
    int64_t id;
    Drive drive;
} Platform;

typedef struct {
    Traffic traffic;
    Platform *platforms; // by id
    int32_t count;
} Timetable;

static const Drive *look_up(const Traffic *traffic, const Shape *shape) {
    const Timetable *table = (const Timetable *)traffic;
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
    return found ? &table->platforms[low].drive : NULL;
}

static int by_id(const void *first, const void *second, const void *context) {
    const Platform *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static void look_around(Query *query, const World *world, const Timetable *table,
                        const Passenger *passenger) {
    double longest = table->traffic.longest;
    query_init(query, world, passenger->filter, IS_SENSOR,
               box_pad(body_bounds(&passenger->rider.body), longest), (Vec){longest, longest});
}

bool world_carry(World *world, const MoveRules *rules, int32_t *slots, int32_t count,
                 const Vec *deltas, int stride, Passenger *passengers, int64_t passenger_count) {
    Timetable table = {{look_up, 0}, memory_new((size_t)count, sizeof(Platform)), count};
    if (!table.platforms || !world_reserve_moves(world, slots, count, false)) {
        memory_free(table.platforms);
        return false;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        Vec delta = deltas[i * stride];
        table.platforms[i] = (Platform){world_shape(world, slots[i])->id, {.delta = delta}};
        table.traffic.longest = greater(table.traffic.longest, vec_norm_inf(delta));
    }
    sort_items(table.platforms, (size_t)count, sizeof(Platform), by_id, NULL);
    Query query;
    for (int64_t i = 0; i < passenger_count; i++) {
        look_around(&query, world, &table, &passengers[i]);
        board(&query, &table.traffic, rules->up, passengers[i].cling, &passengers[i].rider);
    }
    world_translate(world, slots, count, deltas, stride);
    for (int64_t i = 0; i < passenger_count; i++) {
        look_around(&query, world, &table, &passengers[i]);
        transport(&query, &table.traffic, rules, &passengers[i].rider);
    }
    memory_free(table.platforms);
    return true;
}

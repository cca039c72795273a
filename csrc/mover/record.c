// The lists of contacts and sensors.
#include "base/sort.h"
#include "mover/state.h"

// A body comes back to a surface only by bouncing, so a repeat is never further back than this.
enum { CONTACT_MEMORY = 512 };

void record_contact(Mover *mover, const Surface *surface) {
    SurfaceKind kind = surface_kind(mover->rules, surface->normal);
    mover->move->on_wall |= kind == SURFACE_WALL;
    mover->move->on_ceiling |= kind == SURFACE_CEILING;
    mover->resting_allowance =
        greater(mover->resting_allowance, piece_allowance(surface->piece, mover->body.box));

    List *list = mover->log.contacts;
    const ListEntry *entries = list->items;
    for (size_t i = list->count; i-- > mover->first_contact && list->count - i <= CONTACT_MEMORY;)
        if (entries[i].id == surface->shape->id && vec_equal(entries[i].normal, surface->normal))
            return;
    ListEntry *entry = list_push(list, sizeof *entry);
    if (entry) *entry = (ListEntry){mover->log.row, surface->shape->id, surface->normal};
}

// While a leg's sensors are sorted, `normal.x` is the time at which each was met.
static int sensor_order(const void *first, const void *second, const void *context) {
    (void)context;
    const ListEntry *a = first, *b = second;
    int order = compare_doubles(a->normal.x, b->normal.x);
    if (order) return order;
    return a->id < b->id ? -1 : 1;
}

static bool was_sensed(const Mover *mover, size_t before, int64_t id) {
    const ListEntry *entries = mover->log.sensed->items;
    for (size_t i = before; i-- > mover->first_sensed;)
        if (entries[i].id == id) return true;
    return false;
}

// The time at which the body is first in a sensor, -1 if from the start, or infinity.
static double time_in_sensor(const Shape *shape, const Cast *cast, Box to) {
    HitInterval interval;
    if (shape_sweep(shape, cast, &interval) && !interval.arrives)
        return interval.rank == RANK_INSIDE ? -1 : interval.enter.t;
    return shape_overlaps(shape, to) ? 1 : INFINITY;
}

void sense_between(Mover *mover, Box from, Box to) {
    // The motion of the leading corner, which ends exactly where the body does: a sensor behind the
    // wall that stopped it is not met.
    Vec behind = vec_sub(from.min, to.min);
    Motion motion = {facing_corner(to, behind), facing_corner(from, behind)};
    Cast cast = {from, motion, motion_delta(motion), box_union(from, to)};

    List *list = mover->log.sensed;
    size_t first = list->count;
    unsigned excluded = mover->query.excluded;
    mover->query.excluded = IS_BLOCKER;
    Search search;
    search_cast(&search, &mover->query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        double t = time_in_sensor(shape, &cast, to);
        if (t == INFINITY || was_sensed(mover, first, shape->id)) continue;
        ListEntry *entry = list_push(list, sizeof *entry);
        if (entry) *entry = (ListEntry){mover->log.row, shape->id, {t, 0}};
    }
    mover->query.excluded = excluded;
    if (list->count > first + 1)
        sort_items((ListEntry *)list->items + first, list->count - first, sizeof(ListEntry),
                   sensor_order, NULL);
}

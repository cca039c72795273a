// Batches of round sweeps. Most rows are circles that are near only a few solid, axis-aligned
// boxes. A row whose first hit is certain needs nothing more, because the World would describe it
// by the same code. All other rows go to the World.
#include "batch/convex_sweep_rows.h"

#include "batch/body_rows.h"
#include "geometry/casts/circle_box.h"

// One cast of a group: a row's own, or the one that pushes it out of a box.
typedef struct {
    int row;
    CircleCast cast;
    Filter filter;
    Vec end;
    bool uncertain;
    int64_t inside_id;        // the lowest among the boxes that it starts in, or INT64_MAX
    int winner;               // the slot of the first box, or -1
    double time, second_time; // when it meets the first box and the second, from outside
    SweepHit hit;
} Circle;

typedef struct {
    const Block *block;
    WorldCall call;
    Group group;
    int ahead_count;
    int ahead[GROUP_CAPACITY]; // the group's items that may be hit from outside
    Circle circles[GROUP_SIZE];
} Circles;

// `bounds` are those of the body where it starts, as rounded. The group adds a margin.
INLINE void add_cast(Circles *all, Circle *circle, Box bounds, Vec delta) {
    group_add(&all->group, INFINITY, box_union(bounds, box_shift(bounds, delta)), delta);
    circle->time = circle->second_time = INFINITY;
    circle->inside_id = INT64_MAX;
    circle->winner = -1;
}

// Sorts the nearby boxes into those that a cast starts in and those that lie ahead. The first of
// the former wins, unless the cast is a push, which passes through them.
INLINE void sort_boxes(Circles *all, bool pushing) {
    const Group *group = &all->group;
    unsigned excluded = all->call.options.sensors ? 0 : IS_SENSOR;
    int count = 0;
    for (int k = 0; k < group->total; k++) {
        Circle *circle = &all->circles[group->owner[k]];
        const Shape *shape = world_shape(all->call.world, group->items[k]);
        if (!filter_admits(&circle->filter, shape) || shape->traits & excluded) continue;
        if (!shape_is_solid_aabb(shape)) {
            circle->uncertain = true;
            prefetch_outline(shape);
            continue;
        }
        double radius = circle->cast.radius;
        double power = circle_power(circle->cast.centre, radius, shape->piece.bounds);
        circle->uncertain |= fabs(power) <= circle_power_margin(radius);
        all->ahead[count] = k;
        count += power > 0;
        if (pushing) continue;
        int64_t wins = -(int64_t)((power < 0) & (shape->id < circle->inside_id));
        circle->inside_id ^= (circle->inside_id ^ shape->id) & wins;
        circle->winner ^= (circle->winner ^ group->items[k]) & (int)wins;
    }
    int kept = 0;
    for (int i = 0; !pushing && i < count; i++) {
        all->ahead[kept] = all->ahead[i];
        kept += all->circles[group->owner[all->ahead[i]]].winner < 0;
    }
    all->ahead_count = pushing ? count : kept;
}

INLINE void find_first_boxes(Circles *all) {
    const Group *group = &all->group;
    for (int i = 0; i < all->ahead_count; i++) {
        Circle *circle = &all->circles[group->owner[all->ahead[i]]];
        int32_t slot = group->items[all->ahead[i]];
        Box seen = box_seen_from(&circle->cast, world_shape(all->call.world, slot)->piece.bounds);
        CircleEntry entry = circle_entry(&circle->cast, seen);
        circle->uncertain |=
            entry.uncertain | (lesser(fabs(entry.t), fabs(entry.t - 1)) < CIRCLE_TIME_MARGIN);
        const double times[] = {INFINITY, entry.t};
        double time = times[entry.met & (entry.t > 0) & (entry.t < 1)];
        circle->winner ^= (circle->winner ^ slot) & -(int)(time < circle->time);
        circle->second_time = lesser(circle->second_time, greater(time, circle->time));
        circle->time = lesser(time, circle->time);
    }
}

// The hits from outside and from inside are listed apart, since they take different branches.
INLINE void describe_winners(Circles *all) {
    int hitting[2][GROUP_SIZE], counts[2] = {0, 0};
    for (int i = 0; i < all->group.size; i++) {
        Circle *circle = &all->circles[i];
        circle->uncertain |= (all->group.queries[i].count < 0) |
                             (circle->second_time - circle->time < CIRCLE_TIME_MARGIN);
        circle->hit = sweep_miss(box_of_point(circle->end));
        bool inside = circle->inside_id < INT64_MAX;
        hitting[inside][counts[inside]] = i;
        counts[inside] += (circle->winner >= 0) & !circle->uncertain;
    }
    for (int inside = 0; inside < 2; inside++) {
        for (int i = 0; i < counts[inside]; i++) {
            Circle *circle = &all->circles[hitting[inside][i]];
            Box box = world_shape(all->call.world, circle->winner)->piece.bounds;
            circle->uncertain = !circle_box_hit(&circle->cast, box, &circle->hit);
        }
    }
}

// Marks a cast uncertain if rounding may have put its end in a box other than the one that it hit.
INLINE void check_ends(Circles *all) {
    const Group *group = &all->group;
    for (int i = 0; i < all->ahead_count; i++) {
        Circle *circle = &all->circles[group->owner[all->ahead[i]]];
        int32_t slot = group->items[all->ahead[i]];
        double radius = circle->cast.radius;
        double power = circle_power(circle->hit.box.min, radius,
                                    world_shape(all->call.world, slot)->piece.bounds);
        circle->uncertain |= (slot != circle->winner) & (power <= circle_power_margin(radius));
    }
}

INLINE void decide(Circles *all, bool pushing) {
    world_group_gather(&all->group, all->call.world, all->block->isa);
    prefetch_shapes(&all->group, all->call.world);
    sort_boxes(all, pushing);
    find_first_boxes(all);
    describe_winners(all);
    check_ends(all);
}

INLINE CastOptions options_of(const Circles *all, int i) {
    CastOptions options = {all->circles[i].filter, all->call.options.sensors};
    options.filter.nearby = &all->group.queries[i];
    return options;
}

// Does the listed rows from `first` on. Those that were pushed out of a box come to the front of
// `circles`, and their number is returned.
static int sweep_group(Circles *all, const RowList *list, int first) {
    const Block *block = all->block;
    all->group.size = 0;
    for (int i = 0; i < GROUP_SIZE && first + i < list->count; i++) {
        int row = list->rows[first + i];
        Circle *circle = &all->circles[i];
        Body body = swept_row(block, row, &sweep_parameters);
        Vec delta = in_vec(block, 1, row);
        load_options(block, row, &sweep_parameters, &all->call);
        circle->row = row;
        circle->filter = all->call.options.filter;
        circle->cast = circle_cast(body.box.min, body.radius, delta);
        circle->end = vec_add(body.box.min, delta);
        circle->uncertain = !body_is_circle(&body) | !circle_cast_is_ordinary(&circle->cast);
        add_cast(all, circle, box_pad(bounds_of_core(body.box, body.hull), body.radius), delta);
    }
    decide(all, false);
    int pushed = 0;
    for (int i = 0; i < all->group.size; i++) {
        Circle *circle = &all->circles[i];
        int64_t id = circle->winner < 0 ? -1 : world_shape(all->call.world, circle->winner)->id;
        if (RARELY(circle->uncertain)) {
            CastOptions options = options_of(all, i);
            Body body = swept_row(block, circle->row, &sweep_parameters);
            id = world_sweep(all->call.world, &body, in_vec(block, 1, circle->row), &options,
                             &circle->hit);
        }
        store_sweep_hit(block, circle->row, &circle->hit, id);
        Circle *front = &all->circles[pushed];
        pushed += !circle->uncertain & (circle->hit.depth > 0);
        front->row = circle->row;
        front->filter = circle->filter;
    }
    return pushed;
}

// Cuts short a circle's push-out from one box at any other that it started clear of.
static void limit_push_outs(Circles *all, int count) {
    const Block *block = all->block;
    all->group.size = 0;
    for (int i = 0; i < count; i++) {
        Circle *circle = &all->circles[i];
        Body body = swept_row(block, circle->row, &sweep_parameters);
        circle->end = vec_from(out_row(block, OUT_PLACE, 4, circle->row));
        Vec delta = vec_sub(circle->end, body.box.min);
        circle->cast = circle_cast(body.box.min, body.radius, delta);
        circle->uncertain = !circle_cast_is_ordinary(&circle->cast);
        add_cast(all, circle, box_pad(body.box, body.radius), delta);
    }
    decide(all, true);
    for (int i = 0; i < count; i++) {
        Circle *circle = &all->circles[i];
        if (RARELY(circle->uncertain)) {
            CastOptions options = options_of(all, i);
            Body body = swept_row(block, circle->row, &sweep_parameters);
            circle->hit.box =
                limit_push_out(all->call.world, &options, &body, box_of_point(circle->end));
        }
        store_box(block, OUT_PLACE, circle->row, circle->hit.box);
    }
}

void convex_sweep_rows(const Block *block, const RowList *list) {
    Circles all;
    all.block = block;
    all.call = *(const WorldCall *)block->context;
    for (int first = 0; first < list->count; first += GROUP_SIZE) {
        int pushed = sweep_group(&all, list, first);
        if (pushed > 0) limit_push_outs(&all, pushed);
    }
}

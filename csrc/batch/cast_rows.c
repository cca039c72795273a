// Batches of rays and sweeps against a World.
//
// Most casts are near only a few solid, axis-aligned boxes. Those pairs go through the vector
// kernels. A row whose first hit is certain needs nothing more, because the World would describe it
// by the same code. All other rows go to the World.
#include "batch/body_rows.h"
#include "batch/convex_sweep_rows.h"
#include "batch/fan_rows.h"
#include "batch/kernels.h"
#include "contact/place.h"

enum { MOST_PAIRS = 256, PADDING = 8, SLOTS = MOST_PAIRS + PADDING, NO_PAIR = SLOTS - 1 };

// Results that differ by less than this fraction of their scale are uncertain. It is far above
// their rounding, and decides only which rows go to the World.
#define FILTER_MARGIN 0x1p-44

// Pairs of a cast and a box, and the pair kernel's results for them.
typedef struct {
    int count;
    const Shape *shape[SLOTS];
    uint8_t owner[SLOTS];
    double first[4 * SLOTS], second[2 * SLOTS], box[4 * SLOTS]; // the kernel's inputs
    uint8_t hit[SLOTS];
    double t[SLOTS], t_exit[SLOTS], normal[2 * SLOTS], place[4 * SLOTS], depth[SLOTS];
} Pairs;

// Up to GROUP_SIZE rows of a block.
typedef struct {
    const Block *block;
    WorldCall call;
    const int *rows;
    Group group;
    Filter filter[GROUP_SIZE];
    double margin[GROUP_SIZE]; // more than rounding can move a contact
    bool uncertain[GROUP_SIZE];
    int winner[GROUP_SIZE]; // a pair, or NO_PAIR
    Pairs pairs;
} Casts;

INLINE Cast row_cast(const Block *block, int row, bool ray) {
    return ray ? cast_of_ray(in_path(block, row))
               : cast_of_box(in_box(block, 0, row), in_vec(block, 1, row));
}

INLINE void find_shapes(Casts *casts, int count, bool ray) {
    casts->group.size = 0;
    for (int i = 0; i < count; i++) {
        Cast cast = row_cast(casts->block, casts->rows[i], ray);
        group_add(&casts->group, INFINITY, cast.reach, cast.delta);
        load_options(casts->block, casts->rows[i], ray ? &raycast_parameters : &sweep_parameters,
                     &casts->call);
        casts->filter[i] = casts->call.options.filter;
        casts->filter[i].nearby = &casts->group.queries[i];
        casts->margin[i] = (FILTER_MARGIN * box_norm_inf(cast.reach)) + CROSS_FLOOR;
        casts->uncertain[i] = ray && vec_is_zero(cast.delta);
    }
    world_group_gather(&casts->group, casts->call.world, casts->block->isa);
    prefetch_shapes(&casts->group, casts->call.world);
    for (int i = 0; i < count; i++)
        casts->uncertain[i] |=
            (casts->group.queries[i].count < 0) | (casts->group.total > MOST_PAIRS);
}

INLINE bool takes_part(const Casts *casts, int owner, const Shape *shape) {
    return filter_admits(&casts->filter[owner], shape) &
           (casts->call.options.sensors | !(shape->traits & IS_SENSOR));
}

INLINE void list_pairs(Casts *casts, bool ray) {
    const World *world = casts->call.world;
    const int width = ray ? 2 : 4, total = casts->group.total > MOST_PAIRS ? 0 : casts->group.total;
    Pairs *pairs = &casts->pairs;
    ptrdiff_t count = 0;
    for (int k = 0; k < total; k++) {
        const Shape *shape = world_shape(world, casts->group.items[k]);
        int owner = casts->group.owner[k], row = casts->rows[owner];
        if (!takes_part(casts, owner, shape)) continue;
        if (RARELY(!shape_is_solid_aabb(shape))) {
            casts->uncertain[owner] = true;
            prefetch_outline(shape);
            continue;
        }
        pairs->shape[count] = shape;
        pairs->owner[count] = (uint8_t)owner;
        memcpy(pairs->first + (width * count), in_row(casts->block, 0, width, row),
               width * sizeof(double));
        memcpy(pairs->second + (2 * count), in_row(casts->block, 1, 2, row), sizeof(Vec));
        memcpy(pairs->box + (4 * count), &shape->piece.bounds, sizeof(Box));
        count++;
    }
    pairs->count = (int)count;
    // Pads with zeros up to a whole vector.
    memset(pairs->first + (width * count), 0, width * sizeof(double) * PADDING);
    memset(pairs->second + (2 * count), 0, sizeof(Vec) * PADDING);
    memset(pairs->box + (4 * count), 0, sizeof(Box) * PADDING);
}

INLINE void test_pairs(Pairs *pairs, Isa isa, bool ray) {
    Block block = {.in = {pairs->first, pairs->second, pairs->box},
                   .out = {[OUT_HIT] = pairs->hit,
                           [OUT_T] = pairs->t,
                           [OUT_T_EXIT] = pairs->t_exit,
                           [OUT_NORMAL] = pairs->normal,
                           [OUT_PLACE] = pairs->place,
                           [OUT_DEPTH] = ray ? NULL : pairs->depth},
                   .count = (pairs->count + PADDING - 1) / PADDING * PADDING};
    Kernel kernel = pair_kernel(ray ? PAIR_SEGMENT_BOX : PAIR_BOX_BOX, isa);
    int done = kernel.lanes ? kernel.lanes(&block) : 0;
    block.count = pairs->count;
    kernel.rows(&block, done);
}

INLINE Vec pair_normal(const Pairs *pairs, ptrdiff_t k) {
    return vec_from(pairs->normal + (2 * k));
}

// For a hit.
INLINE bool began_inside(const Pairs *pairs, int k, bool ray) {
    return ray ? vec_norm_inf(pair_normal(pairs, k)) == 0 : pairs->depth[k] > 0;
}

// Picks each row's first hit: by rounded time, with hits from inside first, and then by id.
INLINE void choose_winners(Casts *casts, bool ray) {
    const Pairs *pairs = &casts->pairs;
    uint64_t best_time[GROUP_SIZE], never;
    int64_t best_id[GROUP_SIZE];
    memcpy(&never, &(double){INFINITY}, sizeof never);
    for (int i = 0; i < casts->group.size; i++) {
        casts->winner[i] = NO_PAIR;
        best_time[i] = never;
        best_id[i] = -1;
    }
    // As integers, which order as the times do and need no branches.
    for (int k = 0; k < pairs->count; k++) {
        int owner = pairs->owner[k];
        int64_t id = pairs->shape[k]->id;
        uint64_t time;
        memcpy(&time, &pairs->t[k], sizeof time);
        time += !began_inside(pairs, k, ray);
        int64_t wins = -(int64_t)(time < best_time[owner] + (id < best_id[owner]));
        best_time[owner] ^= (best_time[owner] ^ time) & (uint64_t)wins;
        best_id[owner] ^= (best_id[owner] ^ id) & wins;
        casts->winner[owner] ^= (casts->winner[owner] ^ k) & (int)wins;
    }
}

// Whether pair `k` ties with the winner in time, and surely loses the tie: they are the same face
// of two tiles, and the winner is met well away from its corner.
static bool loses_tie(const Casts *casts, int k, int winner) {
    const Pairs *pairs = &casts->pairs;
    Vec normal = pair_normal(pairs, winner);
    Axis axis = normal.x != 0 ? AXIS_X : AXIS_Y;
    Face face = axis_face(axis, sign_of(vec_get(normal, axis)));
    Box own = pairs->shape[winner]->piece.bounds,
        end = box_from(pairs->place + ((ptrdiff_t)4 * winner));
    Vec overlap = vec_min(vec_sub(end.max, own.min), vec_sub(own.max, end.min));
    return vec_equal(normal, pair_normal(pairs, k)) &&
           pairs->shape[winner]->id < pairs->shape[k]->id &&
           box_face(own, face) == box_face(pairs->shape[k]->piece.bounds, face) &&
           vec_get(overlap, other_axis(axis)) > casts->margin[pairs->owner[k]];
}

// Marks a row uncertain if another box is met about as soon as the winner, or if rounding may have
// put its end in one. A ray's contact that may be only its start is uncertain too.
INLINE void mark_uncertain(Casts *casts, bool ray) {
    Pairs *pairs = &casts->pairs;
    pairs->t[NO_PAIR] = pairs->depth[NO_PAIR] = 0;
    memset(pairs->normal + ((ptrdiff_t)2 * NO_PAIR), 0, sizeof(Vec));
    memset(pairs->place + ((ptrdiff_t)(ray ? 2 : 4) * NO_PAIR), 0, sizeof(Box));
    for (int k = 0; k < pairs->count; k++) {
        int owner = pairs->owner[k], winner = casts->winner[owner];
        bool rival = (k != winner) & (winner != NO_PAIR) & !began_inside(pairs, winner, ray);
        bool close = pairs->t[k] <= pairs->t[winner] + FILTER_MARGIN;
        Box box = box_from(pairs->box + ((ptrdiff_t)4 * k));
        if (ray) {
            Box around = box_pad(box_of_point(vec_from(pairs->place + ((ptrdiff_t)2 * winner))),
                                 casts->margin[owner]);
            casts->uncertain[owner] |=
                (pairs->t_exit[k] == 0) | (rival & (close | boxes_meet(around, box)));
        } else {
            casts->uncertain[owner] |=
                rival & boxes_overlap(box_from(pairs->place + ((ptrdiff_t)4 * winner)), box);
            if (RARELY(rival & close) && !loses_tie(casts, k, winner))
                casts->uncertain[owner] = true;
        }
    }
}

INLINE void decide(Casts *casts, const RowList *list, int first, bool ray) {
    int count = list->count - first;
    casts->rows = list->rows + first;
    find_shapes(casts, count < GROUP_SIZE ? count : GROUP_SIZE, ray);
    list_pairs(casts, ray);
    test_pairs(&casts->pairs, casts->block->isa, ray);
    choose_winners(casts, ray);
    mark_uncertain(casts, ray);
}

INLINE CastOptions row_options(const Casts *casts, int i) {
    return (CastOptions){casts->filter[i], casts->call.options.sensors};
}

static void raycast_rows(const Block *block, int from) {
    Casts casts;
    casts.block = block;
    casts.call = *(const WorldCall *)block->context;
    const Pairs *pairs = &casts.pairs;
    RowList list;
    cast_fan_rows(block, from, &list);
    cast_long_rows(block, true, &list);
    for (int first = 0; first < list.count; first += GROUP_SIZE) {
        decide(&casts, &list, first, true);
        for (int i = 0; i < casts.group.size; i++) {
            Segment path = in_path(block, casts.rows[i]);
            ptrdiff_t k = casts.winner[i];
            RayHit hit = ray_miss(path.b);
            int64_t id = -1;
            if (RARELY(casts.uncertain[i])) {
                CastOptions options = row_options(&casts, i);
                id = world_raycast(casts.call.world, &path, &options, &hit);
            } else if (k != NO_PAIR) {
                hit = (RayHit){pairs->t[k], pairs->t_exit[k], pair_normal(pairs, k),
                               vec_from(pairs->place + (2 * k))};
                id = pairs->shape[k]->id;
            }
            store_ray_hit(block, casts.rows[i], &hit, id);
        }
    }
}

// For the rows, listed by their place in `casts`, whose box has been pushed out of the winner.
static void limit_push_outs(Casts *casts, const int *pushed, int count) {
    const World *world = casts->call.world;
    const Block *block = casts->block;
    Group *group = &casts->group;
    group->size = 0;
    for (int i = 0; i < count; i++) {
        int row = casts->rows[pushed[i]];
        group_add(group, INFINITY,
                  box_union(in_box(block, 0, row), box_from(out_row(block, OUT_PLACE, 4, row))),
                  (Vec){0, 0});
    }
    world_group_gather(group, world, block->isa);
    bool hindered[GROUP_SIZE];
    for (int i = 0; i < count; i++) hindered[i] = group->queries[i].count < 0;
    for (int k = 0; k < group->total; k++) {
        const Shape *shape = world_shape(world, group->items[k]);
        int i = group->owner[k];
        bool began_in =
            shape_is_solid_aabb(shape) &
            boxes_overlap(shape->piece.bounds, in_box(block, 0, casts->rows[pushed[i]]));
        hindered[i] |= takes_part(casts, pushed[i], shape) & !began_in;
    }
    for (int i = 0; i < count; i++) {
        if (!hindered[i]) continue;
        int row = casts->rows[pushed[i]];
        CastOptions options = row_options(casts, pushed[i]);
        options.filter.nearby = &group->queries[i];
        Body start = body_of_box(in_box(block, 0, row));
        store_box(
            block, OUT_PLACE, row,
            limit_push_out(world, &options, &start, box_from(out_row(block, OUT_PLACE, 4, row))));
    }
}

static void box_sweep_rows(const Block *block, const RowList *list) {
    Casts casts;
    casts.block = block;
    casts.call = *(const WorldCall *)block->context;
    const Pairs *pairs = &casts.pairs;
    for (int first = 0; first < list->count; first += GROUP_SIZE) {
        decide(&casts, list, first, false);
        int pushed[GROUP_SIZE], pushed_count = 0;
        for (int i = 0; i < casts.group.size; i++) {
            Box box = in_box(block, 0, casts.rows[i]);
            Vec delta = in_vec(block, 1, casts.rows[i]);
            ptrdiff_t k = casts.winner[i];
            SweepHit hit = sweep_miss(box_shift(box, delta));
            int64_t id = -1;
            if (k != NO_PAIR) {
                hit = (SweepHit){pairs->t[k], pairs->t_exit[k], pair_normal(pairs, k),
                                 box_from(pairs->place + (4 * k)), pairs->depth[k]};
                id = pairs->shape[k]->id;
            }
            if (RARELY(casts.uncertain[i] || is_degenerate(box, hit.box))) {
                CastOptions options = row_options(&casts, i);
                Body body = body_of_box(box);
                id = world_sweep(casts.call.world, &body, delta, &options, &hit);
            } else {
                pushed[pushed_count] = i;
                pushed_count += hit.depth > 0;
            }
            store_sweep_hit(block, casts.rows[i], &hit, id);
        }
        if (pushed_count > 0) limit_push_outs(&casts, pushed, pushed_count);
    }
}

static void sweep_rows(const Block *block, int from) {
    RowList list;
    list_all_rows(block, from, &list);
    cast_long_rows(block, false, &list);
    (has_only_boxes(block, &sweep_parameters) ? box_sweep_rows : convex_sweep_rows)(block, &list);
}

BODY_CHECK(check_sweeps, swept_row(block, from, &sweep_parameters), swept_body_fault(&body))

const Kernel raycast_kernel = {raycast_rows, NULL, .grain = 2 * BLOCK_ROWS};
const Kernel sweep_kernel = {sweep_rows, NULL, 2 * BLOCK_ROWS, check_sweeps, 0};

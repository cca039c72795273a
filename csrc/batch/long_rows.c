#include "batch/long_rows.h"

#include "batch/body_rows.h"
#include "cast/long_casts.h"

typedef struct {
    const Block *block;
    WorldCall call;
    RowList list;
} LongRows;

static void read_ray(void *context, int index, Cast *cast, CastOptions *options) {
    LongRows *all = context;
    int row = all->list.rows[index];
    load_options(all->block, row, &raycast_parameters, &all->call);
    *options = all->call.options;
    *cast = cast_of_ray(in_path(all->block, row));
}

static void read_sweep(void *context, int index, Cast *cast, CastOptions *options) {
    LongRows *all = context;
    int row = all->list.rows[index];
    load_options(all->block, row, &sweep_parameters, &all->call);
    *options = all->call.options;
    Body body = swept_row(all->block, row, &sweep_parameters);
    *cast = body_cast_by(&body, in_vec(all->block, 1, row));
}

static void write_ray(void *context, int index, const RayHit *hit, int64_t id) {
    const LongRows *all = context;
    store_ray_hit(all->block, all->list.rows[index], hit, id);
}

static void write_sweep(void *context, int index, const SweepHit *hit, int64_t id) {
    const LongRows *all = context;
    store_sweep_hit(all->block, all->list.rows[index], hit, id);
}

void cast_long_rows(const Block *block, bool ray, RowList *list) {
    const WorldCall *call = block->context;
    const double longest = world_short_path(call->world);
    LongRows all;
    int short_count = 0, long_count = 0;
    for (int i = 0, count = list->count; i < count; i++) {
        int row = list->rows[i];
        Vec delta = in_vec(block, 1, row);
        bool is_short = is_short_path(longest, ray ? vec_sub(delta, in_vec(block, 0, row)) : delta);
        list->rows[short_count] = all.list.rows[long_count] = row;
        short_count += is_short;
        long_count += !is_short;
    }
    list->count = short_count;
    if (long_count == 0) return;
    all.block = block;
    all.call = *call;
    all.list.count = long_count;
    LongCasts casts = {long_count, &all, ray ? read_ray : read_sweep, ray ? write_ray : NULL,
                       ray ? NULL : write_sweep};
    world_long_casts(call->world, &casts, block->isa);
}

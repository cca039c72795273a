#include "batch/kernels.h"
#include "batch/store.h"

INLINE CastOptions options_for(const Block *block, int ignore_input, int row) {
    CastOptions options = ((const WorldBatch *)block->context)->options;
    options.filter.ignore = id_from(block->in[ignore_input][row]);
    return options;
}

static void raycast_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    for (int row = from; row < block->count; row++) {
        Segment path = in_path(block, row);
        CastOptions options = options_for(block, 2, row);
        RayHit hit;
        store_id(block, OUT_RAY_ID, row, world_raycast(batch->world, &path, &options, &hit));
        store_ray_hit(block, row, &hit);
    }
}

static void sweep_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    for (int row = from; row < block->count; row++) {
        Box box = in_box(block, 0, row);
        CastOptions options = options_for(block, 2, row);
        SweepHit hit;
        store_id(block, OUT_SWEEP_ID, row,
                 world_sweep(batch->world, &box, in_vec(block, 1, row), &options, &hit));
        store_sweep_hit(block, row, &hit);
    }
}

// Moves one row's ids to the block's first list.
static void list_ids(const Block *block, int row, List *ids) {
    block->lists[0].failed |= ids->failed;
    for (size_t i = 0; i < ids->count; i++) {
        Touch *touch = list_push(&block->lists[0], sizeof *touch);
        if (touch) *touch = (Touch){block->first + row, ((const int64_t *)ids->items)[i], {0, 0}};
    }
    ids->count = 0;
}

static void query_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    List ids = {0};
    for (int row = from; row < block->count; row++) {
        world_query(batch->world, in_box(block, 0, row), batch->options.filter.mask, &ids);
        list_ids(block, row, &ids);
    }
    list_free(&ids);
}

static void crowd_rows(const Block *block, int from) {
    List partners = {0};
    for (int row = from; row < block->count; row++) {
        crowd_partners(block->context, (int32_t)(block->first + row), &partners);
        list_ids(block, row, &partners);
    }
    list_free(&partners);
}

void store_crowd_hits(const Crowd *crowd, const Touch *pairs, size_t count, const Block *block) {
    for (size_t i = 0; i < count; i++) {
        SweepHit hit;
        crowd_sweep(crowd, pairs[i].row, pairs[i].id, &hit);
        store_sweep_hit(block, (ptrdiff_t)i, &hit);
    }
}

static void move_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    for (int row = from; row < block->count; row++) {
        MoveLog log = {&block->lists[0], &block->lists[1], block->first + row};
        Move move;
        world_move(batch->world, &batch->rules, options_for(block, 3, row).filter,
                   in_vec(block, 0, row), in_vec(block, 1, row), in_vec(block, 2, row), log, &move);
        store_vec(block, MOVE_POSITION, row, move.position);
        store_vec(block, MOVE_NEXT_DELTA, row, move.next_delta);
        store_flag(block, MOVE_ON_FLOOR, row, move.on_floor);
        store_flag(block, MOVE_ON_WALL, row, move.on_wall);
        store_flag(block, MOVE_ON_CEILING, row, move.on_ceiling);
        store_flag(block, MOVE_STUCK, row, move.stuck);
        store_vec(block, MOVE_FLOOR_NORMAL, row, move.floor_normal);
        store_id(block, MOVE_FLOOR_ID, row, move.floor_id);
    }
}

static void manifest_rows(const Block *block, int from) {
    const Manifest *manifest = block->context;
    for (int row = from; row < block->count; row++)
        manifest->passengers[block->first + row] =
            (Passenger){.position = in_vec(block, 0, row),
                        .size = in_vec(block, 1, row),
                        .filter = {manifest->mask, id_from(block->in[2][row])}};
}

const Kernel manifest_kernel = {manifest_rows, NULL, 64 * BLOCK_ROWS};
const Kernel raycast_kernel = {raycast_rows, NULL, BLOCK_ROWS};
const Kernel sweep_kernel = {sweep_rows, NULL, BLOCK_ROWS};
const Kernel query_kernel = {query_rows, NULL, BLOCK_ROWS};
const Kernel crowd_kernel = {crowd_rows, NULL, BLOCK_ROWS};
const Kernel move_kernel = {move_rows, NULL, BLOCK_ROWS};

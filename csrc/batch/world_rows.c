#include "batch/kernels.h"
#include "batch/look_ahead.h"
#include "batch/store.h"

static Box query_region(const Block *block, int row, Vec *delta) {
    *delta = (Vec){0, 0};
    return in_box(block, 0, row);
}

static Box crowd_region(const Block *block, int row, Vec *delta) {
    const Crowd *crowd = block->context;
    *delta = crowd->deltas[block->first + row];
    return crowd_reach(crowd, (int32_t)(block->first + row));
}

static Box move_region(const Block *block, int row, Vec *delta) {
    const WorldBatch *batch = block->context;
    *delta = in_vec(block, 2, row);
    return move_reach(batch->world, &batch->rules,
                      box_at(in_vec(block, 0, row), in_vec(block, 1, row)), *delta);
}

// Moves one row's ids to the block's first list.
static void list_ids(const Block *block, int row, List *ids) {
    block->lists[0].failed |= ids->failed;
    for (size_t i = 0; i < ids->count; i++) {
        ListEntry *entry = list_push(&block->lists[0], sizeof *entry);
        if (entry)
            *entry = (ListEntry){block->first + row, ((const int64_t *)ids->items)[i], {0, 0}};
    }
    ids->count = 0;
}

static void query_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    List ids = {0};
    Group group;
    for (int row = from; row < block->count; row++) {
        Filter filter = {batch->options.filter.mask, -1,
                         look_ahead(&group, &batch->world->tree, block, from, row, query_region)};
        world_query(batch->world, in_box(block, 0, row), filter, &ids);
        list_ids(block, row, &ids);
    }
    list_free(&ids);
}

static void crowd_rows(const Block *block, int from) {
    const Crowd *crowd = block->context;
    List partners = {0};
    Group group;
    for (int row = from; row < block->count; row++) {
        const Nearby *nearby = look_ahead(&group, &crowd->tree, block, from, row, crowd_region);
        crowd_partners(crowd, (int32_t)(block->first + row), nearby, &partners);
        list_ids(block, row, &partners);
    }
    list_free(&partners);
}

void store_crowd_hits(const Crowd *crowd, const ListEntry *pairs, size_t count,
                      const Block *block) {
    for (size_t i = 0; i < count; i++) {
        SweepHit hit;
        crowd_sweep(crowd, pairs[i].row, pairs[i].id, &hit);
        store_sweep_hit(block, (ptrdiff_t)i, &hit, -1);
    }
}

static void move_rows(const Block *block, int from) {
    const WorldBatch *batch = block->context;
    Group group;
    for (int row = from; row < block->count; row++) {
        const Nearby *nearby =
            look_ahead(&group, &batch->world->tree, block, from, row, move_region);
        if (nearby == group.queries) prefetch_shapes(&group, batch->world);
        MoveLog log = {&block->lists[CONTACT_LIST], &block->lists[SENSED_LIST], block->first + row};
        MoveRow values;
        world_move(batch->world, &batch->rules, row_filter(block, 3, row, nearby),
                   in_vec(block, 0, row), in_vec(block, 1, row), in_vec(block, 2, row), log,
                   &values.move);
        store_row(block, row, &move_fields, &values);
    }
}

static void rider_rows(const Block *block, int from) {
    const Riders *list = block->context;
    for (int row = from; row < block->count; row++)
        list->riders[block->first + row] =
            (Rider){.position = in_vec(block, 0, row),
                    .size = in_vec(block, 1, row),
                    .filter = {list->mask, id_from(block->in[2][row]), NULL}};
}

const Kernel rider_kernel = {rider_rows, NULL, 64 * BLOCK_ROWS};
const Kernel query_kernel = {query_rows, NULL, BLOCK_ROWS};
const Kernel crowd_kernel = {crowd_rows, NULL, BLOCK_ROWS};
const Kernel move_kernel = {move_rows, NULL, BLOCK_ROWS};

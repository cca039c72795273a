#include "batch/kernels.h"
#include "batch/store.h"

INLINE void store_step(const Block *block, int row, Step step) {
    store_vec(block, STEP_POSITION, row, step.position);
    store_flag(block, STEP_HIT, row, step.index >= 0);
    store_number(block, STEP_T, row, step.t);
    store_vec(block, STEP_NORMAL, row, step.normal);
    store_id(block, STEP_INDEX, row, step.index);
}

static void ground_step_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Vec anchor = in_vec(block, 3, row), new_size = in_vec(block, block->in[4] ? 4 : 2, row);
        store_step(block, row,
                   ground_step(block->context, in_vec(block, 0, row), in_vec(block, 1, row),
                               vec_mul(anchor, in_vec(block, 2, row)), vec_mul(anchor, new_size)));
    }
}

static void slope_move_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Vec offset = vec_mul(in_vec(block, 3, row), in_vec(block, 2, row));
        store_step(block, row,
                   slope_move(block->context, in_vec(block, 0, row), block->in[1][row], offset));
    }
}

const Kernel ground_step_kernel = {ground_step_rows, NULL, BLOCK_ROWS};
const Kernel slope_move_kernel = {slope_move_rows, NULL, BLOCK_ROWS};

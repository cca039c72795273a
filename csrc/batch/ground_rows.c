#include "batch/kernels.h"
#include "batch/look_ahead.h"
#include "batch/store.h"

INLINE void store_step(const Block *block, int row, Step step) {
    StepRow values = step_row(step);
    store_row(block, row, &step_fields, &values);
}

// Where the anchor is in an object whose size is the given input.
INLINE Vec row_offset(const Block *block, int size_input, int row) {
    return vec_mul(in_vec(block, 3, row), in_vec(block, size_input, row));
}

INLINE Vec row_new_offset(const Block *block, int row) {
    return row_offset(block, block->in[4] ? 4 : 2, row);
}

static Box step_region(const Block *block, int row, Vec *delta) {
    Vec position = in_vec(block, 0, row);
    *delta = in_vec(block, 1, row);
    return box_of_segment(
        (Segment){vec_add(position, row_offset(block, 2, row)),
                  vec_add(vec_add(position, *delta), row_new_offset(block, row))});
}

static Box slope_region(const Block *block, int row, Vec *delta) {
    *delta = (Vec){block->in[1][row], 0};
    return slope_reach(vec_add(in_vec(block, 0, row), row_offset(block, 2, row)), delta->x);
}

static void ground_step_rows(const Block *block, int from) {
    GroundRules rules = *(const GroundRules *)block->context;
    const Tree *tree = &rules.ground->tree;
    Group group;
    for (int row = from; row < block->count; row++) {
        if (tree->item_count > 0)
            rules.nearby = look_ahead(&group, tree, block, from, row, step_region);
        store_step(block, row,
                   ground_step(&rules, in_vec(block, 0, row), in_vec(block, 1, row),
                               row_offset(block, 2, row), row_new_offset(block, row)));
    }
}

static void slope_move_rows(const Block *block, int from) {
    GroundRules rules = *(const GroundRules *)block->context;
    const Tree *tree = &rules.ground->tree;
    Group group;
    for (int row = from; row < block->count; row++) {
        if (tree->item_count > 0)
            rules.nearby = look_ahead(&group, tree, block, from, row, slope_region);
        store_step(block, row,
                   slope_move(&rules, in_vec(block, 0, row), block->in[1][row],
                              row_offset(block, 2, row)));
    }
}

const Kernel ground_step_kernel = {ground_step_rows, NULL, BLOCK_ROWS};
const Kernel slope_move_kernel = {slope_move_rows, NULL, BLOCK_ROWS};

#include "batch/kernels.h"
#include "batch/look_ahead.h"
#include "batch/store.h"

INLINE void store_step(const Block *block, int row, Step step) {
    StepRow values = step_row(step);
    store_row(block, row, &step_fields, &values);
}

INLINE GroundCall row_call(const Block *block, int row, const Parameters *parameters) {
    GroundCall call = *(const GroundCall *)block->context;
    load_options(block, row, parameters, &call);
    return call;
}

static Box step_region(const Block *block, int row, Vec *delta) {
    GroundCall call = row_call(block, row, &ground_step_parameters);
    Vec position = in_vec(block, 0, row);
    *delta = in_vec(block, 1, row);
    return box_of_segment((Segment){vec_add(position, anchor_offset(&call)),
                                    vec_add(vec_add(position, *delta), new_anchor_offset(&call))});
}

static Box slope_region(const Block *block, int row, Vec *delta) {
    GroundCall call = row_call(block, row, &slope_move_parameters);
    *delta = (Vec){block->in[1][row], 0};
    return slope_reach(vec_add(in_vec(block, 0, row), anchor_offset(&call)), delta->x);
}

static void ground_step_rows(const Block *block, int from) {
    GroundCall call = *(const GroundCall *)block->context;
    const Tree *tree = &call.rules.ground->tree;
    Group group;
    for (int row = from; row < block->count; row++) {
        load_options(block, row, &ground_step_parameters, &call);
        if (tree->item_count > 0)
            call.rules.nearby = look_ahead(&group, tree, block, from, row, step_region);
        store_step(block, row,
                   ground_step(&call.rules, in_vec(block, 0, row), in_vec(block, 1, row),
                               anchor_offset(&call), new_anchor_offset(&call)));
    }
}

static void slope_move_rows(const Block *block, int from) {
    GroundCall call = *(const GroundCall *)block->context;
    const Tree *tree = &call.rules.ground->tree;
    Group group;
    for (int row = from; row < block->count; row++) {
        load_options(block, row, &slope_move_parameters, &call);
        if (tree->item_count > 0)
            call.rules.nearby = look_ahead(&group, tree, block, from, row, slope_region);
        store_step(block, row,
                   slope_move(&call.rules, in_vec(block, 0, row), block->in[1][row],
                              anchor_offset(&call)));
    }
}

const Kernel ground_step_kernel = {ground_step_rows, NULL, .grain = BLOCK_ROWS};
const Kernel slope_move_kernel = {slope_move_rows, NULL, .grain = BLOCK_ROWS};

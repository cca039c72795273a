#include "batch/ground_rows.h"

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
    Vec position = in_vec(block, IN_POSITION, row);
    *delta = in_vec(block, IN_MOTION, row);
    return box_of_segment((Segment){vec_add(position, anchor_offset(&call)),
                                    vec_add(vec_add(position, *delta), new_anchor_offset(&call))});
}

static Box slope_region(const Block *block, int row, Vec *delta) {
    GroundCall call = row_call(block, row, &slope_move_parameters);
    *delta = (Vec){block->in[IN_MOTION][row], 0};
    return slope_reach(vec_add(in_vec(block, IN_POSITION, row), anchor_offset(&call)), delta->x);
}

INLINE void do_ground_step(const Block *block, int row, const Nearby *nearby) {
    GroundCall call = row_call(block, row, &ground_step_parameters);
    call.rules.nearby = nearby;
    store_step(block, row,
               ground_step(&call.rules, in_vec(block, IN_POSITION, row),
                           in_vec(block, IN_MOTION, row), anchor_offset(&call),
                           new_anchor_offset(&call)));
}

INLINE void do_slope_move(const Block *block, int row, const Nearby *nearby) {
    GroundCall call = row_call(block, row, &slope_move_parameters);
    call.rules.nearby = nearby;
    store_step(block, row,
               slope_move(&call.rules, in_vec(block, IN_POSITION, row), block->in[IN_MOTION][row],
                          anchor_offset(&call)));
}

void ground_step_row(const Block *block, int row) { do_ground_step(block, row, NULL); }
void slope_move_row(const Block *block, int row) { do_slope_move(block, row, NULL); }

INLINE const GroundRules *rules_of(const Block *block) {
    return &((const GroundCall *)block->context)->rules;
}

// NULL if there are none for this ground.
static const GroundKernels *vector_kernels(const Block *block) {
    static const GroundKernels *const kernels[ISA_COUNT] = {
        [ISA_SCALAR] = NULL,
#if defined(ARCH_X86_64)
        [ISA_SSE2] = &sse2_ground,
        [ISA_AVX2] = &avx2_ground,
        [ISA_AVX512] = &avx512_ground,
#elif defined(ARCH_ARM64)
        [ISA_NEON] = &neon_ground,
#endif
    };
    return rules_of(block)->ground->field.count > 0 ? kernels[block->isa] : NULL;
}

INLINE void each_row(const Block *block, int from, RowRegion region_of,
                     void (*do_row)(const Block *, int, const Nearby *)) {
    const Ground *ground = rules_of(block)->ground;
    bool looks_ahead = ground->tree.item_count > 0 && ground->field.count == 0;
    Group group;
    for (int row = from; row < block->count; row++)
        do_row(block, row,
               looks_ahead ? look_ahead(&group, &ground->tree, block, from, row, region_of) : NULL);
}

static void ground_step_rows(const Block *block, int from) {
    const GroundKernels *kernels = vector_kernels(block);
    if (kernels) from = kernels->ground_step(block, from);
    each_row(block, from, step_region, do_ground_step);
}

static void slope_move_rows(const Block *block, int from) {
    const GroundKernels *kernels = vector_kernels(block);
    if (kernels && !rules_of(block)->reset) from = kernels->slope_move(block, from);
    each_row(block, from, slope_region, do_slope_move);
}

const Kernel ground_step_kernel = {ground_step_rows, NULL, .grain = BLOCK_ROWS};
const Kernel slope_move_kernel = {slope_move_rows, NULL, .grain = BLOCK_ROWS};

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

// These write the row's own options over `call`.
static void ground_step_row(const Block *block, int row, GroundCall *call) {
    load_options(block, row, &ground_step_parameters, call);
    store_step(block, row,
               ground_step(&call->rules, in_vec(block, IN_POSITION, row),
                           in_vec(block, IN_MOTION, row), anchor_offset(call),
                           new_anchor_offset(call)));
}

static void slope_move_row(const Block *block, int row, GroundCall *call) {
    load_options(block, row, &slope_move_parameters, call);
    store_step(block, row,
               slope_move(&call->rules, in_vec(block, IN_POSITION, row), block->in[IN_MOTION][row],
                          anchor_offset(call)));
}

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

// `vectors` may be NULL.
INLINE void do_rows(const Block *block, int from, GroundKernel vectors, RowRegion region_of,
                    void (*one_row)(const Block *, int, GroundCall *)) {
    GroundCall call = *(const GroundCall *)block->context;
    if (vectors) {
        RowList uncertain_rows;
        uncertain_rows.count = 0;
        from = vectors(block, from, &uncertain_rows);
        for (int i = 0; i < uncertain_rows.count; i++)
            one_row(block, uncertain_rows.rows[i], &call);
    }
    const Ground *ground = call.rules.ground;
    Group group;
    for (int row = from; row < block->count; row++) {
        if (ground->tree.item_count > 0)
            call.rules.nearby = look_ahead(&group, &ground->tree, block, from, row, region_of);
        one_row(block, row, &call);
    }
}

static void ground_step_rows(const Block *block, int from) {
    const GroundKernels *kernels = vector_kernels(block);
    do_rows(block, from, kernels ? kernels->ground_step : NULL, step_region, ground_step_row);
}

static void slope_move_rows(const Block *block, int from) {
    const GroundKernels *kernels = rules_of(block)->reset ? NULL : vector_kernels(block);
    do_rows(block, from, kernels ? kernels->slope_move : NULL, slope_region, slope_move_row);
}

const Kernel ground_step_kernel = {ground_step_rows, NULL, .grain = BLOCK_ROWS};
const Kernel slope_move_kernel = {slope_move_rows, NULL, .grain = BLOCK_ROWS};

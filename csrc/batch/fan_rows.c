#include "batch/fan_rows.h"

#include "batch/calls.h"
#include "batch/store.h"
#include "cast/fan.h"

// Fewer rays than this are quicker one by one.
enum { FEWEST_FAN_RAYS = 6 };

// NULL for an instruction set with no vectors, on which a fan would save nothing.
static FanKernel fan_kernel(Isa isa) {
    static const FanKernel *const kernels[ISA_COUNT] = {
        [ISA_SCALAR] = NULL,
#if defined(ARCH_X86_64)
        [ISA_SSE2] = &sse2_fan_kernel,
        [ISA_AVX2] = &avx2_fan_kernel,
        [ISA_AVX512] = &avx512_fan_kernel,
#elif defined(ARCH_ARM64)
        [ISA_NEON] = &neon_fan_kernel,
#endif
    };
    return kernels[isa] ? *kernels[isa] : NULL;
}

// It compares bits, since a result may keep the sign of a zero.
INLINE bool has_same_bits(const Block *block, int input, int width, int a, int b) {
    uint64_t first[2] = {0, 0}, second[2] = {0, 0};
    memcpy(first, in_row(block, input, width, a), (size_t)width * sizeof(double));
    memcpy(second, in_row(block, input, width, b), (size_t)width * sizeof(double));
    return ((first[0] ^ second[0]) | (first[1] ^ second[1])) == 0;
}

INLINE bool share_a_fan(const Block *block, int a, int b) {
    if (!has_same_bits(block, 0, 2, a, b)) return false;
    UNROLLED
    for (int i = 0; i < raycast_parameters.count; i++)
        if (is_row_option(block, &raycast_parameters, i) && !has_same_bits(block, i, 1, a, b))
            return false;
    return true;
}

// Among polygons and segments, the exact tests are most of the work. Long rays soon part, and are
// then quicker in cast/long_casts.c, which waits for the memory of many at once.
static bool suits_a_fan(const World *world, Segment ray) {
    enum { LEAVES_IN_REACH = 3 };
    return 2 * (int64_t)world->outline_count <= world_size(world) ||
           is_short_path(LEAVES_IN_REACH * world_short_path(world), vec_sub(ray.b, ray.a));
}

// A quick test, which spares unrelated rays the search for fans. Any fan holds two of the rows
// that it compares.
static bool may_have_fans(const Block *block, int from) {
    enum { STRIDE = FEWEST_FAN_RAYS / 2 };
    for (int row = from; row + STRIDE < block->count; row += STRIDE)
        if (*in_row(block, 0, 2, row) == *in_row(block, 0, 2, row + STRIDE)) return true;
    return false;
}

void cast_fan_rows(const Block *block, int from, RowList *other_rows) {
    FanKernel kernel = fan_kernel(block->isa);
    if (!kernel || !may_have_fans(block, from)) {
        list_all_rows(block, from, other_rows);
        return;
    }
    WorldCall call = *(const WorldCall *)block->context;
    int others = 0;
    for (int row = from, end; row < block->count; row = end) {
        int most = block->count - row < FAN_RAYS ? block->count : row + FAN_RAYS;
        for (end = row + 1; end < most && share_a_fan(block, row, end);) end++;
        if (end - row >= FEWEST_FAN_RAYS && suits_a_fan(call.world, in_path(block, row))) {
            load_options(block, row, &raycast_parameters, &call);
            kernel(block, row, end - row, &call.options);
        } else {
            for (int other = row; other < end; other++) other_rows->rows[others++] = other;
        }
    }
    other_rows->count = others;
}

#include "batch/kernels.h"
#include "batch/store.h"

static void from_xywh_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Box rect = in_box(block, 0, row);
        store_box(block, 0, row, box_at(rect.min, rect.max));
    }
}

static void to_xywh_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Box box = in_box(block, 0, row);
        store_box(block, 0, row, (Box){box.min, box_size(box)});
    }
}

static void copy_box_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) store_box(block, 0, row, in_box(block, 0, row));
}

const Kernel from_xywh_kernel = {from_xywh_rows, NULL, .grain = 64 * BLOCK_ROWS};
const Kernel to_xywh_kernel = {to_xywh_rows, NULL, .grain = 64 * BLOCK_ROWS};
const Kernel copy_box_kernel = {copy_box_rows, NULL, .grain = 64 * BLOCK_ROWS};

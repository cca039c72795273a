// The vector kernels of the ground batches. One file for each instruction set includes this, after
// its lanes and their look-up.
#pragma once

#include "batch/ground_rows.h"
#include "batch/store.h"
#include "ground/step_lanes.h"

INLINE Lane load_numbers(const double *rows) {
    Lane numbers;
    memcpy(&numbers, rows, sizeof numbers);
    return numbers;
}

// The rows' own points, or else the one that they share.
INLINE LaneVec load_points(const double *rows, int row, Vec shared) {
    LaneVec points = vecs_of(shared);
    if (rows) lane_load2(rows + (2 * (ptrdiff_t)row), &points.x, &points.y);
    return points;
}

// What a block's anchor offsets are made of.
typedef struct {
    const GroundCall *call;
    const double *anchors, *sizes;
    Vec size;
} Offsets;

INLINE Offsets offsets_of(const Block *block, const Parameters *parameters) {
    const GroundCall *call = block->context;
    return (Offsets){call, own_values(block, parameters, offsetof(GroundCall, anchor)),
                     own_values(block, parameters, offsetof(GroundCall, size)), call->size};
}

INLINE LaneVec load_offsets(const Offsets *offsets, int row) {
    LaneVec anchor = load_points(offsets->anchors, row, offsets->call->anchor);
    LaneVec size = load_points(offsets->sizes, row, offsets->size);
    return (LaneVec){lane_mul(anchor.x, size.x), lane_mul(anchor.y, size.y)};
}

INLINE LaneVec load_input(const Block *block, int input, int row) {
    LaneVec points;
    lane_load2(in_row(block, input, 2, row), &points.x, &points.y);
    return points;
}

// The line_under() each anchor of a block, up to the row `end`.
typedef struct {
    int end;
    double indexes[BLOCK_ROWS];
    double ends[BLOCK_ROWS][4];
} Lines;

// This many rows are tried first, to learn whether the vector kernel suits a block.
enum { TRIAL_ROWS = 32 };

// Finds the lines for the trial rows, or else for all the rest. It works in short separate passes,
// so that the rows' loads overlap.
static void find_lines(const Block *block, const Offsets *offsets, int first, int end,
                       Lines *lines) {
    int from = lines->end;
    if (from == first && from + TRIAL_ROWS < end) end = from + TRIAL_ROWS;
    lines->end = end;
    const HeightField field = offsets->call->rules.ground->field;
    double x[BLOCK_ROWS], columns[BLOCK_ROWS];
    for (int row = from; row < end; row += LANES) {
        Lane at = lane_add(load_input(block, IN_POSITION, row).x, load_offsets(offsets, row).x);
        at = lane_mul(lane_of(field.way), at);
        lane_store(x + row, at);
        Lane column = lane_mul(lane_sub(at, lane_of(field.start)), lane_of(field.scale));
        lane_store(columns + row,
                   lane_min(lane_max(column, lane_of(0)), lane_of(field.last_column)));
    }
    for (int row = from; row < end; row++) {
        int32_t line = line_in_column(&field, (int32_t)columns[row], x[row]);
        lines->indexes[row] = line;
        memcpy(lines->ends[row], &field.vertices[line], sizeof lines->ends[row]);
    }
}

INLINE LaneLine load_lines(const Lines *lines, int row) {
    Lane c[4];
    lane_load4(&lines->ends[0][0] + (4 * (ptrdiff_t)row), c);
    return (LaneLine){load_numbers(lines->indexes + row), {{c[0], c[1]}, {c[2], c[3]}}};
}

// False if so many rows have been uncertain that the rest should go straight to the exact path.
INLINE bool store_steps(const Block *block, int row, const LaneStep *step,
                        RowList *uncertain_rows) {
    lane_store2(out_row(block, STEP_POSITION, 2, row), step->position.x, step->position.y);
    lane_store(out_row(block, STEP_T, 1, row), step->t);
    lane_store2(out_row(block, STEP_NORMAL, 2, row), step->normal.x, step->normal.y);
    double indexes[LANES];
    lane_store(indexes, step->index);
    int64_t *index = (int64_t *)block->out[STEP_INDEX] + row;
    uint8_t *hit = (uint8_t *)block->out[STEP_HIT] + row;
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        int64_t line = (int64_t)indexes[i];
        index[i] = line;
        hit[i] = line >= 0;
    }
    for (unsigned rest = mask_bits(step->uncertain); rest; rest &= rest - 1)
        uncertain_rows->rows[uncertain_rows->count++] = row + lowest_bit(rest);
    return uncertain_rows->count < TRIAL_ROWS / 2 || 4 * uncertain_rows->count < 3 * row;
}

INLINE int end_of_vectors(const Block *block, int from) {
    return block->count - ((block->count - from) % LANES);
}

static int ground_step_block(const Block *block, int from, RowList *uncertain_rows) {
    const GroundCall call = *(const GroundCall *)block->context;
    Offsets before = offsets_of(block, &ground_step_parameters), after = before;
    const double *new_sizes =
        own_values(block, &ground_step_parameters, offsetof(GroundCall, new_size));
    if (new_sizes || call.new_size.x != LEFT_OUT) {
        after.sizes = new_sizes;
        after.size = call.new_size;
    }
    int end = end_of_vectors(block, from);
    Lines lines;
    lines.end = from;
    for (int row = from; row < end; row += LANES) {
        if (row == lines.end) find_lines(block, &before, from, end, &lines);
        LaneStep step = ground_step_lanes(&call.rules, load_lines(&lines, row),
                                          load_input(block, IN_POSITION, row),
                                          load_input(block, IN_MOTION, row),
                                          load_offsets(&before, row), load_offsets(&after, row));
        if (!store_steps(block, row, &step, uncertain_rows)) return row + LANES;
    }
    return end;
}

static int slope_move_block(const Block *block, int from, RowList *uncertain_rows) {
    const GroundRules rules = ((const GroundCall *)block->context)->rules;
    Offsets offsets = offsets_of(block, &slope_move_parameters);
    int end = end_of_vectors(block, from);
    Lines lines;
    lines.end = from;
    for (int row = from; row < end; row += LANES) {
        if (row == lines.end) find_lines(block, &offsets, from, end, &lines);
        LaneStep step = slope_move_lanes(
            &rules, load_lines(&lines, row), load_input(block, IN_POSITION, row),
            load_numbers(in_row(block, IN_MOTION, 1, row)), load_offsets(&offsets, row));
        if (!store_steps(block, row, &step, uncertain_rows)) return row + LANES;
    }
    return end;
}

// Loading scattered rows, for the set of up to four lanes that was included before it.
#pragma once

// Each lane takes one row of two doubles from a table. `index` holds whole numbers of 31 bits.
INLINE void lane_look_up2(const double *table, Lane index, Lane *x, Lane *y) {
    double i[LANES], rows[2 * LANES];
    lane_store(i, index);
    UNROLLED
    for (ptrdiff_t k = 0; k < LANES; k++)
        memcpy(&rows[2 * k], table + (2 * (ptrdiff_t)i[k]), 2 * sizeof(double));
    lane_load2(rows, x, y);
}

// The row loads and stores of a set that defines load_pairs and store_pairs, which move two
// neighbouring columns of rows that are `stride` doubles apart.
#pragma once

INLINE void lane_load2(const double *rows, Lane *x, Lane *y) { load_pairs(rows, 2, x, y); }
INLINE void lane_store2(double *rows, Lane x, Lane y) { store_pairs(rows, 2, x, y); }

INLINE void lane_load4(const double *rows, Lane columns[4]) {
    load_pairs(rows, 4, &columns[0], &columns[1]);
    load_pairs(rows + 2, 4, &columns[2], &columns[3]);
}

INLINE void lane_store4(double *rows, const Lane columns[4]) {
    store_pairs(rows, 4, columns[0], columns[1]);
    store_pairs(rows + 2, 4, columns[2], columns[3]);
}

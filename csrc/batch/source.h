// Reading rows of any real type and layout as packed float64.
#pragma once

#include "batch/value.h"

enum { MAX_DIMS = 64 };

typedef struct {
    int ndim;
    int64_t size[MAX_DIMS];
} Extent;

typedef enum { CELL_FLOAT, CELL_SIGNED, CELL_UNSIGNED, CELL_BOOL } CellType;

// Strides are in bytes, one for each axis of the extent that it is read with.
typedef struct {
    const char *data;
    ValueKind kind;
    CellType type;
    int cell_size;
    bool swapped;
    ptrdiff_t column[4];
    ptrdiff_t stride[MAX_DIMS];
} Source;

// Whether its rows can be used in place, and whether they are all one row.
bool source_is_packed(const Source *source, const Extent *extent);
bool source_is_constant(const Source *source, const Extent *extent);

// For the few numbers of one row.
void read_cells(const char *data, ptrdiff_t stride, int count, CellType type, int size,
                bool swapped, double *numbers);

// Rows are numbered in C order.
void source_read(const Source *source, const Extent *extent, int64_t first, int64_t count,
                 double *rows);

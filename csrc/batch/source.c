#include "batch/source.h"

INLINE bool is_native_double(const Source *source) {
    return source->type == CELL_FLOAT && source->cell_size == sizeof(double) && !source->swapped;
}

static bool has_packed_columns(const Source *source) {
    for (int i = 0; i < value_width(source->kind); i++)
        if (source->column[i] != i * (ptrdiff_t)source->cell_size) return false;
    return true;
}

bool source_is_packed(const Source *source, const Extent *extent) {
    if (!is_native_double(source) || !has_packed_columns(source) ||
        (uintptr_t)source->data % sizeof(double))
        return false;
    ptrdiff_t expected = value_width(source->kind) * (ptrdiff_t)sizeof(double);
    for (int axis = extent->ndim; axis-- > 0; expected *= (ptrdiff_t)extent->size[axis])
        if (extent->size[axis] != 1 && source->stride[axis] != expected) return false;
    return true;
}

bool source_is_constant(const Source *source, const Extent *extent) {
    for (int axis = 0; axis < extent->ndim; axis++)
        if (extent->size[axis] != 1 && source->stride[axis] != 0) return false;
    return true;
}

static double half_value(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size =
        (double)(exponent ? (int64_t)(1024 + fraction) << (exponent - 1) : fraction) * 0x1p-24;
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

INLINE double cell_value(const char *bytes, CellType type, int size, bool swapped) {
    union {
        char bytes[sizeof(long double)];
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
        long double wide;
    } cell = {{0}};
    if (swapped) {
        for (int i = 0; i < size; i++) cell.bytes[i] = bytes[size - 1 - i];
    } else {
        memcpy(cell.bytes, bytes, (size_t)size);
    }
    if (type == CELL_BOOL) return cell.u8 != 0;
    bool is_signed = type == CELL_SIGNED;
    switch (size) {
    case 1:
        return is_signed ? (double)cell.i8 : (double)cell.u8;
    case 2:
        if (type == CELL_FLOAT) return half_value(cell.u16);
        return is_signed ? (double)cell.i16 : (double)cell.u16;
    case 4:
        if (type == CELL_FLOAT) return cell.f32;
        return is_signed ? (double)cell.i32 : (double)cell.u32;
    case 8:
        if (type == CELL_FLOAT) return cell.f64;
        return is_signed ? (double)cell.i64 : (double)cell.u64;
    default:
        return (double)cell.wide;
    }
}

// The usual sizes each get a loop of their own, which reads a cell without a call.
void read_cells(const char *data, ptrdiff_t stride, int count, CellType type, int size,
                bool swapped, double *numbers) {
    UNROLLED
    for (int usual = 8; usual > 0; usual /= 2) {
        if (size != usual) continue;
        for (int i = 0; i < count; i++)
            numbers[i] = cell_value(data + (i * stride), type, usual, swapped);
        return;
    }
    for (int i = 0; i < count; i++)
        numbers[i] = cell_value(data + (i * stride), type, sizeof(long double), swapped);
}

// Rows that are one stride apart.
typedef struct {
    const char *data;
    ptrdiff_t stride;
    int64_t count;
} Run;

INLINE void convert(const Source *source, Run run, CellType type, int size, bool swapped,
                    double *rows) {
    ptrdiff_t width = value_width(source->kind);
    for (int i = 0; i < width; i++) {
        const char *cell = run.data + source->column[i];
        for (int64_t row = 0; row < run.count; row++)
            rows[(row * width) + i] = cell_value(cell + (row * run.stride), type, size, swapped);
    }
}

INLINE void copy_rows(Run run, ptrdiff_t width, double *rows) {
    for (int64_t row = 0; row < run.count; row++)
        memcpy(rows + (row * width), run.data + (row * run.stride), (size_t)width * sizeof(double));
}

// The common types each get a loop of their own.
static void read_run(const Source *source, Run run, bool whole_rows, double *rows) {
    CellType type = source->type;
    int size = source->swapped ? 0 : source->cell_size;
    ptrdiff_t row_bytes = value_width(source->kind) * (ptrdiff_t)sizeof(double);
    if (whole_rows && run.stride == row_bytes) {
        memcpy(rows, run.data, (size_t)(run.count * row_bytes));
    } else if (whole_rows && value_width(source->kind) == 2) {
        copy_rows(run, 2, rows);
    } else if (whole_rows && value_width(source->kind) == 4) {
        copy_rows(run, 4, rows);
    } else if (type == CELL_FLOAT && size == 8) {
        convert(source, run, CELL_FLOAT, 8, false, rows);
    } else if (type == CELL_FLOAT && size == 4) {
        convert(source, run, CELL_FLOAT, 4, false, rows);
    } else if (type == CELL_SIGNED && size == 8) {
        convert(source, run, CELL_SIGNED, 8, false, rows);
    } else if (type == CELL_SIGNED && size == 4) {
        convert(source, run, CELL_SIGNED, 4, false, rows);
    } else if (type == CELL_BOOL && size == 1) {
        convert(source, run, CELL_BOOL, 1, false, rows);
    } else {
        convert(source, run, type, source->cell_size, source->swapped, rows);
    }
}

void source_read(const Source *source, const Extent *extent, int64_t first, int64_t count,
                 double *rows) {
    bool whole_rows = is_native_double(source) && has_packed_columns(source);
    int last = extent->ndim - 1;
    if (count == 0) return;
    if (last < 0) {
        read_run(source, (Run){source->data, 0, count}, whole_rows, rows);
        return;
    }
    int64_t index[MAX_DIMS];
    for (int axis = last; axis >= 0; axis--) {
        index[axis] = first % extent->size[axis];
        first /= extent->size[axis];
    }
    while (count > 0) {
        Run run = {source->data, source->stride[last], extent->size[last] - index[last]};
        for (int axis = 0; axis <= last; axis++) run.data += index[axis] * source->stride[axis];
        if (run.count > count) run.count = count;
        read_run(source, run, whole_rows, rows);
        rows += run.count * value_width(source->kind);
        count -= run.count;
        index[last] = 0;
        for (int axis = last - 1; axis >= 0 && ++index[axis] == extent->size[axis]; axis--)
            index[axis] = 0;
    }
}

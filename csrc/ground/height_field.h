// An index for the commonest ground: joined lines that never turn back in x, so that each x has
// one line under it. Walls are allowed.
#pragma once

#include "geometry/shapes/piece.h"

// All zeros is no index.
typedef struct {
    Vec *vertices; // line i runs from vertex i to the next
    Vec *normals;  // of each line, on its left side
    int32_t count; // of lines
    double way;    // +1 if they run toward +x, or -1
    // Columns of equal width, from the first vertex on. `scale` is columns to a unit of `way * x`.
    double start, scale, last_column;
    int32_t *first_lines; // for each column and one more: the first line that ends in it or later
} HeightField;

// The line with a given index.
typedef Segment (*LineSource)(const void *lines, int32_t index);

// Leaves the field all zeros if the lines are not a height field. False without memory.
bool height_field_init(HeightField *field, const void *lines, int32_t count, LineSource line_at);
void height_field_free(HeightField *field);

// The column of `run`, which is `way * x`. It is monotonic, which is all that a search needs.
INLINE int32_t column_at(const HeightField *field, double run) {
    return (int32_t)clamp((run - field->start) * field->scale, 0, field->last_column);
}

INLINE double vertex_run(const HeightField *field, int32_t vertex) {
    return field->way * field->vertices[vertex].x;
}

// The line_under() a run whose column is known.
INLINE int32_t line_in_column(const HeightField *field, int32_t column, double run) {
    int32_t low = field->first_lines[column], high = field->first_lines[column + 1];
    while (RARELY(high - low > 1)) {
        int32_t middle = low + ((high - low) / 2);
        if (vertex_run(field, middle + 1) < run) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low + ((high - low) & (vertex_run(field, low + 1) < run));
}

// The first line that does not end before a run, or else the last line.
INLINE int32_t line_under(const HeightField *field, double run) {
    return line_in_column(field, column_at(field, run), run);
}

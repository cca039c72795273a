#include "ground/height_field.h"

#include "base/memory.h"

static bool runs_one_way(const void *lines, int32_t count, LineSource line_at, double way) {
    Vec end = line_at(lines, 0).a;
    for (int32_t i = 0; i < count; i++) {
        Segment line = line_at(lines, i);
        // A vertex is kept once, so its two copies must agree even in the sign of a zero.
        bool joined = vec_equal(line.a, end) && !signbit(line.a.x) == !signbit(end.x) &&
                      !signbit(line.a.y) == !signbit(end.y);
        if (!joined || way * line.b.x < way * line.a.x) return false;
        end = line.b;
    }
    return true;
}

static void fill_columns(HeightField *field, int32_t columns) {
    int32_t column = 0;
    for (int32_t i = 0; i < field->count - 1; i++)
        for (int32_t end = column_at(field, vertex_run(field, i + 1)); column <= end;)
            field->first_lines[column++] = i;
    while (column <= columns) field->first_lines[column++] = field->count - 1;
}

bool height_field_init(HeightField *field, const void *lines, int32_t count, LineSource line_at) {
    *field = (HeightField){0};
    if (count == 0 || count > INT32_MAX / 4) return true;
    Vec first = line_at(lines, 0).a, last = line_at(lines, count - 1).b;
    double way = sign_of(last.x - first.x);
    if (way == 0 || !runs_one_way(lines, count, line_at, way)) return true;

    // With two columns for each line, few have more than one vertex.
    int32_t columns = 2 * count;
    *field = (HeightField){.vertices = memory_new((2 * (size_t)count) + 1, sizeof(Vec)),
                           .count = count,
                           .way = way,
                           .start = way * first.x,
                           .scale = lesser(columns / fabs(last.x - first.x), DBL_MAX),
                           .last_column = columns - 1};
    if (field->vertices) field->first_lines = memory_new((size_t)columns + 1, sizeof(int32_t));
    if (!field->first_lines) {
        height_field_free(field);
        return false;
    }
    field->normals = field->vertices + count + 1;
    for (int32_t i = 0; i < count; i++) {
        Segment line = line_at(lines, i);
        Piece piece = piece_of_segment(line);
        field->vertices[i] = line.a;
        field->normals[i] =
            vec_equal(line.a, line.b) ? (Vec){0, 0} : face_normal(&piece, FACE_LEFT);
    }
    field->vertices[count] = last;
    fill_columns(field, columns);
    return true;
}

void height_field_free(HeightField *field) {
    memory_free(field->vertices);
    memory_free(field->first_lines);
    *field = (HeightField){0};
}

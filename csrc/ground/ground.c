// Parsing lines, and working out which side of each is air.
#include "ground/ground.h"

static Vec direction_of(const GroundLine *line) {
    return exact_vec_rounded(exact_vec_along(piece_segment(&line->piece)));
}

// The air side of a vertical piece. It is ambiguous between a piece that runs right and one that
// runs left. Then it follows the polyline's general direction, or failing that the air side of the
// floor, so that a closed room does not leak.
static int air_side_of_wall(int before, int after, int overall, double rise, int up) {
    if (before == 0 || after == 0 || before == after) return before ? before : after;
    if (overall) return overall;
    return rise * up > 0 ? before : after;
}

// `before` and `after` are the neighbours of the vertical pieces between them, or -1 and `count`.
static void mark_wall(Ground *ground, int32_t before, int32_t after, int up) {
    GroundLine *lines = ground->lines;
    int flipped = up < 0;
    int side_before = before >= 0 ? lines[before].air[flipped] : 0;
    int side_after = after < ground->count ? lines[after].air[flipped] : 0;
    double run =
        piece_segment(&lines[ground->count - 1].piece).b.x - piece_segment(&lines[0].piece).a.x;
    double rise =
        piece_segment(&lines[after - 1].piece).b.y - piece_segment(&lines[before + 1].piece).a.y;
    int air = air_side_of_wall(side_before, side_after, up * sign_of(run), rise, up);
    int first_rise = 0, last_rise = 0;
    for (int32_t i = before + 1; i < after; i++) {
        int direction = sign_of(direction_of(&lines[i]).y);
        lines[i].air[flipped] = (signed char)air;
        if (direction) last_rise = direction;
        if (!first_rise) first_rise = direction;
    }
    // A piece that rises has its left side toward -x.
    if (before >= 0 && sign_of(direction_of(&lines[before]).x) == -air * first_rise)
        lines[before].hidden_by[flipped][1] = (signed char)first_rise;
    if (after < ground->count && sign_of(direction_of(&lines[after]).x) == air * last_rise)
        lines[after].hidden_by[flipped][0] = (signed char)-last_rise;
}

static void mark_walls(Ground *ground) {
    int32_t before = -1;
    for (int32_t i = 0; i <= ground->count; i++) {
        if (i < ground->count && direction_of(&ground->lines[i]).x == 0) continue;
        if (i > before + 1) {
            mark_wall(ground, before, i, 1);
            mark_wall(ground, before, i, -1);
        }
        before = i;
    }
}

static bool line_bounds(const void *lines, int32_t item, Box *bounds) {
    *bounds = ((const GroundLine *)lines)[item].piece.bounds;
    return true;
}

static Segment line_segment(const void *lines, int32_t index) {
    return piece_segment(&((const GroundLine *)lines)[index].piece);
}

bool ground_init(Ground *ground, const double *coordinates, int32_t count, bool polyline,
                 bool indexed, const Interrupt *interrupt) {
    ASSERT(count >= 0);
    *ground = (Ground){.lines = memory_new((size_t)count, sizeof(GroundLine)), .count = count};
    if (!ground->lines) return false;
    for (int32_t i = 0; i < count; i++, coordinates += polyline ? 2 : 4) {
        Segment s = {{coordinates[0], coordinates[1]}, {coordinates[2], coordinates[3]}};
        int above = sign_of(s.b.x - s.a.x);
        ground->lines[i] = (GroundLine){.piece = piece_of_segment(s),
                                        .air = {(signed char)above, (signed char)-above}};
    }
    if (polyline) mark_walls(ground);
    if (indexed && !(tree_build(&ground->tree, count, line_bounds, ground->lines, interrupt) &&
                     height_field_init(&ground->field, ground->lines, count, line_segment))) {
        ground_free(ground);
        return false;
    }
    return true;
}

void ground_free(Ground *ground) {
    memory_free(ground->lines);
    tree_free(&ground->tree);
    height_field_free(&ground->field);
    *ground = (Ground){0};
}

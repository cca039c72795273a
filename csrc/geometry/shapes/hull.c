#include "geometry/shapes/hull.h"

#include "geometry/exact/exact.h"

// An outline is convex if it only ever turns one way, and goes round once. No two neighbours among
// the points are equal.
static bool is_convex(const Vec *points, int count) {
    bool turns[3] = {false, false, false}, folds = false;
    int reversals = 0;
    for (int i = 0; i < count; i++) {
        Vec a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
        int side = side_of((Segment){a, b}, c);
        bool reverses = point_order(a, b) != point_order(b, c);
        turns[side + 1] = true;
        reversals += reverses;
        folds |= reverses && side == 0;
    }
    return reversals <= 2 && !(turns[0] && turns[2]) && !(folds && (turns[0] || turns[2]));
}

static double least_width(const Convex *core) {
    double least = core->count < 3 ? 0 : INFINITY;
    for (int i = 0; least > 0 && i < core->count; i++) {
        Vec along = vec_unit(vec_sub(core->points[next_vertex(core, i)], core->points[i]));
        double width = 0;
        for (int j = 0; j < core->count; j++)
            width = greater(vec_cross(along, vec_sub(core->points[j], core->points[i])), width);
        least = lesser(width, least);
    }
    return least;
}

bool hull_init(Hull *hull, const Vec *points, int count) {
    ASSERT(count > 0 && count <= MOST_CORE_POINTS);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!vec_equal(points[i], points[(i + 1) % count])) hull->points[kept++] = points[i];
    if (kept == 0) hull->points[kept++] = points[0];
    if (!is_convex(hull->points, kept)) return false;
    Convex core = convex_hull(hull->points, kept, 0);
    hull->count = core.count;
    hull->bounds = core_bounds(&core);
    hull->thickness = least_width(&core);
    return true;
}

#include "geometry/shapes/convex.h"

#include "geometry/exact/exact.h"

static void swap_points(Vec *a, Vec *b) {
    Vec kept = *a;
    *a = *b;
    *b = kept;
}

// Whether `point` is a better next vertex after `from` than `best` is: to its right, or beyond it.
static bool wraps_wider(Vec from, Vec best, Vec point) {
    if (vec_equal(best, from)) return true;
    int side = side_of((Segment){from, best}, point);
    if (side) return side < 0;
    return cross_sign(dot_as_cross((ExactVec){best, from}, (ExactVec){point, best})) > 0;
}

// Gift wrapping, which needs no memory.
Convex convex_hull(Vec *points, int count, double radius) {
    ASSERT(count > 0);
    for (int i = 1; i < count; i++)
        if (points[i].y < points[0].y || (points[i].y == points[0].y && points[i].x < points[0].x))
            swap_points(&points[0], &points[i]);
    int found = 1;
    for (; found < count; found++) {
        int best = 0;
        for (int i = found; i < count; i++)
            if (wraps_wider(points[found - 1], points[best], points[i])) best = i;
        if (vec_equal(points[best], points[0])) break;
        swap_points(&points[found], &points[best]);
    }
    return (Convex){points, found, radius};
}

// Checking each turn is enough: rounding is monotonic, so a moved outline still winds only once.
static bool stayed_convex(const Convex *shape) {
    const Vec *points = shape->points;
    if (shape->count < 3) return shape->count == 1 || !vec_equal(points[0], points[1]);
    for (int i = 0; i < shape->count; i++) {
        int next = next_vertex(shape, i);
        if (side_of((Segment){points[i], points[next]}, points[next_vertex(shape, next)]) <= 0)
            return false;
    }
    return true;
}

Convex convex_at(const Convex *shape, Vec origin, Vec position, Vec *storage) {
    ASSERT(shape->count > 0 && shape->count <= MOST_CORE_POINTS);
    for (int i = 0; i < shape->count; i++) {
        Vec point = shape->points[i], moved = vec_add(position, vec_sub(point, origin));
        storage[i] = (Vec){position.x == origin.x ? point.x : moved.x,
                           position.y == origin.y ? point.y : moved.y};
    }
    Convex moved = {storage, shape->count, shape->radius};
    return stayed_convex(&moved) ? moved : convex_hull(storage, shape->count, shape->radius);
}

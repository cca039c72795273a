// The parts of body.h that sharp boxes never need.
#include "geometry/body.h"

#include "geometry/distance/separation.h"

Box convex_body_bounds(const Body *body) {
    return grown_bounds(bounds_of_core(body->box, body->hull), body->radius);
}

double convex_body_extent(const Body *body, Vec direction) {
    const Hull *hull = body->hull;
    Vec corner = facing_corner(body->box, vec_negate(direction));
    double most = hull ? -INFINITY : vec_dot(corner, direction);
    for (int i = 0; hull && i < hull->count; i++)
        most = greater(vec_dot(vec_add(corner, hull->points[i]), direction), most);
    return most + body->radius;
}

bool convex_bodies_overlap(const Body *a, const Body *b) {
    Vec first_storage[MOST_CORE_POINTS], second_storage[MOST_CORE_POINTS];
    Convex first = body_convex(a, first_storage), second = body_convex(b, second_storage);
    return convex_overlaps(&first, &second);
}

Body body_on_grown_face(const Body *body, Box core, Face face, double radius) {
    Axis axis = face_axis(face);
    double limit = grown_face(core, face, (Radius){body->radius, radius});
    if (!body->hull) return body_against(*body, axis, limit, face_side(face));
    double lead = box_face(body->hull->bounds, face_opposite(face));
    if (vec_get(body->box.min, axis) + lead == limit) return *body;
    double place = solve_sum(limit, lead, face_side(face)) + 0.0;
    return body_with_box(body, box_of_point(vec_with(body->box.min, axis, place)));
}

// Adapts a body to the Movable of convex_place.h. A box that is not `sized` is positioned by the
// corner that faces the contact.
typedef struct {
    Movable movable;
    Vec facing; // picks that corner, as the normal of a face does
    Vec corners[4], storage[MOST_CORE_POINTS];
} MovableBody;

static void movable_body_init(MovableBody *adapter, const Body *body, Vec normal) {
    adapter->facing = body->sized ? (Vec){1, 1} : normal;
    Movable *movable = &adapter->movable;
    movable->storage = adapter->storage;
    movable->origin = (Vec){0, 0};
    if (body->hull) {
        movable->shape = (Convex){body->hull->points, body->hull->count, body->radius};
    } else if (body->sized) {
        movable->shape = convex_of_box((Box){{0, 0}, body->size}, body->radius, adapter->corners);
    } else {
        movable->shape = convex_of_box(body->box, body->radius, adapter->corners);
        movable->origin = facing_corner(body->box, normal);
    }
}

static Body movable_body_at(const MovableBody *adapter, const Body *body, Vec position) {
    if (body->hull || body->sized) return body_moved_to(body, position);
    Convex placed = movable_at(&adapter->movable, position);
    return body_with_box(body, core_bounds(&placed));
}

Body body_on_convex(const Body *body, const Convex *other, Vec normal, Vec delta) {
    if (is_on_axis(normal))
        return body_on_grown_face(body, core_bounds(other), face_toward(normal), other->radius);
    MovableBody adapter;
    movable_body_init(&adapter, body, normal);
    Vec position = facing_corner(body->box, adapter.facing);
    return movable_body_at(&adapter, body,
                           convex_snap(&adapter.movable, position, normal, delta, other));
}

Body body_at_convex_contact(const Body *body, Box moved, const ExactVec *motion,
                            const HitInterval *interval) {
    const Piece *piece = interval->enter.piece;
    Vec normal = interval->normal, storage[4];
    if (is_on_axis(normal)) {
        Body there = body_with_box(body, moved);
        return body_on_grown_face(&there, piece->bounds, face_toward(normal), interval->radius);
    }
    Cast cast = {.box = body->box, .motion = *motion, .radius = body->radius, .hull = body->hull};
    ImpactTime time = time_of_entry(&cast, interval);
    Convex other = convex_of_piece(piece, interval->radius, storage);
    MovableBody adapter;
    movable_body_init(&adapter, body, normal);
    return movable_body_at(&adapter, body,
                           convex_land(&adapter.movable, facing_corner(body->box, adapter.facing),
                                       facing_corner(moved, adapter.facing), motion, &time, normal,
                                       &other, (Vec){0, 0}));
}

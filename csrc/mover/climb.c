#include "mover/climb.h"

#include "contact/surface.h"
#include "mover/ground_info.h"

// What blocked a leg that went along `motion`.
static Contact obstacle_of(const UpBasis *basis, const Route *route, const Leg *leg, Vec motion) {
    Obstacles obstacles;
    return find_obstacles(route->query, &route->body, motion, basis->up, 0, &obstacles)
               ? obstacles.first
               : leg->contact;
}

// For a body at the top end of a facet: finds what goes on up from there. False if that is a floor.
static bool find_next_riser(const UpBasis *basis, Route *route, Walker *walker, Contact *riser) {
    GroundInfo ground;
    find_ground_info(route->query, basis, &route->body, &ground);
    const Contact *track = track_toward(&ground, walker->side);
    if (contact_exists(track) && !is_floor(basis, contact_normal(track)) &&
        descent_toward(basis, track, walker->side) < 0) {
        *riser = *track;
        return true;
    }
    // Only a cast can tell a wall that goes on up from a ceiling that leaves just enough headroom.
    Leg leg;
    pass_corner(basis, route, walker, track, &leg);
    if (leg.outcome != LEG_BLOCKED) return false;
    *riser = obstacle_of(basis, route, &leg, level_toward(basis, walker->side));
    return !is_floor(basis, contact_normal(riser));
}

Climb climb_up(const UpBasis *basis, Route *route, Walker *walker, const Contact *start,
               double highest) {
    ASSERT(walker->side == 1 || walker->side == -1);
    ASSERT(contact_exists(start));
    for (Contact riser = *start; may_go_on(route);) {
        Vec normal = contact_normal(&riser);
        if (rise_of(basis, normal) < 0 || descent_toward(basis, &riser, walker->side) >= 0) break;
        // With no distance left to go over the top, the body would have no support there.
        if (walker->remaining <= riser.slop) return CLIMB_PARTWAY;
        Stride stride = plan_stride(basis, &route->body, walker, &riser, INFINITY);
        Contact top = contact_on(&stride.target, riser.facet);
        if (height_of(basis, &top) > highest + riser.slop) break;

        Leg leg;
        take_stride(basis, route, walker, &stride, 0, &leg);
        if (leg.outcome == LEG_BLOCKED) {
            riser = obstacle_of(basis, route, &leg, contact_tangent(&riser, walker->side));
        } else if (leg.outcome == LEG_PAUSED) {
            riser = contact_on(&route->body, facet_again(&route->body, &riser.facet));
        } else if (stride.last) {
            return CLIMB_PARTWAY;
        } else if (!find_next_riser(basis, route, walker, &riser)) {
            return CLIMB_DONE;
        }
    }
    return CLIMB_FAILED;
}

// The floor that a descent has come to, or NULL. `blocked` is whether its last leg was.
static const Contact *find_bottom(const UpBasis *basis, const Route *route,
                                  const GroundInfo *ground, int side, bool blocked) {
    const Contact *track = track_toward(ground, side), *slope = steep_slope(basis, ground);
    if (blocked && contact_exists(&ground->floor)) return &ground->floor;
    if (track_is_floor(basis, track)) return track;
    Contact stop;
    return blocked && slope && is_wedged(route->query, basis, &route->body, slope, &stop) ? slope
                                                                                          : NULL;
}

// Over a gap of exactly its width, a body has the far lip as a track, but no support.
static bool hangs_over_gap(const UpBasis *basis, const GroundInfo *ground, int side) {
    return !contact_exists(&ground->floor) && !steep_slope(basis, ground) &&
           track_is_floor(basis, track_toward(ground, side));
}

// Drops a body straight down from a ledge. False if it meets nothing within `depth`.
static bool drop_from_ledge(const UpBasis *basis, Route *route, Walker *walker, SlidePlane ledge,
                            double depth, Leg *leg) {
    Vec down = basis_vec(basis, 0, -depth);
    cast_leg_by(route->query, &route->body, down, ledge, leg);
    // In a gap of exactly its width, the body only grazes the far lip. It is above that lip as soon
    // as it walks on.
    if (leg->outcome == LEG_DONE && walker->remaining > 0) {
        pass_corner(basis, route, walker, &NO_CONTACT, leg);
        cast_leg_by(route->query, &route->body, down, ledge, leg);
    }
    if (leg->outcome == LEG_DONE) return false;
    advance(route, &leg->end);
    return true;
}

Climb climb_down(const UpBasis *basis, Route *route, Walker *walker, double lowest,
                 double *height) {
    int side = walker->side;
    const Body start = route->body;
    for (Leg leg = {.outcome = LEG_DONE}; may_go_on(route);) {
        GroundInfo ground;
        find_ground_info(route->query, basis, &route->body, &ground);
        bool moved = has_moved(&start, &route->body);
        // A walk that has ended there drops in, as it would into a wider gap.
        if (!moved && hangs_over_gap(basis, &ground, side)) ground.tracks[side > 0] = NO_CONTACT;
        const Contact *bottom =
            find_bottom(basis, route, &ground, side, leg.outcome == LEG_BLOCKED);
        double feet = height_of_feet(basis, &route->body);
        if (bottom) {
            *height = is_floor(basis, contact_normal(bottom)) ? height_of(basis, bottom) : feet;
            return moved && *height >= lowest - bottom->slop ? CLIMB_DONE : CLIMB_FAILED;
        }
        // The feet of a round body can be below the point that it stands on.
        SlidePlane ledge = slide_plane_facing(level_toward(basis, side), &route->body);
        double depth = feet - lowest + body_radius(&route->body) + ledge.skin;
        if (depth <= ledge.skin / 2) break;

        const Contact *track = track_toward(&ground, side);
        if (!contact_exists(track)) {
            if (!drop_from_ledge(basis, route, walker, ledge, depth, &leg)) break;
            continue;
        }
        double descent = descent_toward(basis, track, side);
        if (descent <= 0) break;
        if (walker->remaining <= 0) return CLIMB_PARTWAY;
        Stride stride = plan_stride(basis, &route->body, walker, track, depth / descent);
        take_stride(basis, route, walker, &stride, 0, &leg);
    }
    return CLIMB_FAILED;
}

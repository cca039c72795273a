// What a rider stands on or clings to, and where that takes it.
#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/carry.h"
#include "mover/ground_info.h"
#include "mover/motion_group.h"
#include "mover/push_out.h"

bool find_hold(const Query *query, int64_t id, const Body *body, Contact *hold) {
    *hold = NO_CONTACT;
    ContactSearch search;
    search_contacts(&search, query, body, (Vec){0, 0}, body_tolerance(body));
    for (const Contact *contact; (contact = next_contact(&search));)
        if (contact_id(contact) == id && (!contact_exists(hold) || counts_before(contact, hold)))
            *hold = *contact;
    return contact_exists(hold);
}

// A body that is being crushed must not pop out through the far side of its press.
static bool goes_against_motion(const Query *query, const MotionTable *motions, const Body *body,
                                Vec way) {
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const RigidMotion *motion = motions->motion_of(motions, shape);
        if (motion && body_overlaps(body, shape) &&
            vec_dot(way, motion_shift(motion, body_middle(body))) < 0)
            return true;
    }
    return false;
}

static void set_support(Rider *rider, const Body *body, const Contact *support) {
    rider->body = *body;
    rider->supports[rider->support_count++] = support->facet;
    rider->anchor = vec_add(support->point, vec_scale(contact_normal(support), body_radius(body)));
}

void find_rider_support(Query *query, const MotionTable *motions, Vec up, int64_t cling,
                        Rider *rider) {
    Body body = rider->body, freed = body;
    if (overlaps_any(query, &body, 0) && push_out(query, up, &freed) &&
        (body_distance(&body, &freed) <= body_tolerance(&body) ||
         (!goes_against_motion(query, motions, &body, body_offset(&body, &freed)) &&
          !is_in_by_rounding(query, &body))))
        body = freed;
    *rider = (Rider){.body = body};
    Contact other;
    if (cling >= 0 && find_hold(query, cling, &body, &other)) {
        set_support(rider, &body, &other);
        return;
    }
    if (vec_is_zero(up)) return;

    const UpBasis basis = {up, ANY_SLOPE};
    GroundInfo ground;
    find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor) && close_gap(query, &basis, &ground, &body))
        find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor)) return;
    const RigidMotion *motion = motions->motion_of(motions, ground.floor.facet.shape);
    set_support(rider, motion ? &body : &rider->body, &ground.floor);
    if (motion && run_of(&basis, contact_normal(&ground.floor)) != 0 &&
        is_wedged(query, &basis, &body, &ground.floor, &other)) {
        const RigidMotion *side = motions->motion_of(motions, other.facet.shape);
        if (side && vec_equal(side->delta, motion->delta))
            rider->supports[rider->support_count++] = other.facet;
    }
}

// Without this, rounding would part a rider from its support, an ulp in each frame.
static Body snap_to_support(const Rider *rider, Body body) {
    Facet floor = facet_again(&body, &rider->supports[0]);
    Body wedged = body;
    if (rider->support_count == 2 && snap_into_wedge(&wedged, &floor, &rider->supports[1]) &&
        body_distance(&body, &wedged) <= wedge_limit(repair_limit(facet_scale(&body, &floor))))
        return wedged;
    return snap_to_facet(&body, &floor);
}

// Sets a body down on a support that has turned under it.
static Body land_after_turn(const Query *query, const RigidMotion *motion, Vec normal, Body body) {
    double most = turn_depth(motion, &body) + body_tolerance(&body);
    Body lifted = body_shift(body, vec_scale(normal, most));
    Leg leg;
    cast_leg_by(query, &lifted, vec_scale(normal, -2 * most), NO_SLIDE_PLANE, &leg);
    return leg.outcome == LEG_BLOCKED ? leg.end : body;
}

Body carried_by_support(const Query *group, const RigidMotion *motion, const Rider *rider) {
    Body body = body_shift(rider->body, motion_shift(motion, rider->anchor));
    if (!motion->turns) return snap_to_support(rider, body);
    return land_after_turn(group, motion, motion_turn(motion, rider->supports[0].normal), body);
}

// Flight: stopping at, sliding along or bouncing off whatever the body meets.
#include "mover/state.h"

enum { MOST_BOUNCES = 256 };

INLINE bool is_steep_slope(const MoveRules *rules, Vec normal) {
    return normal.y * rules->up > 0 && surface_kind(rules, normal) == SURFACE_WALL;
}

// Pushing at a steep slope lifts nothing: the level part gives way, and only a fall slides.
static Vec slide_on_steep(int up, Vec motion, Vec normal) {
    if (motion.y * up > 0) return (Vec){-motion.y * normal.y / normal.x, motion.y};
    return project_on(motion.x * normal.x < 0 ? (Vec){0, motion.y} : motion, normal);
}

// A restitution over 1 compounds, so the speed is held to what a caller may pass in.
static Vec reflect(Vec motion, Vec normal, double restitution) {
    double into = vec_dot(motion, normal);
    if (into >= 0) return motion;
    Vec back = vec_sub(project_on(motion, normal), vec_scale(normal, restitution * into));
    double speed = vec_magnitude(back);
    if (speed <= MAX_COORDINATE) return back;
    return (Vec){back.x / speed * MAX_COORDINATE, back.y / speed * MAX_COORDINATE};
}

// What a surface leaves of a motion.
static Vec deflect(const MoveRules *rules, Vec motion, Vec normal) {
    if (rules->response == RESPONSE_BOUNCE) return reflect(motion, normal, rules->restitution);
    if (surface_kind(rules, normal) == SURFACE_FLOOR)
        return (Vec){motion.x, motion.y * rules->up < 0 ? 0 : motion.y};
    if (vec_dot(motion, normal) >= 0) return motion;
    return is_steep_slope(rules, normal) ? slide_on_steep(rules->up, motion, normal)
                                         : project_on(motion, normal);
}

// Where a steep slope and a floor meet, the footing decides which a falling body is on, not
// rounding: a flat may be only the corner under the slope, and the slope only a hair over a floor.
static Surface true_surface(const Mover *mover, Surface surface, Vec motion) {
    const MoveRules *rules = mover->rules;
    if (mover->query.world->outline_count == 0) return surface;
    bool steep = rules->response == RESPONSE_SLIDE && motion.y * rules->up < 0 &&
                 is_steep_slope(rules, surface.normal);
    if (!steep && surface.normal.y * rules->up != 1) return surface;
    Footing footing;
    mover_footing(mover, 0, &footing);
    if (footing.floor.shape) return steep ? footing.floor : surface;
    return footing.steep.shape && !steep ? footing.steep : surface;
}

// A slide ends in a corner: where it would go back into the surface that it has just touched, or
// against the way that the flight began.
static bool is_cornered(const MoveRules *rules, Vec slide, Vec normal, Vec touched, Vec intent) {
    if (vec_is_zero(slide)) return false;
    Vec way = vec_unit(slide);
    if (vec_dot(touched, normal) < 0.5 && vec_dot(way, touched) < 0) return true;
    return !is_steep_slope(rules, normal) && vec_dot(way, intent) < 0;
}

bool fly(Mover *mover, Vec *rest, Guide guide) {
    const MoveRules *rules = mover->rules;
    Vec *next = &mover->move->next_delta, intent = *rest;
    Vec touched = {0, 0}; // the normal last met, until the body moves on
    for (int bounces = 0; !vec_is_zero(*rest) && bounces < MOST_BOUNCES && may_go_on(mover);) {
        Body start = mover->body;
        Leg leg;
        trace_by(&mover->query, &start, *rest, guide, &leg);
        advance(mover, &leg.end);
        if (leg.outcome == LEG_DONE) break;
        *rest = rest_of_leg(&start, *rest, &leg);
        if (has_moved(&start, &leg.end)) touched = (Vec){0, 0};
        if (needs_second_look(guide, &leg) && !vec_is_zero(*rest)) continue;

        Surface surface = true_surface(mover, leg.surface, *next);
        record_contact(mover, &surface);
        *next = deflect(rules, *next, surface.normal);
        if (rules->response == RESPONSE_STOP) break;
        if (rules->response == RESPONSE_BOUNCE) {
            // Between two walls with no room, there is nothing to bounce across.
            bool pinched = vec_is_zero(vec_add(touched, surface.normal));
            *rest =
                pinched ? project_on(*rest, surface.normal) : deflect(rules, *rest, surface.normal);
            bounces++;
        } else {
            *rest = deflect(rules, *rest, surface.normal);
            if (surface_kind(rules, surface.normal) == SURFACE_FLOOR) return true;
            if (!vec_is_zero(guide.normal) &&
                is_cornered(rules, *rest, surface.normal, touched, intent)) {
                *next = (Vec){0, 0};
                break;
            }
        }
        touched = surface.normal;
        guide = guide_along(&surface, &mover->body);
    }
    return false;
}

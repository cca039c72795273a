#include "hero/drift.h"

#include "contact/leg.h"
#include "hero/moves.h"
#include "hero/surroundings.h"
#include "hero/trajectory.h"

static Vec velocity_at(const Scene *scene, const Shape *shape, Vec point) {
    const RigidMotion *motion =
        shape && scene->motions ? scene->motions->motion_of(scene->motions, shape) : NULL;
    return motion ? motion_shift(motion, point) : (Vec){0, 0};
}

// The point at which a turning shape's velocity is read: between its hands if it hangs, and
// otherwise between its feet.
static Vec anchor_of(const Scene *scene, const HeroState *state) {
    Body body = hero_body(scene->hero, state);
    Vec half = vec_scale(body_span(&body), 0.5), up = scene->rules.up;
    return vec_add(body_middle(&body),
                   state->mode == HANGING
                       ? (Vec){state->faces_left ? -half.x : half.x, up.y * half.y}
                       : (Vec){0, -up.y * half.y});
}

Vec velocity_of_moved(const Scene *scene, const HeroState *state, int64_t id) {
    return velocity_at(scene, shape_with_id(scene, id), anchor_of(scene, state));
}

bool drifts_with(const Scene *scene, const HeroState *state, const Shape *shape) {
    Body body = hero_body(scene->hero, state);
    Vec velocity = velocity_at(scene, shape, anchor_of(scene, state));
    return vec_norm_inf(vec_sub(velocity, state->drift)) <= body_tolerance(&body);
}

void set_vertical_drift(const Scene *scene, HeroState *state, double drift) {
    double lost = state->drift.y - drift;
    if (lost == 0) return;
    double speed = last_speed(scene->hero, &state->trajectory) + (lost * scene->rules.up.y);
    state->trajectory = continued_at(&state->trajectory, speed, scene->hero->gravity);
    state->velocity.y += lost;
    state->drift.y = drift;
}

bool lose_drift_to(const Scene *scene, HeroState *state, const List *contacts, Vec direction) {
    Axis axis = direction.x != 0 ? AXIS_X : AXIS_Y;
    const ListEntry *entries = contacts->items, *blocker = NULL;
    for (size_t i = 0; i < contacts->count; i++)
        if (vec_dot(entries[i].normal, direction) <
            (blocker ? vec_dot(blocker->normal, direction) : 0))
            blocker = &entries[i];
    const Shape *shape = blocker ? shape_with_id(scene, blocker->id) : NULL;
    if (shape && drifts_with(scene, state, shape)) return false;
    double drift = vec_get(state->drift, axis);
    double kept =
        clamp_toward_zero(vec_get(velocity_at(scene, shape, anchor_of(scene, state)), axis), drift);
    state->drift = vec_with(state->drift, axis, kept);
    return kept != drift;
}

// The velocity along y of what the hero would land on. Above nothing it is that of the level, or in
// a world where every shape moves, the hero's own drift.
static double velocity_below(const Scene *scene, const HeroState *state) {
    if (!scene->motions) return 0;
    Body body = body_shift(hero_body(scene->hero, state), state->drift); // The shapes have moved.
    Box region = column_between(scene, &body, -MAX_COORDINATE, 0);
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR, region, &query);
    const Shape *nearest = NULL;
    double highest = -INFINITY;
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        double top = top_above_feet(scene, &body, shape->piece.bounds);
        if (top < highest || (nearest && top == highest && shape->id > nearest->id) ||
            !shape_overlaps(shape, region))
            continue;
        nearest = shape;
        highest = top;
    }
    const World *world = scene->world;
    if (!nearest)
        return static_size(&world->level) + world->dynamic.still_count > 0 ? 0 : state->drift.y;
    return drifts_with(scene, state, nearest)
               ? state->drift.y
               : velocity_at(scene, nearest, anchor_of(scene, state)).y;
}

// Whether it is inside a one-way floor that drifts with it, as after a drop through a lift.
static bool is_passing_floor(const Scene *scene, const HeroState *state) {
    if (!scene->motions || state->drift.y == 0) return false;
    Body body = body_shift(hero_body(scene->hero, state), state->drift); // The shapes have moved.
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR | IS_TWO_WAY, body_bounds(&body), &query);
    Search search;
    search_region(&search, &query, body_bounds(&body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (drifts_with(scene, state, shape) && shape_overlaps_body(shape, &body)) return true;
    return false;
}

// The limits on a fall are relative to the drift. So in the air the hero takes that of the wall
// that it slides down, and it gives up any that the ground below does not share. Otherwise a lift
// that is faster than `max_fall` would send it up for ever. Its velocity does not change.
static void match_surroundings(const Scene *scene, HeroState *state) {
    // Without its drift, a floor that sinks would come out under its feet again.
    if (is_passing_floor(scene, state)) return;
    if (state->walls && scene->hero->wall_slide < INFINITY && !state->trajectory.rising) {
        set_vertical_drift(scene, state, velocity_of(scene, state, state->hold_id).y);
    } else if (state->drift.y != 0 && state->coyote_left == 0 && state->hold_coyote_left == 0) {
        set_vertical_drift(scene, state,
                           clamp_toward_zero(velocity_below(scene, state), state->drift.y));
    }
}

// Whether only shapes that drift with the hero lie between two places of its body.
static bool can_drift(const Scene *scene, const HeroState *state, Vec from, Vec to) {
    Body body = hero_body(scene->hero, state);
    Body start = body_moved_to(&body, from), end = body_moved_to(&body, to);
    if (!body_is_movable(&end)) return false;
    Cast cast = body_cast_to(&start, &end);
    Query query;
    open_query(scene, scene->filter.mask | scene->hero->spring_categories, 0, cast.reach, &query);
    Search search;
    search_cast(&search, &query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        bool matters =
            !(shape->traits & IS_SENSOR) || (shape->category & scene->hero->spring_categories);
        if (matters && !drifts_with(scene, state, shape) &&
            time_in_shape(shape, &cast, &end) < INFINITY)
            return false;
    }
    return true;
}

// The shapes have moved while a hero in the air stayed put, so those that drift with it may have
// pushed it or passed it. Where nothing else is in the way, it is put where it would be had it
// moved with them. Otherwise its own move makes the rest of the drift.
bool hero_catch_up(Scene *scene, HeroState *state, Vec position, Vec carried, CatchUp *result) {
    *result = (CatchUp){{0, 0}, false};
    bool has_moved = !vec_equal(position, state->position), was_on_floor = state->on_floor;
    if (USUALLY(!has_moved && !scene->motions && vec_is_zero(state->drift))) return true;
    Body body = hero_body(scene->hero, state);
    bool was_placed =
        vec_norm_inf(vec_sub(position, vec_add(state->position, carried))) > body_tolerance(&body);
    if (scene->hero->top_down) return !has_moved || hero_place(scene, state, position);

    if (hero_holds_on(state)) {
        state->drift = velocity_of(scene, state, state->hold_id);
    } else if (state->mode == AIRBORNE && !was_on_floor) {
        match_surroundings(scene, state);
    }
    Vec target = vec_add(state->position, state->drift);
    if (scene->motions && !was_on_floor && !was_placed && !vec_is_zero(state->drift) &&
        can_drift(scene, state, position, target)) {
        state->position = target;
        result->drifted = true;
    } else if (has_moved && !(was_placed ? hero_place : hero_displace)(scene, state, position)) {
        return false;
    }
    if (state->on_floor) {
        state->drift = velocity_of(scene, state, state->floor_id);
        return true;
    }
    if (!result->drifted && !was_on_floor)
        result->lag = (Vec){state->drift.x - clamp_toward_zero(carried.x, state->drift.x),
                            state->drift.y - clamp_toward_zero(carried.y, state->drift.y)};
    return true;
}

#include "hero/surroundings.h"

#include "contact/leg.h"
#include "mover/up_basis.h"

// The sine of 10 degrees. A wall that leans back further is a steep slope, and allows no wall slide
// or wall jump.
#define MOST_WALL_LEAN_SINE 0.17364817766693041

static void open_query(const Scene *scene, uint32_t mask, unsigned excluded, Box region,
                       Query *query) {
    Filter filter = scene->filter;
    filter.mask = mask;
    query_init(query, scene->world, filter, excluded, region, (Vec){0, 0});
}

// A box as wide as the body, between two heights above its feet.
static Box column_between(const Scene *scene, const Body *body, double low, double high) {
    Box bounds = body_bounds(body);
    double up = scene->rules.up.y, feet = up > 0 ? bounds.min.y : bounds.max.y;
    return box_of_segment(
        (Segment){{bounds.min.x, feet + (up * low)}, {bounds.max.x, feet + (up * high)}});
}

// The height above the feet of the highest top among the ladders in such a box, or minus infinity.
static double ladder_top(const Scene *scene, const Body *body, double low, double high) {
    Box region = column_between(scene, body, low, high);
    Query query;
    open_query(scene, scene->hero->ladders, IS_BLOCKER, region, &query);
    double feet = column_between(scene, body, 0, 0).min.y, top = -INFINITY;
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        Box bounds = shape->piece.bounds;
        if (shape_overlaps(shape, region))
            top = greater(top, scene->rules.up.y > 0 ? bounds.max.y - feet : feet - bounds.min.y);
    }
    return top;
}

double room_to_climb(const Scene *scene, const HeroState *state) {
    Body body = hero_body(scene->hero, state);
    double speed = scene->hero->climb_speed;
    double room = ladder_top(scene, &body, 0, body_span(&body).y + speed);
    return room > body_tolerance(&body) ? lesser(room, speed) : 0;
}

bool is_over_ladder(const Scene *scene, const HeroState *state) {
    Body body = hero_body(scene->hero, state);
    double tolerance = body_tolerance(&body);
    return ladder_top(scene, &body, -4 * tolerance, -2 * tolerance) > -INFINITY;
}

bool is_on_one_way_floor(const Scene *scene, const HeroState *state) {
    int32_t slot = state->on_floor ? world_find(scene->world, state->floor_id) : -1;
    return slot >= 0 && shape_is_one_way(world_shape(scene->world, slot));
}

static double spring_height_of(const Hero *hero, const Shape *shape) {
    double height = 0;
    for (int bit = 0; (shape->category & hero->springs) && bit < CATEGORY_BITS; bit++)
        if (shape->category >> bit & 1) height = greater(height, hero->spring_heights[bit]);
    return height;
}

// Sweeps the whole move, because a fast hero can pass right through a spring that does not block.
static double strongest_spring_passed(const Scene *scene, const Body *body, Vec from) {
    Body start = body_moved_to(body, from);
    Cast cast = body_cast_to(&start, body);
    Query query;
    open_query(scene, scene->hero->springs, 0, cast.reach, &query);
    double height = 0;
    Search search;
    search_cast(&search, &query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (((shape->traits & IS_SENSOR) || !(shape->category & scene->filter.mask)) &&
            time_in_shape(shape, &cast, body) < INFINITY)
            height = greater(height, spring_height_of(scene->hero, shape));
    return height;
}

// A quick test, which most frames fail: whether a wall or a spring may be touching the body.
static bool may_touch(const Scene *scene, const Body *body) {
    Box bounds = body_bounds(body), region = box_pad(bounds, 2 * body_tolerance(body));
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR, region, &query);
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        Box other = shape->piece.bounds;
        if ((shape->category & scene->hero->springs) ||
            (hero_grips_walls(scene->hero) && other.min.y < bounds.max.y &&
             bounds.min.y < other.max.y))
            return true;
    }
    return false;
}

// Finds the walls and solid springs that the body touches. A spring overhead is ignored, because it
// would throw the hero against itself in every frame.
static bool detect_contacts(const Scene *scene, const Body *body, HeroState *state,
                            double *spring) {
    const UpBasis basis = {scene->rules.up, scene->rules.limit};
    ListEntry first_few[8];
    List touches = LIST_ON(first_few);
    world_touching(scene->world, scene->filter, body, &touches);
    for (size_t i = 0; i < touches.count; i++) {
        const ListEntry *touch = (const ListEntry *)touches.items + i;
        if (touch->id >= scene->first_boundary) continue;
        SurfaceKind kind = surface_kind(&basis, touch->normal);
        if (kind == SURFACE_WALL && hero_grips_walls(scene->hero) &&
            rise_of(&basis, touch->normal) <= MOST_WALL_LEAN_SINE)
            state->walls |= touch->normal.x > 0 ? WALL_ON_LEFT : WALL_ON_RIGHT;
        if (kind == SURFACE_CEILING || !scene->hero->springs) continue;
        const Shape *shape = world_shape(scene->world, world_find(scene->world, touch->id));
        *spring = greater(*spring, spring_height_of(scene->hero, shape));
    }
    bool listed_all = !touches.failed;
    list_free(&touches);
    return listed_all;
}

bool detect_surroundings(const Scene *scene, HeroState *state, Vec from, double *spring) {
    const Hero *hero = scene->hero;
    *spring = 0;
    if (!hero->ladders && !hero->springs && !hero_grips_walls(hero)) return true;
    Body body = hero_body(hero, state);
    // A hero whose feet are level with a ladder's top still holds it.
    state->by_ladder = hero->ladders && ladder_top(scene, &body, -2 * body_tolerance(&body),
                                                   body_span(&body).y) > -INFINITY;
    if (hero->springs) *spring = strongest_spring_passed(scene, &body, from);
    state->walls = 0;
    return !may_touch(scene, &body) || detect_contacts(scene, &body, state, spring);
}

#include "hero/surroundings.h"

#include "contact/leg.h"
#include "hero/holds.h"
#include "hero/trajectory.h"
#include "mover/up_basis.h"

// The sine of 10 degrees. A wall that leans back further is a steep slope, and allows no wall slide
// or wall jump.
#define MOST_WALL_LEAN_SINE 0.17364817766693041

static uint32_t zones_around(const Scene *scene, const HeroState *state) {
    uint32_t wanted = scene->whole->zone_categories, found = 0;
    const Shape *floor = shape_with_id(scene, state->floor_id);
    if (floor && floor->id < scene->first_boundary) found = floor->category;
    Body body = hero_body(scene->hero, state);
    Query query;
    open_query(scene, wanted, 0, body_bounds(&body), &query);
    Search search;
    search_region(&search, &query, body_bounds(&body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if ((shape->category & wanted & ~found) && shape_overlaps_body(shape, &body))
            found |= shape->category;
    return found & wanted;
}

void change_zones(Scene *scene, HeroState *state) {
    state->zones = zones_around(scene, state);
    if (state->zones == scene->zones) return;
    double speed = last_speed(scene->hero, &state->trajectory);
    double gravity = gravity_on(scene->hero, &state->trajectory);
    scene_select(scene, state);
    adapt_trajectory(&state->trajectory, speed, gravity, scene->hero);
}

static void keep_stronger_spring(const HeroSettings *hero, const Shape *shape, Spring *spring) {
    for (int bit = 0; (shape->category & hero->spring_categories) && bit < CATEGORY_BITS; bit++) {
        double height = shape->category >> bit & 1 ? hero->springs.by_bit[bit] : 0;
        if (height > spring->height || (height == spring->height && shape->id < spring->id))
            *spring = (Spring){height, shape->id};
    }
}

// Sweeps the whole move, because a fast hero can pass right through a spring that does not block.
static void detect_springs_passed(const Scene *scene, const Body *body, Vec from, Spring *spring) {
    Body start = body_moved_to(body, from);
    Cast cast = body_cast_to(&start, body);
    Query query;
    open_query(scene, scene->hero->spring_categories, 0, cast.reach, &query);
    Search search;
    search_cast(&search, &query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (((shape->traits & IS_SENSOR) || !(shape->category & scene->filter.mask)) &&
            time_in_shape(shape, &cast, body) < INFINITY)
            keep_stronger_spring(scene->hero, shape, spring);
}

// What the bounds of the shapes around a hero allow. In most frames that is nothing.
typedef struct {
    bool ladder, spring, contact; // the last is with a wall or a spring
} Possible;

static Possible find_possible(const Scene *scene, const Body *body, Vec from) {
    const HeroSettings *hero = scene->hero;
    Box bounds = body_bounds(body), around = box_pad(bounds, 2 * body_tolerance(body));
    Body start = body_moved_to(body, from);
    Box region = box_union(around, body_bounds(&start));
    // A one-way floor that is up to the hero's height above a ladder extends that ladder.
    if (hero->ladders)
        region = box_union(region,
                           column_between(scene, body, 0, body_span(body).y + ladder_reach(hero)));
    Query query;
    open_query(scene, scene->filter.mask | hero->ladders | hero->spring_categories, 0, region,
               &query);
    Possible possible = {false, false, false};
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        Box other = shape->piece.bounds;
        bool is_spring = shape->category & hero->spring_categories;
        possible.spring |= is_spring;
        possible.ladder |= (shape->category & hero->ladders) || shape_is_one_way(shape);
        possible.contact |= !(shape->traits & IS_SENSOR) && boxes_meet(other, around) &&
                            (is_spring || (hero_grips_walls(hero) && other.min.y < bounds.max.y &&
                                           bounds.min.y < other.max.y));
    }
    return possible;
}

// Finds the walls and solid springs that the body touches. A spring overhead is ignored, because it
// would throw the hero against itself in every frame.
static bool detect_contacts(const Scene *scene, const Body *body, HeroState *state,
                            Spring *spring) {
    const UpBasis basis = {scene->rules.up, scene->rules.limit};
    ListEntry first_few[8];
    List touches = LIST_ON(first_few);
    world_touching(scene->world, scene->filter, body, &touches);
    for (size_t i = 0; i < touches.count; i++) {
        const ListEntry *touch = (const ListEntry *)touches.items + i;
        if (touch->id >= scene->first_boundary) continue;
        SurfaceKind kind = surface_kind(&basis, touch->normal);
        if (kind == SURFACE_WALL && hero_grips_walls(scene->hero) &&
            rise_of(&basis, touch->normal) <= MOST_WALL_LEAN_SINE) {
            if (!state->walls && !hero_holds_on(state)) state->hold_id = touch->id;
            state->walls |= touch->normal.x > 0 ? WALL_ON_LEFT : WALL_ON_RIGHT;
        }
        if (kind != SURFACE_CEILING && scene->hero->spring_categories)
            keep_stronger_spring(scene->hero, shape_with_id(scene, touch->id), spring);
    }
    bool listed_all = !touches.failed;
    list_free(&touches);
    return listed_all;
}

bool detect_surroundings(Scene *scene, HeroState *state, Vec from, Spring *spring) {
    detect_zones(scene, state);
    const HeroSettings *hero = scene->hero;
    *spring = (Spring){0, -1};
    state->walls = 0;
    state->by_ladder = false;
    if (!hero->ladders && !hero->spring_categories && !hero_grips_walls(hero)) return true;
    Body body = hero_body(hero, state);
    Possible possible = find_possible(scene, &body, from);
    if (possible.ladder && hero->ladders) detect_ladder(scene, &body, state);
    if (possible.spring) detect_springs_passed(scene, &body, from, spring);
    return !possible.contact || detect_contacts(scene, &body, state, spring);
}

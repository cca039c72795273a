// What a hero touches after a move: zones, walls, ladders and springs.
#pragma once

#include "hero/hero.h"

typedef struct {
    double height; // 0 for none
    int64_t id;
} Spring;

// Sets `zones`, and selects their settings in the scene.
void change_zones(Scene *scene, HeroState *state);
INLINE void detect_zones(Scene *scene, HeroState *state) {
    if (RARELY(scene->whole->zone_categories)) change_zones(scene, state);
}

// Does that too, and sets `walls`, `by_ladder` and `hold_id`. `spring` becomes the strongest that
// the hero touches, or has passed through since it was at `from`. False for want of memory.
bool detect_surroundings(Scene *scene, HeroState *state, Vec from, Spring *spring);

// Opens a query of the shapes in some categories, whatever the hero's mask is.
INLINE void open_query(const Scene *scene, uint32_t mask, unsigned excluded, Box region,
                       Query *query) {
    Filter filter = scene->filter;
    filter.mask = mask;
    query_init(query, scene->world, filter, excluded, region, (Vec){0, 0});
}

// NULL if the world has no shape with that id, which may be -1.
INLINE const Shape *shape_with_id(const Scene *scene, int64_t id) {
    int32_t slot = id < 0 ? -1 : world_find(scene->world, id);
    return slot < 0 ? NULL : world_shape(scene->world, slot);
}

// A box as wide as the body, between two heights above its feet.
INLINE Box column_between(const Scene *scene, const Body *body, double low, double high) {
    Box bounds = body_bounds(body);
    double up = scene->rules.up.y, feet = up > 0 ? bounds.min.y : bounds.max.y;
    return box_of_segment(
        (Segment){{bounds.min.x, feet + (up * low)}, {bounds.max.x, feet + (up * high)}});
}

// The height of a box's top above the body's feet.
INLINE double top_above_feet(const Scene *scene, const Body *body, Box box) {
    Box bounds = body_bounds(body);
    return scene->rules.up.y > 0 ? box.max.y - bounds.min.y : bounds.max.y - box.min.y;
}

#include "step/active.h"

#include "base/sort.h"
#include "step/limits.h"
#include "step/player_log.h"

// A round body's shape has an outline of one piece. The proxy needs its own, since it moves.
static bool copy_outline(Step *step, Shape *proxy) {
    size_t size = sizeof(Outline) + sizeof(Piece);
    Outline *outline = step_take(step, &step->storage, size);
    if (outline) proxy->outline = memcpy(outline, proxy->outline, size);
    return outline != NULL;
}

StepBody *activate_as(Step *step, int32_t item, const Shape *shape, const BodyRecord *record,
                      const MoveRules *rules) {
    IndexEntry *entry = index_entry(&step->index, item);
    StepBody *body = step_take(step, &step->storage, sizeof *body);
    if (!body) return NULL;
    const Request *request = entry->row >= 0 ? &step->requests[entry->row] : NULL;
    *body = (StepBody){
        .shape = *shape,
        .body = body_of_record(record),
        .item = item,
        .mask = entry->mask,
        .request = request,
        .rules = request ? request->rules : rules_of_idle_body(step, shape->id, rules),
        .move = {record->position, request ? request->delta : (Vec){0, 0}, .floor_id = -1},
        .time = request ? 0 : 1,
        .struck_by = -1,
        .pushes_left = MOST_PUSHES,
        .pushable = record->pushable};
    body->impacts_left = bounces(body) ? MOST_REBOUNDS : MOST_IMPACTS;
    if (shape->outline && !copy_outline(step, &body->shape)) return NULL;
    if (entry->in_crowd) { // It keeps what the crowd solver has given it so far.
        body->body = body_of_item(step, item);
        body->move = step->plain_moves[item];
        body->move.position = record->position;
        body->time = 1;
        shape_set_box(&body->shape, body->body.box);
    }
    body->planned = position_of(body);
    step->has_moving_sensors |= (shape->traits & IS_SENSOR) != 0;
    list_body(step, &step->active, body);
    if (step->stage == MOVING_BODIES) invalidate_impacts(step, body);
    return entry->body = body;
}

static StepBody *activate_one(Step *step, int32_t item, const MoveRules *rules) {
    const Shape *shape = world_shape(step->world, index_entry(&step->index, item)->slot);
    return activate_as(step, item, shape, world_body(step->world, shape), rules);
}

// The results of an island that was solved while inactive depend on each other, so all are dropped.
StepBody *activate(Step *step, int32_t item, const MoveRules *rules) {
    const IndexEntry *entry = index_entry(&step->index, item);
    if (entry->body) return entry->body;
    StepBody *body = activate_one(step, item, rules);
    for (int32_t next = entry->next_in_island - 1; body && next >= 0 && next != item;
         next = index_entry(&step->index, next)->next_in_island - 1)
        if (!activate_one(step, next, NULL)) return NULL;
    return body;
}

void index_bodies_in(Step *step, Box region, Tags wanted) {
    if (step->item_of_slot.capacity == 0) return;
    const World *world = step->world;
    TagWalk walk;
    tag_walk_start(&walk, &world->dynamic.tree, region, wanted);
    for (int32_t index; (index = tag_walk_next(&walk)) >= 0;) {
        int32_t slot = first_dynamic_slot(world) + index;
        if (int_map_get(&step->item_of_slot, slot)) continue;
        if (!int_map_reserve(&step->item_of_slot, 1) ||
            !index_add(&step->index, entry_of_idle_body(step, slot))) {
            fail_step(step, STEP_OUT_OF_MEMORY);
            return;
        }
        *int_map_at(&step->item_of_slot, slot) = (uint32_t)index_count(&step->index);
    }
}

// A body's slot rises with its id. The result is in order of id, so that nothing depends on the
// order of the rows or on the history of a tree.
static Neighbours find_all_but(Step *step, int32_t skipped, Box region, Tags wanted,
                               const MoveRules *rules) {
    index_bodies_in(step, region, wanted);
    List *found = &step->found;
    found->count = 0;
    IndexSearch search;
    index_search(&search, &step->index, region, wanted);
    for (int32_t item; (item = index_next(&search)) >= 0;) {
        const IndexEntry *entry = index_entry(&step->index, item);
        // Once every body has moved, one that is still inactive keeps its plain move.
        if (item == skipped || (step->stage == REPORTING && !entry->body && entry->row >= 0))
            continue;
        Match *match = step_push(step, found, sizeof *match);
        if (match) *match = match_of(entry->slot, item);
    }
    if (found->count == 0) return NO_NEIGHBOURS;
    sort_int64(found->items, found->count);
    Neighbours nearby = {
        (StepBody **)step_take(step, &step->scratch, found->count * sizeof(StepBody *)), 0};
    for (size_t i = 0; nearby.bodies && i < found->count; i++) {
        StepBody *body = activate(step, match_item(((const Match *)found->items)[i]), rules);
        if (body) nearby.bodies[nearby.count++] = body;
    }
    return nearby;
}

Neighbours find_bodies(Step *step, Box region, Tags wanted, const MoveRules *rules) {
    return find_all_but(step, -1, region, wanted, rules);
}

Neighbours find_neighbours(Step *step, const StepBody *body, Box region) {
    return find_all_but(step, body->item, region,
                        tags_to_interact(body->shape.category, body->mask), body->rules);
}

StepBody *neighbour_with_id(Neighbours neighbours, int64_t id) {
    for (int32_t i = 0; i < neighbours.count; i++)
        if (neighbours.bodies[i]->shape.id == id) return neighbours.bodies[i];
    return NULL;
}

Neighbours copy_neighbours(Step *step, Neighbours neighbours) {
    size_t size = (size_t)neighbours.count * sizeof(StepBody *);
    void *copy = size > 0 ? step_take(step, &step->scratch, size) : NULL;
    if (!copy) return NO_NEIGHBOURS;
    return (Neighbours){(StepBody **)memcpy(copy, (const void *)neighbours.bodies, size),
                        neighbours.count};
}

bool remove_neighbour(Neighbours *neighbours, const StepBody *body) {
    int32_t kept = 0, count = neighbours->count;
    for (int32_t i = 0; i < count; i++)
        if (neighbours->bodies[i] != body) neighbours->bodies[kept++] = neighbours->bodies[i];
    neighbours->count = kept;
    return kept < count;
}

void query_around(Step *step, const StepBody *body, Box region, Neighbours obstacles,
                  Query *query) {
    static const Proxies none = {NULL, 0};
    size_t size = sizeof(Proxies) + ((size_t)obstacles.count * sizeof(Shape *));
    Proxies *proxies = obstacles.count > 0 ? step_take(step, &step->scratch, size) : NULL;
    if (proxies) *proxies = (Proxies){(const Shape **)(proxies + 1), 0};
    for (int32_t i = 0; proxies && i < obstacles.count; i++) {
        const StepBody *other = obstacles.bodies[i];
        if (boxes_meet(bounds_of(other), region) && sees(body, &other->shape) &&
            !is_inside(body, other))
            proxies->shapes[proxies->count++] = &other->shape;
    }
    query_init_with_proxies(query, step->world, filter_of(body), IS_SENSOR, region,
                            proxies ? proxies : &none);
}

void extend_reach(Step *step, const StepBody *body, Box box) {
    if (!index_grow(&step->index, body->item, box)) fail_step(step, STEP_OUT_OF_MEMORY);
}

void place_body(Step *step, StepBody *body, const Body *place) {
    body->planned = body_position(place);
    if (vec_equal(position_of(body), body->planned)) return;
    if (RARELY(body_scale(place) > MAX_COORDINATE || !body_is_movable(place))) {
        fail_step(step, STEP_OUT_OF_RANGE);
        return;
    }
    body->body = *place;
    shape_set_box(&body->shape, place->box);
    extend_reach(step, body, bounds_of(body));
    step->displacements++;
}

void displace_body(Step *step, StepBody *body, const Body *place) {
    Vec shift = body_offset(&body->body, place);
    place_body(step, body, place);
    if (vec_is_zero(shift)) return;
    body->carried = vec_add(body->carried, shift);
    invalidate_impacts(step, body);
}

void invalidate_impacts(Step *step, StepBody *body) {
    body->version++;
    if (body->needs_prediction || body->time == 1) return;
    body->needs_prediction = true;
    list_body(step, &step->changed, body);
}

#ifndef NDEBUG
// It activates nothing, so that a build with assertions gives the same results.
bool makes_new_overlap(Step *step, const StepBody *body, const Body *place) {
    if (step->status != STEP_DONE) return false;
    IndexSearch search;
    index_search(&search, &step->index, body_bounds(place), tags_to_interact(0, body->mask));
    for (int32_t item; (item = index_next(&search)) >= 0;) {
        const StepBody *other = index_entry(&step->index, item)->body;
        if (other && other != body && is_solid_to(body, other) &&
            bodies_overlap(place, &other->body) && !is_inside(body, other))
            return true;
    }
    return false;
}
#endif

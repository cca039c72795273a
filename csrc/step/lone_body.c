// A step with one body that is not in its world. It runs the platforms' stage of an ordinary step.
// That stage changes the world only to pose the platforms, so here it is given the other copy.
#include "mover/reach.h"
#include "step/active.h"
#include "step/platforms.h"
#include "step/player_log.h"
#include "step/push.h"
#include "step/track_frame.h"

static bool is_touched(const TrackFrame *tracks, const Body *body, uint32_t mask) {
    const DynamicSet *dynamic = &tracks->before.dynamic;
    TagWalk walk;
    tag_walk_start(&walk, &dynamic->tree,
                   with_margin(box_pad(body_surroundings(body), tracks->longest_push)),
                   shape_tags(mask, 0, 0));
    for (int32_t index; (index = tag_walk_next(&walk)) >= 0;) {
        const Shape *shape = dynamic_shape(dynamic, index);
        const RigidMotion *motion = tracks->motions.motion_of(&tracks->motions, shape);
        if (motion && !(shape->traits & IS_SENSOR) && (shape->category & mask) &&
            may_touch(shape->piece.bounds, motion->delta, body))
            return true;
    }
    return false;
}

// A facet points to its shape and piece, so it must follow them into the other world.
static void rebind_facet(Facet *facet, const World *from, const World *to) {
    const Shape *old = facet->shape, *shape = world_shape(to, world_slot_of(from, old));
    facet->shape = shape;
    facet->piece =
        old->outline ? shape->outline->edges + (facet->piece - old->outline->edges) : &shape->piece;
}

static void carry_body(Step *step, const TrackFrame *tracks, StepBody *body) {
    list_body(step, &step->touched, body);
    find_holds_on_platforms(step);
    if (step->status != STEP_DONE) return;
    for (int i = 0; i < body->rider->support_count; i++)
        if (!shape_is_body(body->rider->supports[i].shape))
            rebind_facet(&body->rider->supports[i], &tracks->before, &tracks->after);
    step->world = (World *)&tracks->after;
    push_touched_bodies(step);
}

static StepStatus make_lone_step(const TrackFrame *tracks, BodyRecord *record, bool rides,
                                 bool *crushed) {
    static const StepOutput no_output = {0};
    // Its entry is in neither the bins nor the tree, and its box never has to grow.
    IndexEntry entries[] = {{{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                             .category = 1,
                             .mask = record->mask,
                             .slot = -1,
                             .row = -1}};
    struct {
        StepBody *body;
    } active[4], touched[1];
    Push pushes[4];
    Step step = {.motions = {motion_of_platform, tracks->longest_push},
                 .world = (World *)&tracks->before,
                 .output = &no_output,
                 .up = tracks->rules.up,
                 .stage = MOVING_PLATFORMS,
                 .horizon = 1,
                 .phase = 1,
                 .index.entries = LIST_ON(entries),
                 .active = LIST_ON(active),
                 .touched = LIST_ON(touched),
                 .pushes = LIST_ON(pushes),
                 .platform_count = tracks->platform_count,
                 .platforms = tracks->platforms};
    step.index.entries.count = 1;
    Shape shape;
    if (!shape_of_body(record, tracks->after.next_id, (ShapeOptions){.category = 1}, &shape))
        return STEP_OUT_OF_MEMORY;
    // With room in this map, the world's bodies join the index when a search meets them.
    StepBody *body =
        int_map_reserve(&step.item_of_slot, 1)
            ? activate_as(&step, 0, &shape, record, rules_of_rider(rides, &tracks->rules))
            : NULL;
    if (body) {
        carry_body(&step, tracks, body);
        record->position = vec_clear_negative_zero(position_of(body));
        *crushed |= body->crushed;
    }
    if (!body) fail_step(&step, STEP_OUT_OF_MEMORY);
    if (!body_record_is_legal(record)) fail_step(&step, STEP_OUT_OF_RANGE);
    shape_free(&shape);
    free_step(&step);
    return step.status;
}

StepStatus carry_lone_body(const TrackFrame *tracks, BodyRecord *body, bool rides, bool *crushed) {
    const Body place = body_of_record(body);
    return is_touched(tracks, &place, body->mask) ? make_lone_step(tracks, body, rides, crushed)
                                                  : STEP_DONE;
}

// Two bodies that bounce off each other once, in open air. In a sparse scene that is nearly every
// impact.
#include "mover/reach.h"
#include "mover/response.h"
#include "step/active.h"
#include "step/islands.h"
#include "step/pairs.h"
#include "step/results.h"

bool surely_miss(const Body *a, Vec a_delta, const Body *b, Vec b_delta) {
    // In the second one's frame, the first one's centre goes by `way` past a box about the origin.
    Vec half = vec_scale(vec_add(a->size, b->size), 0.5), way = vec_sub(a_delta, b_delta);
    Vec start = vec_sub(vec_add(body_position(a), vec_scale(a->size, 0.5)),
                        vec_add(body_position(b), vec_scale(b->size, 0.5)));
    double scale = vec_norm_inf(body_position(a)) + vec_norm_inf(start) + vec_norm_inf(a_delta) +
                   vec_norm_inf(b_delta) + vec_norm_inf(half) + a->radius + b->radius;
    double radius = a->radius + b->radius + (16 * user_tolerance(scale, (Vec){INFINITY, INFINITY}));
    Box path = box_of_segment((Segment){start, vec_add(start, way)});
    if (!boxes_meet(path, box_pad((Box){vec_negate(half), half}, radius))) return true;
    // Any other separating axis is across the way, or for two circles at the point nearest to the
    // origin.
    if (fabs(vec_cross(start, way)) >
        (half.x * fabs(way.y)) + (half.y * fabs(way.x)) + (radius * vec_length(way)))
        return true;
    if (!vec_is_zero(half)) return false;
    Vec end = vec_add(start, way);
    return (vec_dot(start, way) >= 0 && vec_length(start) > radius) ||
           (vec_dot(end, way) <= 0 && vec_length(end) > radius);
}

// One body's way from the impact on.
typedef struct {
    int32_t item;
    Body from, end;
    Vec velocity;
    Box reach;
} Rebound;

static bool is_clear(const Islands *islands, const Rebound *rebound, int32_t partner, double time) {
    Step *step = islands->step;
    const IndexEntry entry = *index_entry(&step->index, rebound->item);
    Query query;
    query_scenery(step, &entry, pad_by_tolerances(rebound->reach, (Vec){INFINITY, INFINITY}), NULL,
                  &query);
    if (!is_open_air_around(&query, &rebound->reach)) return false;
    Tags wanted = tags_to_interact(entry.category, entry.mask);
    index_bodies_in(step, rebound->reach, wanted);
    IndexSearch search;
    index_search(&search, &step->index, rebound->reach, wanted);
    for (int32_t other; (other = index_next(&search)) >= 0;) {
        if (other == rebound->item || other == partner) continue;
        const IndexEntry *its = index_entry(&step->index, other);
        if (its->row < 0 || its->path != PATH_STRAIGHT || kind_of(islands, other) != ISLAND_ALONE)
            return false;
        Vec delta = delta_of_item(step, other);
        Body there = body_shift(start_of_item(step, other), vec_scale(delta, time));
        if (!surely_miss(&rebound->from, vec_scale(rebound->velocity, 1 - time), &there,
                         vec_scale(delta, 1 - time)))
            return false;
    }
    return true;
}

static void keep_rebound(Step *step, const Rebound *rebound, int32_t partner, Vec normal) {
    const IndexEntry *entry = index_entry(&step->index, rebound->item);
    const MoveRules *rules = step->requests[entry->row].rules;
    SurfaceKind kind = surface_kind(&(UpBasis){rules->up, rules->limit}, normal);
    step->plain_moves[rebound->item] =
        (Move){vec_clear_negative_zero(body_position(&rebound->end)),
               vec_clear_negative_zero(rebound->velocity), .floor_id = -1,
               .on_wall = kind == SURFACE_WALL, .on_ceiling = kind == SURFACE_CEILING};
    report_row_contact(step, entry->row, id_of_item(step, partner), normal);
    if (!index_grow(&step->index, rebound->item, rebound->reach))
        fail_step(step, STEP_OUT_OF_MEMORY);
}

bool solve_bouncing_pair(const Islands *islands, int32_t first, int32_t second) {
    Step *step = islands->step;
    const int32_t items[] = {first, second};
    const Request *requests[] = {&step->requests[index_entry(&step->index, first)->row],
                                 &step->requests[index_entry(&step->index, second)->row]};
    if (requests[0]->rules->response != RESPONSE_BOUNCE ||
        requests[1]->rules->response != RESPONSE_BOUNCE || step->has_cling)
        return false;
    const Body starts[] = {start_of_item(step, first), start_of_item(step, second)};
    Vec closing = vec_sub(requests[0]->delta, requests[1]->delta);
    SweepHit hit;
    if (!bodies_meet(&starts[0], requests[0]->delta, &starts[1], requests[1]->delta, &hit) ||
        hit.depth > 0)
        return false;
    double speed = -vec_dot(closing, hit.normal), left = 1 - hit.t;
    double restitution = restitution_of_pair(requests[0]->rules, requests[1]->rules, speed);
    // They must end further apart than rounding and the tolerance, so that they do not touch.
    if (speed * restitution * left <=
        (4 * body_tolerance(&starts[0])) + (4 * body_tolerance(&starts[1])) +
            repair_limit(body_scale(&starts[0]) + vec_norm_inf(closing)))
        return false;

    Vec centre = vec_scale(vec_add(requests[0]->delta, requests[1]->delta), 0.5);
    const Vec normals[] = {hit.normal, vec_negate(hit.normal)};
    Rebound rebounds[2];
    for (int i = 0; i < 2; i++) {
        Rebound *rebound = &rebounds[i];
        rebound->item = items[i];
        rebound->velocity = reflect_in_frame(requests[i]->delta, normals[i], restitution, centre);
        rebound->from = body_shift(starts[i], vec_scale(requests[i]->delta, hit.t));
        rebound->end = body_shift(rebound->from, vec_scale(rebound->velocity, left));
        rebound->reach =
            pad_by_tolerances(box_union(body_bounds(&rebound->from), body_bounds(&rebound->end)),
                              body_span(&starts[i]));
        if (!is_clear(islands, rebound, items[!i], hit.t)) return false;
    }
    ASSERT(!bodies_overlap(&rebounds[0].end, &rebounds[1].end));
    for (int i = 0; i < 2; i++) keep_rebound(step, &rebounds[i], items[!i], normals[i]);
    return true;
}

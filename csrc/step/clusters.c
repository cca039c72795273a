// Separating a deep cluster, such as a thousand bodies that were spawned on one point, without
// testing its pairs.
//
// Every body is symmetric about both axes. So two that are clear of each other stay clear if the
// distance between their centres grows along an axis. Sorting the cluster along that axis, and
// giving each body a greater displacement than the one before it, does that for all pairs at once.
#include "base/sort.h"
#include "contact/leg.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/limits.h"
#include "step/overlaps.h"
#include "step/results.h"

typedef struct {
    StepBody **bodies;
    size_t count;
    double speed;      // the most that a body moves along an axis
    Neighbours others; // near it, and no part of it
} Cluster;

bool is_deep_in_another(const Step *step, const StepBody *body) {
    IndexSearch search;
    index_search(&search, &step->index, box_of_point(body_middle(&body->body)),
                 tags_to_interact(0, body->mask));
    for (int32_t item; (item = index_next(&search)) >= 0;) {
        const StepBody *other = index_entry(&step->index, item)->body;
        if (other && other->request && other != body &&
            box_contains(bounds_of(other), search.region) && is_inside(body, other))
            return true;
    }
    return false;
}

static int by_low_side(const void *first, const void *second, const void *axis) {
    const StepBody *a = *(StepBody *const *)first, *b = *(StepBody *const *)second;
    int order = compare_doubles(vec_get(bounds_of(a).min, *(const Axis *)axis),
                                vec_get(bounds_of(b).min, *(const Axis *)axis));
    return order ? order : (a->shape.id > b->shape.id) - (a->shape.id < b->shape.id);
}

static int by_centre(const void *first, const void *second, const void *context) {
    const StepBody *a = *(StepBody *const *)first, *b = *(StepBody *const *)second;
    Axis axis = *(const Axis *)context;
    int order = compare_doubles(vec_get(vec_add(bounds_of(a).min, bounds_of(a).max), axis),
                                vec_get(vec_add(bounds_of(b).min, bounds_of(b).max), axis));
    if (!order) order = compare_doubles(vec_get(scatter(a), axis), vec_get(scatter(b), axis));
    return order ? order : by_low_side(first, second, context);
}

// The displacements rise evenly from `lowest` times the speed, to `highest` times it.
typedef struct {
    Axis axis;
    double lowest, highest;
} Expansion;

static Body expanded(const Cluster *cluster, Expansion expansion, size_t rank) {
    double share = (double)rank / (double)(cluster->count - 1);
    double length = expansion.lowest + (share * (expansion.highest - expansion.lowest));
    return body_shift(cluster->bodies[rank]->body, vec_on(expansion.axis, length * cluster->speed));
}

static bool has_room(Step *step, const Cluster *cluster, Expansion expansion) {
    bool room = true;
    for (size_t i = 0; i < cluster->count && room && step_goes_on(step); i++) {
        const StepBody *body = cluster->bodies[i];
        Body end = expanded(cluster, expansion, i);
        ArenaMark mark = arena_mark(&step->scratch);
        Query query;
        query_around(step, body, box_union(body_surroundings(&body->body), body_surroundings(&end)),
                     cluster->others, &query);
        Leg leg;
        cast_leg_to(&query, &body->body, &end, NO_SLIDE_PLANE, &leg);
        room = vec_equal(body_position(&leg.end), body_position(&end));
        arena_rewind(&step->scratch, mark);
    }
    return room;
}

// A cluster that lies against a wall expands away from it. False if it has no room either way.
static bool expand_along(Step *step, const Cluster *cluster, Axis axis) {
    sort_items((void *)cluster->bodies, cluster->count, sizeof(StepBody *), by_centre, &axis);
    const Expansion choices[] = {{axis, -1, 1}, {axis, 0, 1}, {axis, -1, 0}};
    for (int k = 0; k < COUNT_OF(choices); k++) {
        if (!has_room(step, cluster, choices[k])) continue;
        for (size_t i = 0; i < cluster->count && step_goes_on(step); i++) {
            Body end = expanded(cluster, choices[k], i);
            ArenaMark mark = arena_mark(&step->scratch);
            report_sensors_on_way(step, cluster->bodies[i], cluster->others, &end);
            arena_rewind(&step->scratch, mark);
            displace_body(step, cluster->bodies[i], &end);
        }
        return true;
    }
    return false;
}

static Neighbours find_others(Step *step, const Cluster *cluster, Box region) {
    uint32_t mask = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        mask |= cluster->bodies[i]->mask;
        cluster->bodies[i]->member = 1;
    }
    Neighbours nearby =
        find_bodies(step, region, tags_to_interact(0, mask), cluster->bodies[0]->rules);
    Neighbours others = {nearby.bodies, 0};
    for (int32_t i = 0; i < nearby.count; i++)
        if (!nearby.bodies[i]->member) others.bodies[others.count++] = nearby.bodies[i];
    for (size_t i = 0; i < cluster->count; i++) cluster->bodies[i]->member = 0;
    return others;
}

// One that is shallow, or has no room, is left to be separated pair by pair.
static void expand(Step *step, Cluster cluster) {
    if (cluster.count <= LARGEST_PAIRWISE_CLUSTER) return;
    size_t deep = 0;
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < cluster.count; i++) {
        const StepBody *body = cluster.bodies[i];
        deep += is_deep_in_another(step, body);
        bounds = box_union(bounds, body_surroundings(&body->body));
        cluster.speed = lesser(cluster.speed, separation_step(body));
    }
    // Neighbours in the order must differ by more than rounding can undo.
    bounds = box_pad(bounds, 2 * cluster.speed);
    if (2 * deep < cluster.count ||
        cluster.speed / (double)cluster.count <= contact_slop(box_norm_inf(bounds)))
        return;

    ArenaMark mark = arena_mark(&step->scratch);
    cluster.others = find_others(step, &cluster, bounds);
    bool moved = expand_along(step, &cluster, AXIS_X);
    moved |= expand_along(step, &cluster, AXIS_Y);
    for (size_t i = 0; moved && i < cluster.count; i++) {
        cluster.bodies[i]->time = 1;
        index_entry(&step->index, cluster.bodies[i]->item)->in_crowd = false;
        cluster.bodies[i]->move.next_delta = (Vec){0, 0};
    }
    arena_rewind(&step->scratch, mark);
}

// Splits the bodies at every gap along x, and each part at every gap along y.
static void split_at_gaps(Step *step, StepBody **bodies, size_t count, Axis axis) {
    if (count <= LARGEST_PAIRWISE_CLUSTER) return;
    sort_items((void *)bodies, count, sizeof(StepBody *), by_low_side, &axis);
    for (size_t first = 0, end = 0; first < count && step_goes_on(step); first = end) {
        double high = vec_get(bounds_of(bodies[end++]).max, axis);
        for (; end < count && vec_get(bounds_of(bodies[end]).min, axis) < high; end++)
            high = greater(high, vec_get(bounds_of(bodies[end]).max, axis));
        if (axis == AXIS_X) {
            split_at_gaps(step, bodies + first, end - first, AXIS_Y);
        } else {
            expand(step, (Cluster){bodies + first, end - first, .speed = INFINITY});
        }
    }
}

void expand_clusters(Step *step, Neighbours overlapping) {
    split_at_gaps(step, overlapping.bodies, (size_t)overlapping.count, AXIS_X);
}

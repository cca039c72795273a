// The half-planes of a crowd, in an order that depends only on ids and places.
//
// The error of rounding in one is under contact_slop(), which is 8 ulps of the scene's scale. A
// centre and a half size are each half an ulp off. Their differences for the two bodies, and the
// length of the result, add 3 ulps. The sum with the displacements adds 1, and rounding the new
// positions and their far sides adds under 3 along a diagonal. An error in the normal costs nothing
// of first order, since the gap along any unit vector is a lower bound on the distance.
#include "base/sort.h"
#include "contact/nearby.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/constraints.h"
#include "step/crowd.h"
#include "step/overlaps.h"

// How much more of a correction goes to a body that walks straight at the other than to one that
// stands.
#define BLAME 3.0

// The normal is toward the first.
INLINE HalfPlane plane_between(const CrowdBody *a, const CrowdBody *b) {
    Vec apart = vec_sub(a->centre, b->centre), sides = {copysign(1, apart.x), copysign(1, apart.y)};
    Vec gaps = vec_sub(vec_mul(apart, sides), vec_add(a->half_size, b->half_size));
    double radius = a->radius + b->radius;
    if (gaps.x > 0 && gaps.y > 0 && radius > 0) {
        double distance = vec_length(gaps);
        return (HalfPlane){vec_scale(vec_mul(gaps, sides), 1 / distance), distance - radius};
    }
    // Where two sharp corners face each other, either side separates them. The wishes choose the
    // looser.
    Vec room = gaps.x >= 0 && gaps.y >= 0 && radius == 0
                   ? vec_add(gaps, vec_mul(vec_sub(a->wish, b->wish), sides))
                   : gaps;
    return room.x > room.y ? (HalfPlane){{sides.x, 0}, gaps.x - radius}
                           : (HalfPlane){{0, sides.y}, gaps.y - radius};
}

// A lost margin is won back by half in each step, so that it causes no jolt.
INLINE CrowdLink make_link(HalfPlane plane, double margin, double error) {
    double gap = plane.gap - error,
           aim = greater(lesser(margin, (plane.gap + margin) / 2), 2 * error);
    return (CrowdLink){plane.normal, plane.gap < -error ? -INFINITY : gap, plane.gap - aim,
                       (float)margin, .share = 1};
}

static void add_obstacle(Crowd *crowd, int64_t id) {
    CrowdObstacle *obstacle = step_push(crowd->step, &crowd->obstacles, sizeof *obstacle);
    if (obstacle) *obstacle = (CrowdObstacle){(int32_t)crowd->links.count, id};
}

static const Shape *shape_of_item(const Step *step, int32_t item) {
    return world_shape(step->world, index_entry(&step->index, item)->slot);
}

// Whether a member must keep out of another body. The mover alone knows sensors and one-way sides,
// so a member that is near such a body is left to it.
INLINE bool must_avoid(Crowd *crowd, int32_t item, int32_t other) {
    const Step *step = crowd->step;
    const IndexEntry *entry = index_entry(&step->index, item),
                     *obstacle = index_entry(&step->index, other);
    if (crowd->bodies[item].range == 0 || !(entry->mask & obstacle->category)) return false;
    if (USUALLY(!step->has_ignore && !obstacle->is_special)) return true;
    if (shape_of_item(step, other)->id == step->requests[entry->row].ignore) return false;
    if (obstacle->is_special) crowd->states[item] = MEMBER_IS_HELD;
    return !obstacle->is_special;
}

INLINE void link_pair(Crowd *crowd, int32_t first, int32_t second) {
    bool avoids = must_avoid(crowd, first, second), is_avoided = must_avoid(crowd, second, first);
    if (!avoids && !is_avoided) return;
    int32_t body = avoids ? first : second, other = avoids ? second : first;
    CrowdBody *a = &crowd->bodies[body], *b = &crowd->bodies[other];
    HalfPlane plane = plane_between(a, b);
    if (plane.gap > a->range + b->range + (CROWD_MARGIN * a->width)) return;
    if (RARELY(vec_equal(a->centre, b->centre)))
        plane.normal = vec_unit(vec_sub(scatter_id(shape_of_item(crowd->step, body)->id),
                                        scatter_id(shape_of_item(crowd->step, other)->id)));
    double scale = vec_norm_inf(a->centre) + vec_norm_inf(vec_add(a->half_size, b->half_size)) +
                   a->radius + b->radius + a->range + b->range;
    CrowdLink link = make_link(plane, b->range > 0 ? CROWD_MARGIN * lesser(a->width, b->width) : 0,
                               contact_slop(2 * scale));
    link.body = body;
    link.other = other;
    if (avoids && is_avoided) {
        double fastest = greater(greater(a->speed, b->speed), DBL_MIN);
        double own = fastest + (BLAME * positive_part(-vec_dot(a->wish, plane.normal)));
        double its = fastest + (BLAME * positive_part(vec_dot(b->wish, plane.normal)));
        link.share = (float)(own / (own + its));
    }
    // Bodies that overlap spread out even when none of them walks.
    double jostle = link.gap == -INFINITY ? INFINITY : 2 * greater(a->speed, b->speed);
    a->most_speed = greater(a->most_speed, jostle);
    b->most_speed = greater(b->most_speed, jostle);
    if (b->range == 0) add_obstacle(crowd, shape_of_item(crowd->step, other)->id);
    // link_bodies() has reserved a link for each pair.
    ((CrowdLink *)crowd->links.items)[crowd->links.count++] = link;
}

// The bins listed their pairs before anything moved, so those serve only for bodies that are
// inactive.
INLINE bool keeps_its_pairs(const IndexEntry *entry) {
    return entry_is_binned(entry) && !entry->body;
}

// Each pair has a member, and is found from both of its sides only if they both search.
static void list_pairs(Crowd *crowd, List *pairs) {
    Step *step = crowd->step;
    const BodyIndex *index = &step->index;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        Match pair = ((Match *)pairs->items)[i];
        int32_t a = match_search(pair), b = match_item(pair);
        ((Match *)pairs->items)[kept] = pair;
        kept += keeps_its_pairs(index_entry(index, a)) && keeps_its_pairs(index_entry(index, b)) &&
                crowd->bodies[a].range + crowd->bodies[b].range > 0;
    }
    pairs->count = kept;
    // While the bins hold nearly all, the few others search. Otherwise the members do.
    bool members_search = index->bins.count == 0;
    for (int32_t item = 0; item < crowd->count && step_goes_on(step); item++) {
        const IndexEntry *entry = index_entry(index, item);
        if (members_search ? crowd->bodies[item].range == 0 : keeps_its_pairs(entry)) continue;
        IndexSearch search;
        index_search(&search, index, entry->box, tags_to_interact(entry->category, entry->mask));
        for (int32_t other; (other = index_next(&search)) >= 0;) {
            bool searches = members_search ? crowd->bodies[other].range > 0
                                           : !keeps_its_pairs(index_entry(index, other));
            if ((searches && other <= item) ||
                crowd->bodies[item].range + crowd->bodies[other].range == 0)
                continue;
            Match *pair = step_push(step, pairs, sizeof *pair);
            if (pair) *pair = match_of(other, item);
        }
    }
}

// A counting sort by the lower id, and then an insertion sort of each run by the higher.
static void link_bodies(Crowd *crowd) {
    Step *step = crowd->step;
    List *pairs = &step->pairs;
    list_pairs(crowd, pairs);
    uint32_t *ends = step_take(step, &step->scratch, ((size_t)crowd->count + 1) * sizeof *ends);
    Match *sorted = step_take(step, &step->scratch, pairs->count * sizeof *sorted);
    if (!list_reserve(&crowd->links, pairs->count, sizeof(CrowdLink)) || pairs->count > UINT32_MAX)
        fail_step(step, STEP_OUT_OF_MEMORY);
    if (step->status != STEP_DONE) return;
    // The member comes first, or the one with the lower id if both are members.
    Match *all = pairs->items;
    memset(ends, 0, ((size_t)crowd->count + 1) * sizeof *ends);
    for (size_t i = 0; i < pairs->count; i++) {
        int32_t a = match_search(all[i]), b = match_item(all[i]);
        bool swaps = crowd->bodies[a].range == 0 ||
                     (crowd->bodies[b].range > 0 &&
                      index_entry(&step->index, b)->slot < index_entry(&step->index, a)->slot);
        all[i] = swaps ? match_of(b, a) : all[i];
        ends[match_search(all[i])]++;
    }
    accumulate(ends, (size_t)crowd->count + 1);
    for (size_t i = 0; i < pairs->count; i++) {
        int32_t other = match_item(all[i]);
        sorted[--ends[match_search(all[i])]] =
            match_of(index_entry(&step->index, other)->slot, other);
    }
    for (int32_t i = 0; i < crowd->member_count && step_goes_on(step); i++) {
        int32_t item = crowd->members[i];
        sort_int64(sorted + ends[item], ends[item + 1] - ends[item]);
        for (uint32_t k = ends[item]; k < ends[item + 1]; k++)
            link_pair(crowd, item, match_item(sorted[k]));
    }
}

// Of a corner's several half-planes, the one that leaves the wish most room.
static HalfPlane loosest_plane(const Constraint *constraint, Vec wish) {
    HalfPlane best = constraint->planes[0];
    for (int i = 1; i < constraint->count; i++) {
        HalfPlane plane = constraint->planes[i];
        if (plane.gap + vec_dot(plane.normal, wish) > best.gap + vec_dot(best.normal, wish))
            best = plane;
    }
    return best;
}

static void link_scenery(Crowd *crowd, int32_t item, const Nearby *in_level, List *constraints) {
    Step *step = crowd->step;
    const IndexEntry *entry = index_entry(&step->index, item);
    const CrowdBody *member = &crowd->bodies[item];
    Query query;
    query_scenery(step, entry, in_level->region, in_level, &query);
    if (query.near_count == 0) return;
    const Body body = body_of_item(step, item);
    if (is_in_solid(&query, &body)) crowd->states[item] = MEMBER_IS_HELD;
    constraints->count = 0;
    double scale = body_scale(&body) + member->range;
    PieceSearch search;
    search_pieces(&search, &query, in_level->region);
    for (const Piece *piece; (piece = next_piece(&search));) {
        Constraint constraint = separating_planes(&body, search.shape, piece);
        if (!can_be_violated(&constraint, member->range)) continue;
        scale = greater(scale, pair_scale(&body, search.shape, piece));
        constraint.shape = search.shape;
        constraint.piece = piece;
        Constraint *place = step_push(step, constraints, sizeof *place);
        if (place) *place = constraint;
    }
    if (step->world->sensor_count > 0 && crowd->states[item] == MEMBER_MOVES)
        crowd->states[item] = MEMBER_SENSES;
    simplify_constraints(constraints, 0, &body, contact_slop(scale));
    for (size_t i = 0; i < constraints->count; i++) {
        const Constraint *constraint = (const Constraint *)constraints->items + i;
        // A facet's gap is good to its slop, and the new position is rounded too.
        CrowdLink link = make_link(loosest_plane(constraint, member->wish), 0, skin(scale));
        link.body = item;
        link.other = crowd->count;
        add_obstacle(crowd, constraint->shape->id);
        CrowdLink *place = step_push(step, &crowd->links, sizeof *place);
        if (place) *place = link;
    }
}

void link_members(Crowd *crowd) {
    Step *step = crowd->step;
    link_bodies(crowd);
    List constraints = {0};
    Group group;
    for (int32_t first = 0; first < crowd->member_count && step_goes_on(step);
         first += group.size) {
        for (group.size = 0; group.size < GROUP_SIZE && first + group.size < crowd->member_count;) {
            const CrowdBody *member = &crowd->bodies[crowd->members[first + group.size]];
            Box core = box_grow(box_of_point(member->centre), member->half_size);
            group_add(&group, INFINITY,
                      box_pad(core, member->radius + member->range + (member->width / 64)),
                      (Vec){0, 0});
        }
        group_gather(&group, &step->world->level.tree, step->output->isa);
        for (int i = 0; i < group.size; i++)
            link_scenery(crowd, crowd->members[first + i], &group.queries[i], &constraints);
    }
    list_free(&constraints);
}

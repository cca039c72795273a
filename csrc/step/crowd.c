#include "step/crowd.h"

#include "base/sort.h"
#include "mover/log.h"
#include "step/active.h"
#include "step/push.h"
#include "step/results.h"

// More sweeps hold fewer bodies back, and each costs about as much as holding one in a hundred.
enum { SWEEPS = 4 };

// How many ranks of idle members are sure to give way at once. By the last, the speed is
// negligible.
enum { MOST_IDLE_RANKS = 8 };

static CrowdLink *links_of(const Crowd *crowd) { return crowd->links.items; }

// A body that was crushed, or was moved with a cluster, has had its move.
static bool is_member(const IndexEntry *entry) {
    return entry->in_crowd && !(entry->body && entry->body->crushed);
}

static void describe_body(Crowd *crowd, int32_t item) {
    const Step *step = crowd->step;
    const IndexEntry *entry = index_entry(&step->index, item);
    const Body body = body_of_item(step, item);
    Vec half = vec_scale(body.size, 0.5);
    CrowdBody *described = &crowd->bodies[item];
    *described = (CrowdBody){vec_add(body_position(&body), half), half, body.radius,
                             .width = lesser(body.size.x, body.size.y) + (2 * body.radius)};
    if (!is_member(entry)) return;
    described->wish = step->requests[entry->row].delta;
    described->speed = described->most_speed = vec_length(described->wish);
    described->range = crowd_range(described->wish, described->width);
}

// Makes sure that the index has every body that a member can reach. One that has been pushed may
// reach bodies that were going to keep their plain moves, so those move first.
static void index_around_members(Step *step) {
    for (size_t i = 0; i < step->active.count && step_goes_on(step); i++) {
        StepBody *body = body_in(&step->active, i);
        if (!index_entry(&step->index, body->item)->in_crowd || vec_is_zero(body->carried))
            continue;
        ArenaMark mark = arena_mark(&step->scratch);
        size_t first = step->active.count;
        Box reach = crowd_reach(body->request, &body->body);
        extend_reach(step, body, reach);
        find_neighbours(step, body, reach);
        arena_rewind(&step->scratch, mark);
        finish_own_moves(step, first);
    }
}

static bool open_crowd(Crowd *crowd) {
    Step *step = crowd->step;
    size_t count = (size_t)(crowd->count = index_count(&step->index)) + 1;
    crowd->bodies = step_take(step, &step->scratch, count * sizeof(CrowdBody));
    crowd->displacements = step_take(step, &step->scratch, count * sizeof(Vec));
    crowd->states = step_take(step, &step->scratch, count);
    crowd->members = step_take(step, &step->scratch, count * sizeof(int32_t));
    Match *order = step_take(step, &step->scratch, count * sizeof *order);
    if (step->status != STEP_DONE) return false;
    memset(crowd->states, MEMBER_MOVES, count);
    crowd->bodies[crowd->count] = (CrowdBody){.range = 0};
    for (int32_t item = 0; item < crowd->count; item++) {
        describe_body(crowd, item);
        order[crowd->member_count] = match_of(index_entry(&step->index, item)->slot, item);
        crowd->member_count += crowd->bodies[item].range > 0;
    }
    sort_int64(order, (size_t)crowd->member_count);
    for (int32_t i = 0; i < crowd->member_count; i++) crowd->members[i] = match_item(order[i]);
    return true;
}

// A body stops pressing on another as their margin shrinks to a half. Otherwise the weight of a
// whole crowd would squeeze the margins out of those in front, and they would lock.
static void ease_pressure(Crowd *crowd) {
    Vec *displacements = crowd->displacements;
    for (int32_t i = 0; i <= crowd->count; i++) displacements[i] = (Vec){1, 0};
    for (const CrowdLink *link = links_of(crowd), *end = link + crowd->links.count; link < end;
         link++) {
        if (RARELY(link->margin == 0 || link->gap == -INFINITY)) continue;
        // It is written without branches, which could not be predicted.
        double share = positive_part((2 * link->gap / link->margin) - 1);
        double *a = &displacements[link->body].x, *b = &displacements[link->other].x;
        *a = lesser(*a, share + (vec_dot(crowd->bodies[link->body].wish, link->normal) >= 0));
        *b = lesser(*b, share + (vec_dot(crowd->bodies[link->other].wish, link->normal) <= 0));
    }
    for (int32_t i = 0; i <= crowd->count; i++) {
        double share = crowd->states[i] == MEMBER_IS_HELD ? 0 : displacements[i].x;
        displacements[i] = vec_scale(crowd->bodies[i].wish, share);
    }
}

// The walls' links come last, so that they have the last word.
static void sweep_links(const Crowd *crowd) {
    Vec *displacements = crowd->displacements;
    for (const CrowdLink *link = links_of(crowd), *end = link + crowd->links.count; link < end;
         link++) {
        Vec a = displacements[link->body], b = displacements[link->other];
        double lack = positive_part(-link->excess - vec_dot(link->normal, vec_sub(a, b)));
        double own = lack * link->share;
        displacements[link->body] = vec_add(a, vec_scale(link->normal, own));
        displacements[link->other] = vec_sub(b, vec_scale(link->normal, lack - own));
    }
}

// An idle member among idle ones has no speed to be jostled at, so two ranks of them would be a
// wall. It takes half the speed of a neighbour that is within its margin.
static void pass_speeds_to_idle_members(Crowd *crowd) {
    bool changed = false;
    for (int32_t i = 0; i < crowd->member_count && !changed; i++)
        changed = crowd->bodies[crowd->members[i]].most_speed == 0;
    for (int pass = 0; pass < MOST_IDLE_RANKS && changed; pass++) {
        changed = false;
        for (const CrowdLink *link = links_of(crowd), *end = link + crowd->links.count; link < end;
             link++) {
            CrowdBody *a = &crowd->bodies[link->body], *b = &crowd->bodies[link->other];
            if ((a->most_speed == 0) == (b->most_speed == 0) || link->gap >= link->margin) continue;
            CrowdBody *idle = a->most_speed == 0 ? a : b, *moving = idle == a ? b : a;
            idle->most_speed = lesser(moving->most_speed, moving->range) / 2;
            changed = true;
        }
    }
}

static void limit_speeds(Crowd *crowd) {
    for (int32_t i = 0; i < crowd->member_count; i++) {
        const CrowdBody *member = &crowd->bodies[crowd->members[i]];
        Vec *displacement = &crowd->displacements[crowd->members[i]];
        double most = lesser(member->most_speed, member->range);
        if (RARELY(fabs(displacement->x) + fabs(displacement->y) > most) &&
            vec_length(*displacement) > most)
            *displacement = vec_scale(*displacement, most / vec_length(*displacement));
    }
}

typedef struct {
    Crowd *crowd;
    Vec *wanted;    // what the sweeps gave each member that is held
    int32_t *queue; // of those whose links are to be checked again
    int32_t queued;
} Holding;

static void hold(Holding *holding, int32_t item) {
    Crowd *crowd = holding->crowd;
    if (vec_is_zero(crowd->displacements[item])) return;
    holding->wanted[item] = crowd->displacements[item];
    crowd->displacements[item] = (Vec){0, 0};
    crowd->states[item] = MEMBER_IS_HELD;
    holding->queue[holding->queued++] = item;
}

INLINE bool is_violated(const CrowdLink *link, const Vec *displacements) {
    Vec relative = vec_sub(displacements[link->body], displacements[link->other]);
    return (link->gap + vec_dot(link->normal, relative) < 0) & (link->gap > -INFINITY);
}

// Whoever goes toward the other is held first. If the link is still violated, they are flush to
// within rounding, and only standing still is sure to be safe.
static void enforce(Holding *holding, const CrowdLink *link) {
    const Vec *displacements = holding->crowd->displacements;
    for (int pass = 0; pass < 2 && is_violated(link, displacements); pass++) {
        if (pass > 0 || vec_dot(link->normal, displacements[link->body]) < 0)
            hold(holding, link->body);
        if (pass > 0 || vec_dot(link->normal, displacements[link->other]) > 0)
            hold(holding, link->other);
    }
}

// Holding one body may violate the links of those behind it, so each link is chained to both its
// bodies.
static void hold_violators(Holding *holding) {
    Crowd *crowd = holding->crowd;
    Step *step = crowd->step;
    const CrowdLink *links = links_of(crowd);
    size_t count = crowd->links.count;
    for (size_t i = 0; i < count; i++)
        if (RARELY(is_violated(&links[i], crowd->displacements))) enforce(holding, &links[i]);
    if (holding->queued == 0) return;
    size_t *first = step_take(step, &step->scratch, ((size_t)crowd->count + 1) * sizeof *first);
    size_t *next = step_take(step, &step->scratch, 2 * count * sizeof *next);
    if (!first || !next) return;
    memset(first, 0, ((size_t)crowd->count + 1) * sizeof *first);
    for (size_t i = 0; i < count; i++) {
        next[2 * i] = first[links[i].body];
        first[links[i].body] = (2 * i) + 1;
        next[(2 * i) + 1] = first[links[i].other];
        first[links[i].other] = (2 * i) + 2;
    }
    for (int32_t i = 0; i < holding->queued; i++)
        for (size_t end = first[holding->queue[i]]; end > 0; end = next[end - 1])
            enforce(holding, &links[(end - 1) / 2]);
}

static Move *move_of_item(const Step *step, int32_t item) {
    StepBody *body = index_entry(&step->index, item)->body;
    return body ? &body->move : &step->plain_moves[item];
}

static void apply_displacement(Crowd *crowd, int32_t item) {
    Step *step = crowd->step;
    const IndexEntry *entry = index_entry(&step->index, item);
    Vec displacement = crowd->displacements[item];
    Move *move = move_of_item(step, item);
    move->next_delta = vec_clear_negative_zero(displacement);
    if (!entry->body && crowd->states[item] != MEMBER_SENSES) {
        move->position = vec_clear_negative_zero(vec_add(move->position, displacement));
        return;
    }
    const Body start = body_of_item(step, item), end = body_shift(start, displacement);
    if (crowd->states[item] == MEMBER_SENSES) {
        Query query;
        query_scenery(step, entry, box_union(body_bounds(&start), body_bounds(&end)), NULL, &query);
        MoveLog log = {NULL, &step->sensed, .row = entry->row};
        log_sensors(&log, &query, &start, &start);
        log_sensors(&log, &query, &start, &end);
    }
    if (entry->body) {
        place_body(step, entry->body, &end);
    } else {
        move->position = vec_clear_negative_zero(body_position(&end));
    }
}

// A member has run into an obstacle if it ends against it, having wished to go further.
static void report_obstacles(Crowd *crowd) {
    Step *step = crowd->step;
    for (size_t i = 0; i < crowd->obstacles.count; i++) {
        const CrowdObstacle *obstacle = (const CrowdObstacle *)crowd->obstacles.items + i;
        const CrowdLink *link = &links_of(crowd)[obstacle->link];
        const CrowdBody *member = &crowd->bodies[link->body];
        double gap = link->gap + vec_dot(link->normal, crowd->displacements[link->body]);
        if (gap == -INFINITY ||
            gap > user_tolerance(vec_norm_inf(member->centre) + member->width,
                                 (Vec){member->width, member->width}) ||
            !goes_into(member->wish, link->normal))
            continue;
        const IndexEntry *entry = index_entry(&step->index, link->body);
        move_of_item(step, link->body)->on_wall = true;
        report_row_contact(step, entry->row, obstacle->id, link->normal);
        if (link->other < crowd->count)
            report_row_contact(step, index_entry(&step->index, link->other)->row,
                               world_shape(step->world, entry->slot)->id, vec_negate(link->normal));
    }
}

// The worklist takes leaders first, and its moves are exact.
static void slide_held_members(Crowd *crowd, const Vec *wanted) {
    Step *step = crowd->step;
    size_t first = step->active.count;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < crowd->member_count && step_goes_on(step); i++) {
            int32_t item = crowd->members[i];
            StepBody *body =
                crowd->states[item] == MEMBER_IS_HELD ? activate(step, item, NULL) : NULL;
            if (body && pass == 0) {
                body->time = 0;
                body->move.next_delta = wanted[item];
            } else if (body) {
                advance_body(step, body, 1);
            }
        }
    }
    finish_own_moves(step, first);
}

static void solve_crowd(Crowd *crowd) {
    Step *step = crowd->step;
    Holding holding = {crowd, step_take(step, &step->scratch, (size_t)crowd->count * sizeof(Vec)),
                       step_take(step, &step->scratch, (size_t)crowd->count * sizeof(int32_t)), 0};
    if (step->status != STEP_DONE) return;
    ease_pressure(crowd);
    for (int sweep = 0; sweep < SWEEPS; sweep++) sweep_links(crowd);
    pass_speeds_to_idle_members(crowd);
    limit_speeds(crowd);
    for (int32_t i = 0; i < crowd->member_count; i++) {
        int32_t item = crowd->members[i];
        if (crowd->states[item] != MEMBER_IS_HELD) continue;
        holding.wanted[item] = crowd->bodies[item].wish;
        crowd->displacements[item] = (Vec){0, 0};
    }
    hold_violators(&holding);
    if (step->status != STEP_DONE) return;
    for (int32_t i = 0; i < crowd->member_count; i++) apply_displacement(crowd, crowd->members[i]);
    report_obstacles(crowd);
    slide_held_members(crowd, holding.wanted);
}

// A row that slid, alone or after it was held, has the mover's clipped delta so far.
static void report_own_displacements(Step *step) {
    for (int32_t item = 0; item < step->listed_count; item++) {
        const IndexEntry *entry = index_entry(&step->index, item);
        if ((entry->in_crowd && !entry->body) || !step->requests[entry->row].crowd) continue;
        Vec start = world_body(step->world, world_shape(step->world, entry->slot))->position;
        StepBody *body = entry->body;
        Move *move = move_of_item(step, item);
        Vec own = body ? vec_sub(vec_sub(position_of(body), start), body->carried)
                       : vec_sub(move->position, start);
        move->next_delta = vec_clear_negative_zero(own);
    }
}

void move_crowd(Step *step) {
    if (step->crowd_count == 0) return;
    index_around_members(step);
    ArenaMark mark = arena_mark(&step->scratch);
    Crowd crowd = {.step = step};
    if (open_crowd(&crowd)) link_members(&crowd);
    if (step->status == STEP_DONE) solve_crowd(&crowd);
    if (step->status == STEP_DONE) report_own_displacements(step);
    list_free(&crowd.links);
    list_free(&crowd.obstacles);
    arena_rewind(&step->scratch, mark);
}

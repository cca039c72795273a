// Each listed body's move as if it were alone. Most bodies meet no other, and keep it.
#include "contact/nearby.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/crowd.h"
#include "step/islands.h"

// Whether a row asks only to go straight down, as far as its floor. With no `up`, any way is down.
INLINE bool only_falls(const Request *request) {
    Vec delta = request->delta, up = request->rules->up;
    return vec_cross(delta, up) == 0 && vec_dot(delta, up) <= 0 && !request->rules->drop_through &&
           request->cling < 0;
}

// A box that starts in a solid is left out, because its way out depends on the bodies round it.
static bool falls_upright(const Query *query, const Request *request, const Body *body,
                          const Move *move) {
    const MoveRules *rules = request->rules;
    return rules->up.y != 0 && only_falls(request) && move->position.x == body_position(body).x &&
           body_is_box(body) && rules->response == RESPONSE_SLIDE && !is_in_solid(query, body);
}

// A ball that presses any other way than down may stand on a floor that does not hold it back.
static bool may_rest(const Request *request, const Body *body) {
    const MoveRules *rules = request->rules;
    return rules->rest_speed > 0 && rules->response == RESPONSE_BOUNCE && body_is_circle(body) &&
           only_falls(request) && !vec_is_zero(request->delta) &&
           vec_length(request->delta) <= rules->rest_speed;
}

// Gives a box that holds the way that the move went, and all that it looked at.
INLINE Box move_alone(Step *step, int32_t item, const Body *body, Box bounds, Box hint,
                      const Nearby *in_level) {
    IndexEntry *entry = index_entry(&step->index, item);
    const Request *request = &step->requests[entry->row];
    Move *move = &step->plain_moves[item];
    size_t contacts = step->contacts.count, sensed = step->sensed.count;
    Query query;
    query_scenery(step, entry, hint, in_level, &query);
    Box path = box_union(bounds, box_shift(bounds, request->delta));
    if (USUALLY(is_open_air_around(&query, &path))) {
        fly_freely(body_position(body), request->delta, move);
    } else {
        query_move(&query, request->rules, body, request->delta, 1,
                   &(MoveLog){&step->contacts, &step->sensed, .row = entry->row}, move);
    }
    contacts = step->contacts.count - contacts;
    bool straight = contacts == 0 && !move->on_floor &&
                    vec_equal(move->position, vec_add(body_position(body), request->delta));
    bool falls = falls_upright(&query, request, body, move);
    entry->path = straight ? PATH_STRAIGHT : PATH_UNKNOWN;
    if (may_rest(request, body)) entry->path = PATH_RESTS;
    if (falls) entry->path = PATH_FALLS;
    if (step->sensed.count > sensed) entry->path = PATH_UNKNOWN;
    if (USUALLY(straight) || falls) return pad_by_tolerances(path, body_span(body));
    // One bounce off a flat wall turns the body at a point of its straight way.
    Body end = body_moved_to(body, move->position);
    if (contacts == 1 && request->rules->response == RESPONSE_BOUNCE &&
        vec_is_zero(request->rules->nudge) &&
        is_on_axis(((const ListEntry *)step->contacts.items)[step->contacts.count - 1].normal) &&
        !is_in_solid(&query, body))
        return pad_by_tolerances(box_union(path, body_bounds(&end)), body_span(body));
    return box_union(move_bound(request->rules, body, request->delta), body_surroundings(&end));
}

Box make_plain_move(Step *step, int32_t item) {
    const Body body = start_of_item(step, item);
    return move_alone(step, item, &body, body_bounds(&body), index_entry(&step->index, item)->box,
                      NULL);
}

// A bounce may go in any direction.
INLINE Box region_to_list(const Step *step, const Request *request, const Body *body, Box bounds) {
    Box region = request->rules->response == RESPONSE_BOUNCE
                     ? box_pad(bounds, vec_norm_inf(request->delta))
                     : move_hint(step->world, request->rules, body, request->delta);
    return pad_by_tolerances(region, (Vec){INFINITY, INFINITY});
}

// The level's shapes are looked up for a group of bodies at once, as in a batch.
void make_plain_moves(Step *step) {
    Group group;
    Body bodies[GROUP_SIZE];
    int32_t items[GROUP_SIZE];
    for (int32_t next = 0; next < step->listed_count && step_goes_on(step);) {
        for (group.size = 0; group.size < GROUP_SIZE && next < step->listed_count; next++) {
            IndexEntry *entry = index_entry(&step->index, next);
            const Request *request = &step->requests[entry->row];
            const Body body = start_of_item(step, next);
            if (entry->in_crowd) {
                step->plain_moves[next] = (Move){body_position(&body), .floor_id = -1};
                entry->box = crowd_reach(request, &body);
                entry->span = (float)lesser(vec_norm_inf(body_span(&body)), FLT_MAX);
                entry->path = PATH_UNKNOWN;
                continue;
            }
            items[group.size] = next;
            bodies[group.size] = body;
            group_add(&group, INFINITY, region_to_list(step, request, &body, entry->box),
                      (Vec){0, 0});
        }
        if (group.size > 1) group_gather(&group, &step->world->level.tree, step->output->isa);
        for (int i = 0; i < group.size; i++)
            index_entry(&step->index, items[i])->box =
                move_alone(step, items[i], &bodies[i], index_entry(&step->index, items[i])->box,
                           group.queries[i].region, group.size > 1 ? &group.queries[i] : NULL);
        step->work += (uint32_t)group.size;
    }
}

void drop_plain_contacts(Step *step, const bool *rows) {
    ListEntry *contacts = step->contacts.items;
    size_t kept = 0;
    for (size_t i = 0; i < step->contacts.count; i++)
        if (!rows[contacts[i].row]) contacts[kept++] = contacts[i];
    step->contacts.count = kept;
}

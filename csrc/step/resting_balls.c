// A pile of bouncing balls in which none can move. Each is slower than its `rest_speed`, and
// presses straight at one thing that it touches or into the wedge of two. If any ball is not so,
// the whole pile is left to the worklist.
#include "contact/nearby.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/islands.h"
#include "step/results.h"

typedef struct {
    Vec normal; // zero for none
    int64_t id;
    int32_t row; // of the other ball, or -1
} Hold;

// To each side of a ball's delta, the contact that opposes it most.
typedef struct {
    Hold sides[2];
} Wedge;

static void offer_hold(Wedge *wedge, Vec delta, Hold hold) {
    Hold *best = &wedge->sides[vec_cross(delta, hold.normal) > 0];
    double lead = vec_dot(vec_sub(best->normal, hold.normal), delta);
    if (vec_is_zero(best->normal) || lead > 0 || (lead == 0 && hold.id < best->id)) *best = hold;
}

// If one contact is enough, the other is dropped.
static bool stops(Wedge *wedge, Vec delta) {
    for (int i = 0; i < 2; i++) {
        Vec normal = wedge->sides[i].normal;
        if (vec_cross(delta, normal) != 0 || vec_dot(delta, normal) >= 0) continue;
        wedge->sides[!i].normal = (Vec){0, 0};
        return true;
    }
    return vec_cross(wedge->sides[1].normal, wedge->sides[0].normal) > PARALLEL;
}

static bool is_held_still(Step *step, int32_t item, Wedge *wedge) {
    const IndexEntry *entry = index_entry(&step->index, item);
    const Body body = start_of_item(step, item);
    Vec delta = step->requests[entry->row].delta;
    Query query;
    query_scenery(step, entry, body_surroundings(&body), NULL, &query);
    if (query.near_count != 0 && overlaps_any(&query, &body, 0)) return false;
    ContactSearch search;
    search_contacts(&search, &query, &body, (Vec){0, 0}, 0);
    for (const Contact *contact; (contact = next_contact(&search));)
        offer_hold(wedge, delta, (Hold){contact_normal(contact), contact_id(contact), -1});
    return stops(wedge, delta);
}

// As in the mover, the more level side is the floor, and a steep or even wedge has `up` for its
// normal.
static void report_rest(Step *step, int32_t item, const Wedge *wedge) {
    const IndexEntry *entry = index_entry(&step->index, item);
    const Request *request = &step->requests[entry->row];
    const UpBasis basis = {request->rules->up, request->rules->limit};
    Move *move = &step->plain_moves[item];
    const Body body = start_of_item(step, item);
    *move = (Move){vec_clear_negative_zero(body_position(&body)), .floor_id = -1};
    double rise = 0;
    for (const Hold *hold = wedge->sides; hold < wedge->sides + 2; hold++) {
        if (vec_is_zero(hold->normal)) continue;
        report_row_contact(step, entry->row, hold->id, hold->normal);
        report_row_contact(step, hold->row, id_of_item(step, item), vec_negate(hold->normal));
        SurfaceKind kind = surface_kind(&basis, hold->normal);
        move->on_wall |= kind == SURFACE_WALL;
        move->on_ceiling |= kind == SURFACE_CEILING;
        double own = rise_of(&basis, hold->normal);
        if (own <= 0 || own < rise) continue;
        move->floor_normal =
            kind == SURFACE_FLOOR && own > rise ? vec_clear_negative_zero(hold->normal) : basis.up;
        if (own > rise || hold->id < move->floor_id) move->floor_id = hold->id;
        move->on_floor = true;
        rise = own;
    }
}

void solve_resting_balls(const Islands *islands) {
    Step *step = islands->step;
    Wedge *wedges = step_take(step, &step->scratch, (size_t)step->listed_count * sizeof *wedges);
    bool *rests = step_take(step, &step->scratch, (size_t)step->request_count);
    if (!wedges || !rests) return;
    memset(wedges, 0, (size_t)step->listed_count * sizeof *wedges);
    memset(rests, false, (size_t)step->request_count);
    for (size_t i = 0; i < islands->touching.count; i++) {
        Match pair = ((const Match *)islands->touching.items)[i];
        const int32_t items[] = {match_search(pair), match_item(pair)};
        const Body balls[] = {start_of_item(step, items[0]), start_of_item(step, items[1])};
        Vec normal = vec_unit(body_offset(&balls[1], &balls[0]));
        for (int k = 0; k < 2; k++)
            offer_hold(&wedges[items[k]], delta_of_item(step, items[k]),
                       (Hold){k ? vec_negate(normal) : normal, id_of_item(step, items[!k]),
                              index_entry(&step->index, items[!k])->row});
    }
    for (int32_t item = 0; item < step->listed_count && step_goes_on(step); item++)
        if (kind_of(islands, item) == ISLAND_RESTING && !is_held_still(step, item, &wedges[item]))
            islands->kinds[root_of(islands, item)] = ISLAND_GENERAL;
    for (int32_t item = 0; item < step->listed_count; item++)
        rests[index_entry(&step->index, item)->row] = kind_of(islands, item) == ISLAND_RESTING;
    drop_plain_contacts(step, rests);
    for (int32_t i = 0; i < step->listed_count; i++) {
        int32_t item = match_item(islands->by_id[i]);
        if (rests[index_entry(&step->index, item)->row]) report_rest(step, item, &wedges[item]);
    }
}

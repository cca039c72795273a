#include "mover/fast_paths.h"

#include "mover/ground_info.h"
#include "mover/log.h"
#include "mover/stride.h"
#include "mover/tile_moves.h"

// The facet that a body stands on. A peak is the end of two pieces, so it has two contacts.
typedef struct {
    int count;
    Contact contacts[2 + MOST_PAIR_CONTACTS];
} Support;

// Fills in a Support that is empty. False unless the body stands well within one facet, and is
// clear of the pieces that have it.
static bool find_single_support(const Query *query, const UpBasis *basis, const Body *body,
                                double run, double margin, Support *support) {
    PieceSearch search;
    search_pieces(&search, query, box_pad(body_bounds(body), margin));
    for (const Piece *piece; support->count <= 2 && (piece = next_piece(&search));) {
        if (pair_stays_apart(body, body, search.shape, piece, margin)) continue;
        support->count += pair_contacts(body, search.shape, piece, basis->up, 0,
                                        support->contacts + support->count);
        if (support->count > 0 && contact_is_arc(support->contacts)) return false;
    }
    const Contact *first = support->contacts;
    if (support->count == 0 || support->count > 2 || !is_floor(basis, contact_normal(first)))
        return false;
    int side = run < 0 ? -1 : 1;
    for (const Contact *contact = first; contact < first + support->count; contact++) {
        const Facet *facet = &contact->facet;
        double clearance = margin + contact->slop;
        if (contact_is_arc(contact) || contact_reach(contact, side) <= fabs(run) + clearance ||
            contact_reach(contact, -side) <= clearance || (run != 0 && fabs(run) <= clearance) ||
            !facet_blocks(facet) || pair_overlaps(body, facet->shape, facet->piece))
            return false;
    }
    return support->count == 1 ||
           (vec_equal(first[0].point, first[1].point) && first[0].width + first[1].width == 0 &&
            vec_equal(contact_normal(&first[0]), basis->up) &&
            vec_equal(contact_normal(&first[1]), basis->up));
}

// Whether nothing but the pieces of two facets is near the path, not even a sensor.
INLINE bool is_way_open(const Query *query, const Body *from, const Body *to, double margin,
                        const Facet *a, const Facet *b) {
    Box region = box_pad(box_union(body_bounds(from), body_bounds(to)), margin);
    for (int i = 0; i < query->near_count; i++) {
        const Shape *shape = query->near_shapes[i];
        if (!boxes_meet(shape->piece.bounds, region)) continue;
        bool stood_on = shape == a->shape || shape == b->shape;
        if (!shape->outline) {
            if (!stood_on && !pair_stays_apart(from, to, shape, &shape->piece, margin))
                return false;
            continue;
        }
        if (!stood_on && body_overlaps(from, shape)) return false;
        EdgeSearch search;
        search_edges_in(&search, shape->outline, region);
        for (const Piece *edge; (edge = next_edge(&search));)
            if (edge != a->piece && edge != b->piece &&
                !pair_stays_apart(from, to, shape, edge, margin))
                return false;
    }
    return box_contains(query->region, region);
}

INLINE bool walk_on_one_facet(const PlainMove *asked, const UpBasis *basis, const Support *support,
                              Move *move) {
    const Body *body = asked->body;
    const Contact *floor = &support->contacts[0], *other = &support->contacts[support->count - 1];
    double run = run_of(basis, asked->delta), descent = descent_toward(basis, floor, sign_of(run));
    if (descent > 0 && !asked->rules->stick) return false;
    Body end = *body;
    if (run != 0) {
        Walker walker = walker_for(basis, body, run);
        end = plan_stride(basis, body, &walker, floor, INFINITY).target;
    }
    if (!is_way_open(asked->query, body, &end, asked->margin, &floor->facet, &other->facet))
        return false;
    int64_t id = contact_id(contact_id(other) < contact_id(floor) ? other : floor);
    finish_walk(
        asked, &(PlainWalk){body_position(&end), contact_normal(floor), id, id, descent < 0}, move);
    return true;
}

// A flight that is within the bounds of slopes or polygons, and stays clear of them.
INLINE bool fly_over_slopes(const PlainMove *asked, Move *move) {
    const Facet none = {.shape = NULL};
    Body end = body_shift(*asked->body, asked->delta);
    if (!is_way_open(asked->query, asked->body, &end, asked->margin, &none, &none)) return false;
    fly_freely(body_position(asked->body), asked->delta, move);
    return true;
}

static OUT_OF_LINE bool try_slope_moves(const PlainMove *asked, bool may_walk, Move *move) {
    const UpBasis basis = {asked->rules->up, asked->rules->limit};
    Support support;
    support.count = 0;
    if (may_walk && find_single_support(asked->query, &basis, asked->body,
                                        run_of(&basis, asked->delta), asked->margin, &support))
        return walk_on_one_facet(asked, &basis, &support, move);
    return support.count == 0 && fly_over_slopes(asked, move);
}

INLINE bool is_open_air(const Query *query, Box region) {
    bool open = true;
    for (int i = 0; i < query->near_count; i++)
        open &= !boxes_meet(query->near_shapes[i]->piece.bounds, region);
    return open;
}

// The filter margin: no stage of the mover looks at a shape that is further than this from the
// body.
INLINE double filter_margin(double scale, Vec span) {
    return (2 * user_tolerance(scale, span)) + search_margin(scale);
}

bool is_open_air_around(const Query *query, const Box *region) {
    Box around = box_pad(*region, filter_margin(box_norm_inf(*region), (Vec){INFINITY, INFINITY}));
    return query->near_count >= 0 && box_contains(query->region, around) &&
           is_open_air(query, around);
}

static bool try_plain_moves(const Query *query, const MoveRules *rules, const Body *body, Vec delta,
                            const MoveLog *log, Move *move) {
    Box reach = body_cast_by(body, delta).reach;
    double margin = filter_margin(box_norm_inf(reach), body_span(body));
    reach = box_pad(reach, margin);
    if (query->near_count < 0 || !box_contains(query->region, reach)) return false;
    if (is_open_air(query, reach)) {
        fly_freely(body_position(body), delta, move);
        return true;
    }

    const UpBasis basis = {rules->up, rules->limit};
    double run = run_of(&basis, delta);
    if (vec_is_zero(basis.up) || rules->response != RESPONSE_SLIDE || rules->drop_through ||
        (run != 0 && fabs(run) <= margin))
        return false;
    const PlainMove asked = {query, rules, body, delta, log, margin, reach};
    bool upright = fabs(basis.up.y) == 1 && basis.up.x == 0 && !body->hull;
    bool may_walk = rise_of(&basis, delta) <= 0;
    PlainWalk walk;
    if (upright && may_walk && walk_on_level_boxes(&asked, body, delta.x, &walk)) {
        finish_walk(&asked, &walk, move);
        return true;
    }
    return (upright && body_is_box(body) && try_tile_moves(&asked, move)) ||
           try_slope_moves(&asked, may_walk, move);
}

// The sensors that a body starts in are listed first, whatever its path is. So they need not keep
// it from a fast path. Any other sensor that is near the path still does.
static OUT_OF_LINE bool try_from_sensors(const Query *query, const MoveRules *rules,
                                         const Body *body, Vec delta, const MoveLog *log,
                                         Move *move) {
    Query others;
    start_query(&others, query->world, query->filter, query->excluded);
    others.region = query->region;
    others.near_count = 0;
    size_t first = log->sensed->count;
    for (int i = 0; i < query->near_count; i++) {
        const Shape *shape = query->near_shapes[i];
        if ((shape->traits & IS_SENSOR) && body_overlaps(body, shape)) {
            log_sensor_at_start(log, first, shape->id);
        } else {
            others.near_shapes[others.near_count++] = shape;
        }
    }
    if (try_plain_moves(&others, rules, body, delta, log, move)) return true;
    log->sensed->count = first;
    return false;
}

bool try_fast_paths(const Query *query, const MoveRules *rules, const Body *body, Vec delta,
                    const MoveLog *log, Move *move) {
    for (int i = 0; query->world->sensor_count > 0 && i < query->near_count; i++)
        if (query->near_shapes[i]->traits & IS_SENSOR)
            return try_from_sensors(query, rules, body, delta, log, move);
    return try_plain_moves(query, rules, body, delta, log, move);
}

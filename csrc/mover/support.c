// What keeps a body from falling.
#include "mover/state.h"

const Contact *find_support(Mover *mover) {
    const GroundInfo *ground = mover_ground_info(mover);
    if (contact_exists(&ground->floor)) return &ground->floor;
    const Contact *slope = steep_slope(&mover->basis, ground);
    Contact stop;
    // Being wedged counts, so that a player can jump out.
    if (slope && (is_wedged(mover->route.query, &mover->basis, &mover->route.body, slope, &stop) ||
                  is_step(mover, slope)))
        return slope;
    return NULL;
}

const Contact *settle(Mover *mover) {
    const Contact *support = find_support(mover);
    Body *body = &mover->route.body, before = *body;
    if (support || !close_gap(mover->route.query, &mover->basis, &mover->ground, body))
        return support;
    support = find_support(mover);
    Body after = *body;
    *body = before;
    if (support) advance(&mover->route, &after);
    return support;
}

void report_support(Mover *mover, const Contact *support) {
    const UpBasis *basis = &mover->basis;
    Move *move = mover->move;
    move->on_floor = true;
    move->floor_id = contact_id(support);
    move->floor_normal = contact_normal(support);
    if (!is_floor(basis, move->floor_normal)) move->floor_normal = basis->up;

    // The two sides of a symmetric valley support the body equally, so the normal is `up` and the
    // lower id counts.
    const Contact *tracks = mover->ground.tracks;
    double lean = run_of(basis, contact_normal(support));
    for (int i = 0; i < 2 && lean != 0; i++) {
        if (!contact_exists(&tracks[i]) || run_of(basis, contact_normal(&tracks[i])) != -lean)
            continue;
        move->floor_normal = basis->up;
        if (contact_id(&tracks[i]) < move->floor_id) move->floor_id = contact_id(&tracks[i]);
    }
}

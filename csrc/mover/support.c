// What keeps a body from falling.
#include "mover/state.h"

const Contact *find_support(Mover *mover) {
    const Footing *footing = mover_footing(mover);
    if (contact_exists(&footing->floor)) return &footing->floor;
    const Contact *slope = steep_slope(&mover->frame, footing);
    Contact stop;
    // Being wedged counts, so that a player can jump out.
    if (slope && (is_wedged(mover->route.query, &mover->frame, &mover->route.body, slope, &stop) ||
                  is_step(mover, slope)))
        return slope;
    return NULL;
}

const Contact *settle(Mover *mover) {
    const Contact *support = find_support(mover);
    Body *body = &mover->route.body, before = *body;
    if (support || !close_gap(mover->route.query, &mover->frame, &mover->footing, body))
        return support;
    support = find_support(mover);
    Body after = *body;
    *body = before;
    if (support) advance(&mover->route, &after);
    return support;
}

void report_support(Mover *mover, const Contact *support) {
    const Frame *frame = &mover->frame;
    Move *move = mover->move;
    move->on_floor = true;
    move->floor_id = contact_id(support);
    move->floor_normal = contact_normal(support);
    if (!is_floor(frame, move->floor_normal)) move->floor_normal = frame->up;

    // The two sides of an even valley hold the body alike.
    const Contact *tracks = mover->footing.tracks;
    double lean = run_of(frame, contact_normal(support));
    for (int i = 0; i < 2 && lean != 0; i++) {
        if (!contact_exists(&tracks[i]) || run_of(frame, contact_normal(&tracks[i])) != -lean)
            continue;
        move->floor_normal = frame->up;
        if (contact_id(&tracks[i]) < move->floor_id) move->floor_id = contact_id(&tracks[i]);
    }
}

// Steps. A step is any stretch between two floors that is too steep to be one, and whose whole
// height is at most the step height. A body can stand on its side.
#include "mover/climb.h"
#include "mover/state.h"

static Route trial_of(const Mover *mover) {
    return route_from(mover->route.query, mover->route.body);
}

// The height of the lowest contact that the body stands on. A wedged body hangs below its contacts,
// so for it the height of its feet counts.
static double standing_height(Mover *mover) {
    const UpBasis *basis = &mover->basis;
    const Body *body = &mover->route.body;
    const GroundInfo *ground = mover_ground_info(mover);
    const Contact *slope = contact_exists(&ground->floor) ? NULL : steep_slope(basis, ground);
    Contact stop;
    if (slope && is_wedged(mover->route.query, basis, body, slope, &stop))
        return height_of_feet(basis, body);
    double height = INFINITY;
    const Contact *contacts[] = {&ground->floor, &ground->tracks[0], &ground->tracks[1]};
    for (int i = 0; i < COUNT_OF(contacts); i++)
        if (contact_exists(contacts[i])) height = lesser(height, height_of(basis, contacts[i]));
    return height < INFINITY ? height : height_of_feet(basis, body);
}

bool step_up(Mover *mover, Walker *walker, const Contact *riser) {
    const Contact first = *riser;
    double highest = standing_height(mover) + greater(mover->rules->step_height, mover->tolerance);
    Route trial = trial_of(mover);
    Walker probe = unbounded_walker(walker->side);
    if (climb_up(&mover->basis, &trial, &probe, &first, highest) != CLIMB_DONE) return false;
    // A slope under a roof may leave room at its very edge, but none to stand on it.
    GroundInfo top;
    find_ground_info(trial.query, &mover->basis, &trial.body, &top);
    if (!contact_exists(&top.floor)) return false;
    if (climb_up(&mover->basis, &mover->route, walker, &first, highest) == CLIMB_PARTWAY)
        walker->remaining = 0;
    return true;
}

bool step_down(Mover *mover, Walker *walker, double height) {
    double lowest = standing_height(mover) - greater(height, mover->tolerance), reached;
    Route trial = trial_of(mover);
    // A round body rolls about its radius further than the move would go, and searches all the way.
    // So the shapes there are listed once.
    Query wider;
    if (body_radius(&trial.body) > 0) {
        Box around = box_pad(body_bounds(&trial.body), (2 * body_radius(&trial.body)) + height);
        query_init_over(&wider, trial.query, around);
        trial.query = &wider;
    }
    Walker probe = unbounded_walker(walker->side);
    if (climb_down(&mover->basis, &trial, &probe, lowest, &reached) != CLIMB_DONE) return false;
    climb_down(&mover->basis, &mover->route, walker, lowest, &reached);
    return true;
}

bool is_step(const Mover *mover, const Contact *slope) {
    const UpBasis *basis = &mover->basis;
    double height = mover->rules->step_height, foot;
    if (height == 0 || mover->rules->response != RESPONSE_SLIDE) return false;
    int downhill = sign_of(run_of(basis, contact_normal(slope)));
    Route down = trial_of(mover), up = down;
    Walker probes[] = {unbounded_walker(downhill), unbounded_walker(-downhill)};
    return climb_down(basis, &down, &probes[0], height_of(basis, slope) - height, &foot) ==
               CLIMB_DONE &&
           climb_up(basis, &up, &probes[1], slope, foot + height) == CLIMB_DONE;
}

// Moving one actor, by the ordinary move against the others where they are. A move is first tried.
// If that shows someone who should have gone before it, or whom it pushes, they move and it is
// tried again. Chains can be as long as there are bodies, so the tasks wait on a stack of their
// own.
#include "together/stage.h"

// A push over a change of slope falls short, and takes a few tries to make up.
enum { MOST_TRIES = 6 };

// Each trial without some bodies can show more that stand beside them.
enum { MOST_FREE_TRIALS = 3 };

typedef struct {
    int32_t actor;
    bool own;      // its own move; otherwise it is pushed by `delta`
    bool forceful; // it pushes even those that are not pushable
    bool gentle;   // the push began with a pushable body, so others can resist it
    bool started;
    bool held_down; // its riders have no room to go with it
    bool pushed;    // it has pushed, at the count of displacements below
    int tries;
    double until;
    Vec delta;
    uint64_t displacements;
} Task;

// One try at a task.
typedef struct {
    Stage *stage;
    Task task;
    size_t place; // of the task, on the stack
    Actor *actor;
    MoveRules rules;
    Vec velocity;
    double share;
    Box region;
} Attempt;

typedef struct {
    Move move;
    Body end;
    List *contacts, *sensed;
} Trial;

static void add_task(Stage *stage, Task task) {
    Task *place = stage_push(stage, &stage->tasks, sizeof *place);
    if (place) *place = task;
}

// One that has been stopped often enough goes to the end of the frame, which bounds the work.
static void add_own_move(Stage *stage, const Actor *actor, double until) {
    add_task(stage, (Task){.actor = index_of(stage, actor),
                           .own = true,
                           .gentle = actor->pushable,
                           .until = actor->turns_left > 0 ? until : 1});
}

static bool lags(const Actor *actor, double until) { return actor->time < until && !actor->moving; }

// Two bodies that do not meet can move one after the other, in one order if not in both. The other
// one goes first if it is in the actor's way, or if the actor would end in its way.
static bool goes_first(const Attempt *attempt, Vec way, const Actor *other) {
    const Stage *stage = attempt->stage;
    const Actor *actor = attempt->actor;
    if (actor->support == index_of(stage, other)) return true;
    if (other->support == attempt->task.actor) return false;
    const Vec still = {0, 0};
    Vec its_way = vec_scale(heading_of(stage, other), attempt->task.until - other->time);
    if (vec_is_zero(its_way) || vec_is_zero(way)) return false;
    if (sees(actor, other) && bodies_collide(&actor->body, way, &other->body, still)) return true;
    Body end = body_shift(actor->body, way);
    return sees(other, actor) && bodies_collide(&other->body, its_way, &end, still) &&
           !bodies_collide(&other->body, its_way, &actor->body, still);
}

static bool send_leaders_first(const Attempt *attempt) {
    Stage *stage = attempt->stage;
    size_t waiting = stage->tasks.count;
    Vec way = vec_scale(heading_of(stage, attempt->actor), attempt->share);
    for (size_t i = 0; i < stage->nearby.count; i++) {
        const Actor *other = actor_in(stage, &stage->nearby, i);
        if (lags(other, attempt->task.until) && goes_first(attempt, way, other))
            add_own_move(stage, other, attempt->task.until);
    }
    return stage->tasks.count > waiting;
}

static bool is_marked(const Stage *stage, const Actor *actor, const Actor *other) {
    return other->mark == stage->mark;
}

static bool mark(Stage *stage, Actor *actor) {
    bool fresh = actor->mark != stage->mark;
    actor->mark = stage->mark;
    return fresh;
}

// Riders go with it, so they are not in its way. True if it has any.
static bool leave_out_riders(const Attempt *attempt) {
    Stage *stage = attempt->stage;
    bool any = false;
    stage->mark++;
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (other->support != attempt->task.actor) continue;
        any = true;
        if (!attempt->task.held_down) mark(stage, other);
    }
    return any;
}

static Trial try_move(const Attempt *attempt, int which) {
    Stage *stage = attempt->stage;
    const Body *body = &attempt->actor->body;
    Trial trial = {.contacts = &stage->trial_contacts[which],
                   .sensed = &stage->trial_sensed[which]};
    trial.contacts->count = trial.sensed->count = 0;
    Query query;
    look(stage, attempt->actor, body, attempt->region, is_marked, &query);
    query_move(&query, &attempt->rules, body, attempt->velocity, attempt->share,
               &(MoveLog){trial.contacts, trial.sensed, 0}, &trial.move);
    trial.end = body_moved_to(body, trial.move.position);
    return trial;
}

static const ListEntry *contact_in(const Trial *trial, size_t i) {
    return (const ListEntry *)trial->contacts->items + i;
}

static bool send_blockers_first(const Attempt *attempt, const Trial *trial) {
    Stage *stage = attempt->stage;
    size_t waiting = stage->tasks.count;
    for (size_t i = 0; i < trial->contacts->count; i++) {
        const Actor *other = near_with_id(stage, contact_in(trial, i)->id);
        if (other && lags(other, attempt->task.until) && !vec_is_zero(heading_of(stage, other)))
            add_own_move(stage, other, attempt->task.until);
    }
    return stage->tasks.count > waiting;
}

static bool is_underfoot(const Stage *stage, const Actor *actor, const Actor *other) {
    Vec up = stage->basis.up;
    return actor->support == index_of(stage, other) ||
           (!vec_is_zero(up) &&
            body_extent(&other->body, up) <=
                body_tolerance(&actor->body) - body_extent(&actor->body, vec_negate(up)));
}

// A gentle push takes no body against the way that it walks. Otherwise a crowd of pushable bodies
// would push each other round in circles for ever.
static bool resists(const Attempt *attempt, const Actor *actor, Vec shift) {
    if (!attempt->task.gentle || !actor->order || vec_is_zero(shift)) return false;
    Vec up = attempt->stage->basis.up, walk = actor->order->delta;
    return goes_into(vec_is_zero(up) ? walk : project_on(walk, up), vec_unit(shift));
}

// `normal` is that of the other one's side.
static bool can_push(const Attempt *attempt, const Actor *other, Vec normal) {
    const Stage *stage = attempt->stage;
    if (attempt->rules.response == RESPONSE_BOUNCE || is_floor(&stage->basis, normal) ||
        other->shoving || other->crushed || other->pushes_left == 0)
        return false;
    if (attempt->task.forceful || other->support == attempt->task.actor) return true;
    return other->pushable && !resists(attempt, other, vec_negate(normal));
}

// Whether a body that has just reached another is not held back by it.
static bool gives_way(const Attempt *attempt, const Actor *other, Vec normal) {
    const Stage *stage = attempt->stage;
    if (attempt->rules.response == RESPONSE_BOUNCE && attempt->task.until < 1)
        return other->time < 1 && other->turns_left > 0 && sees(other, attempt->actor);
    if (is_floor(&stage->basis, normal) &&
        (attempt->task.until == 1 || attempt->actor->support == index_of(stage, other)))
        return false;
    return goes_into(heading_of(stage, other), normal) ||
           goes_into(vec_sub(body_position(&other->body), other->move.position), normal);
}

// Leaves out of the next trial those in this one that give way or can be pushed. True if any.
static bool leave_out_yielding(const Attempt *attempt, const Trial *trial) {
    Stage *stage = attempt->stage;
    bool any = false, pushes = false;
    for (size_t i = 0; i < trial->contacts->count; i++) {
        const ListEntry *contact = contact_in(trial, i);
        Actor *other = near_with_id(stage, contact->id);
        bool pushed = other && can_push(attempt, other, contact->normal);
        if (pushed || (other && gives_way(attempt, other, contact->normal)))
            any |= mark(stage, other);
        pushes |= pushed;
    }
    for (size_t i = 0; pushes && i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (other->pushable && !is_underfoot(stage, attempt->actor, other)) mark(stage, other);
    }
    return any;
}

// How far the other one must go against a normal, to be clear of a body.
static double depth_in(const Body *body, const Actor *other, Vec normal) {
    return body_extent(body, vec_negate(normal)) + body_extent(&other->body, normal);
}

// The delta that takes another body out of the way to `goal`. A wall is pushed along the ground.
static Vec push_for(const Attempt *attempt, const Body *goal, const Actor *other, Vec normal) {
    const UpBasis *basis = &attempt->stage->basis;
    Vec way = body_offset(&attempt->actor->body, goal);
    double depth = lesser(depth_in(goal, other, normal), -vec_dot(way, normal));
    if (depth <= contact_slop(body_scale(goal))) return (Vec){0, 0};
    if (vec_is_zero(basis->up) || surface_kind(basis, normal) != SURFACE_WALL)
        return vec_scale(normal, -depth);
    int side = -sign_of(run_of(basis, normal));
    double run = lesser(depth / fabs(run_of(basis, normal)), side * run_of(basis, way));
    if (other->move.on_floor) run /= rise_of(basis, other->move.floor_normal);
    return basis_vec(basis, side * clamp(run, 0, MAX_COORDINATE), 0);
}

// Of a stack that is in the way, the lowest is pushed, and the rest ride it.
static Actor *foot_of_stack(const Attempt *attempt, const Body *goal, Actor *other, Vec normal) {
    const Stage *stage = attempt->stage;
    for (size_t steps = stage->nearby.count; steps > 0 && other->support != NOBODY; steps--) {
        Actor *below = &stage->actors[other->support];
        if (below == attempt->actor || !sees(attempt->actor, below) ||
            is_underfoot(stage, attempt->actor, below) || !can_push(attempt, below, normal) ||
            depth_in(goal, below, normal) < depth_in(goal, other, normal) - body_tolerance(goal) ||
            depth_in(&attempt->actor->body, below, normal) > body_tolerance(goal))
            break;
        other = below;
    }
    return other;
}

static bool push_blockers(const Attempt *attempt, const Trial *trial, const Body *goal) {
    Stage *stage = attempt->stage;
    size_t waiting = stage->tasks.count;
    for (size_t i = 0; i < trial->contacts->count; i++) {
        Vec normal = contact_in(trial, i)->normal;
        Actor *other = near_with_id(stage, contact_in(trial, i)->id);
        if (!other || !can_push(attempt, other, normal)) continue;
        other = foot_of_stack(attempt, goal, other, normal);
        Vec delta = push_for(attempt, goal, other, normal);
        if (vec_is_zero(delta) || !mark(stage, other)) continue;
        other->pushes_left--;
        if (attempt->task.own)
            record(stage, &stage->contacts, attempt->actor, contact_in(trial, i), 1);
        add_task(stage, (Task){.actor = index_of(stage, other),
                               .forceful = attempt->task.forceful,
                               .gentle = attempt->task.gentle,
                               .until = attempt->task.until,
                               .delta = delta});
    }
    return stage->tasks.count > waiting;
}

// A body that the actor has met may have gone by since, or met it corner to corner, and then the
// trial knows nothing of it.
// True if it has held the actor back, so that the trial is to be made again.
static bool heed_encounter(Attempt *attempt, const Trial *trial) {
    Stage *stage = attempt->stage;
    Actor *actor = attempt->actor;
    Encounter met = actor->encounter;
    if (!attempt->task.own || met.other == NOBODY) return false;
    const Actor *other = &stage->actors[met.other];
    bool stops = attempt->rules.response == RESPONSE_STOP;
    bool stayed = vec_equal(body_position(&other->body), met.place);
    Body straight = body_shift(actor->body, vec_scale(attempt->velocity, attempt->share));
    // A contact at the very end of the trial has held nothing back.
    bool deflected = !stops && has_moved(&straight, &trial->end);
    if ((stayed && deflected) || can_push(attempt, other, met.normal)) return false;
    for (size_t i = 0; deflected && i < trial->contacts->count; i++)
        if (contact_in(trial, i)->id == other->shape.id) return false;
    double excess = -vec_dot(attempt->velocity, met.normal) - (stops ? 0 : met.speed);
    if (excess <= 0) return false;

    actor->encounter.other = NOBODY;
    bool wall = surface_kind(&stage->basis, met.normal) == SURFACE_WALL;
    Vec *velocity = &actor->move.next_delta;
    if (wall && !vec_is_zero(stage->basis.up)) {
        double run = run_of(&stage->basis, *velocity),
               cut = excess / run_of(&stage->basis, met.normal);
        if (run * cut >= 0) return false;
        run = fabs(cut) < fabs(run) ? run + cut : 0;
        *velocity = basis_vec(&stage->basis, run, rise_of(&stage->basis, *velocity));
    } else {
        *velocity = vec_add(*velocity, vec_scale(met.normal, excess));
    }
    actor->move.on_wall |= wall;
    actor->move.on_ceiling |= !wall;
    record(stage, &stage->contacts, actor, &(ListEntry){0, other->shape.id, met.normal}, 1);
    attempt->velocity = *velocity;
    if (stops) attempt->share = 0;
    return true;
}

static void keep_trial(const Attempt *attempt, const Trial *trial, Vec shift) {
    Stage *stage = attempt->stage;
    Actor *actor = attempt->actor;
    Move *move = &actor->move;
    Vec heading = heading_of(stage, actor);
    // One that its support has pushed up is about to stand on it again.
    if (actor->support == NOBODY || !stage->actors[actor->support].shoving || attempt->task.own) {
        move->on_floor = trial->move.on_floor;
        move->floor_id = trial->move.floor_id;
        move->floor_normal = trial->move.floor_normal;
    }
    actor->unsure = move->on_floor && near_with_id(stage, move->floor_id);
    if (actor->support != NOBODY) {
        int64_t id = stage->actors[actor->support].shape.id;
        if (id != move->floor_id && id != cling_of(actor)) actor->support = NOBODY;
    }
    record(stage, &stage->sensed, actor, trial->sensed->items, trial->sensed->count);
    if (!attempt->task.own) {
        actor->carried = vec_add(actor->carried, shift);
        if (!vec_is_zero(shift)) note_change(stage, actor);
        return;
    }
    record(stage, &stage->contacts, actor, trial->contacts->items, trial->contacts->count);
    move->next_delta = trial->move.next_delta;
    move->on_wall |= trial->move.on_wall;
    move->on_ceiling |= trial->move.on_ceiling;
    move->stuck |= trial->move.stuck;
    bool stopped = attempt->rules.response == RESPONSE_STOP &&
                   (trial->contacts->count > 0 || attempt->share == 0);
    actor->time = stopped || move->stuck ? 1 : attempt->task.until;
    if (actor->turns_left > 0) actor->turns_left--;
    actor->encounter.other = NOBODY;
    if (!vec_equal(heading, heading_of(stage, actor)) || trial->contacts->count > 0)
        note_change(stage, actor);
}

// Everywhere that a move can go, unless it starts in a solid or gains speed in a bounce.
static Box region_of(const Attempt *attempt) {
    const MoveRules *rules = &attempt->rules;
    const Body *body = &attempt->actor->body;
    double way = (vec_length(attempt->velocity) * attempt->share) + rules->step_height +
                 vec_norm_inf(rules->nudge);
    Box region = box_pad(body_bounds(body), way);
    return box_pad(region, 16 * user_tolerance(box_norm_inf(region), body_span(body)));
}

// The trial among all the bodies near it. True if it has riders.
static bool first_trial(Attempt *attempt, Trial *trial) {
    for (;;) {
        bool carries = leave_out_riders(attempt);
        *trial = try_move(attempt, 0);
        Box end = body_bounds(&trial->end);
        if (USUALLY(box_contains(attempt->region, end))) return carries;
        attempt->region = box_grow(box_union(attempt->region, end), box_size(end));
        find_near(attempt->stage, attempt->actor, attempt->region);
    }
}

// A slide never goes against the delta that it began with. One that is made in parts could, since
// each part begins with what the last has left of the delta.
static bool turns_back(const Attempt *attempt, const Trial *trial) {
    const Actor *actor = attempt->actor;
    return attempt->task.own && actor->time > 0 && attempt->rules.response == RESPONSE_SLIDE &&
           vec_is_zero(attempt->rules.up) &&
           vec_dot(body_offset(&actor->body, &trial->end), actor->order->delta) < 0;
}

static Task *task_of(const Attempt *attempt) {
    return (Task *)attempt->stage->tasks.items + attempt->place;
}

// False if the task is to be tried again, after any that this adds.
static bool attempt_task(Stage *stage, size_t place) {
    Attempt attempt = {stage, ((const Task *)stage->tasks.items)[place], .place = place};
    const Task *task = &attempt.task;
    Actor *actor = attempt.actor = &stage->actors[task->actor];
    attempt.rules = *stage->rules;
    attempt.rules.drop_through = task->own && actor->order && actor->order->rules->drop_through;
    if (!task->own) attempt.rules.response = RESPONSE_SLIDE;
    attempt.velocity = task->own ? actor->move.next_delta : task->delta;
    attempt.share = task->own ? task->until - actor->time : 1;
    attempt.region = region_of(&attempt);
    find_near(stage, actor, attempt.region);
    task_of(&attempt)->tries++;
    if (task->own && task->tries == 0 && send_leaders_first(&attempt)) return false;
    if (task->own) attempt.velocity = without_deepening(stage, actor, attempt.velocity);

    Trial trial;
    bool carries = first_trial(&attempt, &trial), may_wait = task->tries < MOST_TRIES;
    if (may_wait && send_blockers_first(&attempt, &trial)) return false;
    if (heed_encounter(&attempt, &trial)) first_trial(&attempt, &trial);

    Trial free = trial;
    for (int i = 0; i < MOST_FREE_TRIALS && leave_out_yielding(&attempt, &free); i++)
        free = try_move(&attempt, 1);
    stage->mark++;
    bool in_vain = task->pushed && task->displacements == stage->displacements;
    if (may_wait && !in_vain && push_blockers(&attempt, &trial, &free.end)) {
        task_of(&attempt)->pushed = actor->shoving = true;
        task_of(&attempt)->displacements = stage->displacements;
        return false;
    }

    if (turns_back(&attempt, &trial)) {
        trial.end = actor->body;
        trial.move.next_delta = (Vec){0, 0};
    }
    const Body end = trial.end;
    Vec shift = body_offset(&actor->body, &end);
    if (!task->own && actor->support == NOBODY && resists(&attempt, actor, shift)) return true;
    if (!carries || vec_is_zero(shift)) {
        place_actor(stage, actor, &end);
    } else if (move_with_riders(stage, actor, &end)) {
        find_near(stage, actor, attempt.region);
    } else if (task->held_down) {
        place_actor(stage, actor, &end);
        find_near(stage, actor, attempt.region);
    } else {
        task_of(&attempt)->held_down = true;
        return false;
    }
    // To end against a body that gives way is not to be blocked by it.
    bool unhindered = body_distance(&end, &free.end) <= body_tolerance(&end);
    keep_trial(&attempt, unhindered ? &free : &trial, shift);
    return true;
}

static void run_tasks(Stage *stage) {
    while (stage->tasks.count > 0 && goes_on(stage)) {
        size_t top = stage->tasks.count - 1;
        Task *task = (Task *)stage->tasks.items + top;
        Actor *actor = &stage->actors[task->actor];
        bool own = task->own;
        if (!task->started && own && !lags(actor, task->until)) {
            stage->tasks.count = top;
            continue;
        }
        task->started = true;
        actor->moving |= own;
        if (!attempt_task(stage, top)) continue;
        if (own) actor->moving = false;
        actor->shoving = false;
        stage->tasks.count = top;
    }
}

void advance_actor(Stage *stage, Actor *actor, double until) {
    if (!lags(actor, until)) return;
    add_own_move(stage, actor, until);
    run_tasks(stage);
}

void force_actor(Stage *stage, Actor *actor, Vec delta) {
    add_task(stage, (Task){.actor = index_of(stage, actor), .forceful = true, .delta = delta});
    run_tasks(stage);
}

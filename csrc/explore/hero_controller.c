#include "explore/hero_controller.h"

#include "contact/nearby.h"
#include "explore/cells.h"
#include "explore/nearby_cache.h"
#include "hero/holds.h"
#include "hero/lone.h"
#include "mover/up_basis.h"

enum { DIRECTIONS = 3, WITH_JUMP = DIRECTIONS, UP = 2 * DIRECTIONS, DOWN = 4 * DIRECTIONS };
enum { WITH_DASH = PLATFORM_INPUTS / 2 };
// A longer run-up is made in ordinary cells, and so not at every phase of a track.
enum { MOST_SPANS_OF_RUN_UP = 16 };

enum { RECENT_RELEASES = 4096, RECENT_FLIGHTS = 2048 };

// A step through open air that has been made.
typedef struct {
    uint32_t key;
    int32_t changes;
} Flight;

typedef struct {
    Controller controller; // first
    HeroLevel level;
    bool has_bodies;
    Locks open;
    TrackFrame tracks; // has the world of the scene, which lacks the open doors
    Scene scene;
    Buttons buttons[PLATFORM_INPUTS];
    double jump_speed;
    // In a world with tracks: the state that is being expanded after their frame, and that ride.
    SearchState ridden;
    Ride ride;
    StepOutcome ride_outcome;
    Nearby nearby; // the shapes around the state that is being expanded
    int32_t slots[GATHER_CAPACITY];
    Query blockers;                     // those shapes, as a query for the mover
    uint64_t releases[RECENT_RELEASES]; // a cache of cells in which a jump has been cut short
    Nearby around; // a wider list, which serves the next states too, since most are near
    int32_t slots_around[GATHER_CAPACITY];
    bool is_clear; // no trigger meets its region
    Flight flights[RECENT_FLIGHTS];
    NearbyCache cache;
} HeroController;

static Buttons buttons_of(const HeroSettings *hero, int input) {
    static const int directions[DIRECTIONS] = {0, 1, -1};
    int run = directions[input % DIRECTIONS];
    if (hero->top_down)
        return (Buttons){run, directions[input / DIRECTIONS % DIRECTIONS], false,
                         input >= TOP_DOWN_INPUTS / 2};
    return (Buttons){run, directions[input / UP % DIRECTIONS], input / WITH_JUMP % 2 != 0,
                     input >= WITH_DASH};
}

INLINE bool has_tracks(const HeroController *self) { return self->controller.has_tracks; }

INLINE Box extended_along_y(Box box, double distance) {
    box.min.y += lesser(distance, 0);
    box.max.y += greater(distance, 0);
    return box;
}

// Lists the shapes near a state once, for all the steps from it. The region is only an estimate:
// a step that goes beyond it queries the world itself.
static void find_nearby_shapes(HeroController *self, const HeroState *state) {
    scene_select(&self->scene, state);
    const HeroSettings *hero = self->scene.hero;
    Body body = hero_body(hero, state);
    double run = greater(hero->run_speed, fabs(state->run)) + vec_norm_inf(hero->wind);
    if (state->mode == DASHING) run += hero->dash.speed;
    double rise = fabs(state->velocity.y) + hero->gravity + run + hero->step_height;
    Box region = box_pad(box_grow(body_bounds(&body), (Vec){run, rise}), 8 * body_tolerance(&body));
    double up = self->scene.rules.up.y;
    region = extended_along_y(region, -up * body_span(&body).y / 2);
    if (state->on_floor) region = extended_along_y(region, up * self->jump_speed);
    // What is sought after a move lies just beyond it, or for a ladder, a height above it.
    Box sought = with_margin(box_pad(region, run / 4));
    if (hero->ladders)
        sought = extended_along_y(sought, up * (body_span(&body).y + ladder_reach(hero)));
    if (!hint_covers(&self->around, sought)) {
        Box wider = box_pad(sought, 4 * run);
        self->around = nearby_cache_find(&self->cache, wider, self->slots_around);
        int32_t slots[GATHER_CAPACITY];
        self->is_clear =
            world_find_nearby(self->level.triggers, NULL, UINT32_MAX, wider, (Vec){0, 0}, slots)
                .count == 0;
    }
    const World *world = self->scene.world;
    self->nearby = narrowed(world, &self->around, sought, self->slots);
    query_init_from(&self->blockers, world, &self->scene.filter, IS_SENSOR, sought, &self->nearby);
    if (self->nearby.count < 0) self->blockers.near_count = -1;
    self->scene.open_air = region;
    if (!is_open_air_around(&self->blockers, &self->scene.open_air))
        self->scene.open_air = EMPTY_BOX;
}

void hero_controller_describe(Controller *controller, const SearchState *search, StateInfo *info) {
    HeroController *self = (HeroController *)controller;
    find_nearby_shapes(self, &search->hero);
    describe_state(&self->scene, search, NULL, info);
    if (has_tracks(self)) describe_among_tracks(&self->scene, search, NULL, info);
}

// Gives the scene a copy of the level without the doors that some locks open. False without memory.
static bool open_doors(HeroController *self, Locks open) {
    const HeroLevel *level = &self->level;
    World world = {0};
    List slots = {0};
    bool is_done = world_copy(&world, level->world);
    for (size_t i = 0; is_done && i < level->door_count; i++) {
        int32_t *slot =
            locks_include(open, level->doors[i].locks) ? list_push(&slots, sizeof *slot) : NULL;
        if (slot) *slot = world_find(&world, level->doors[i].id);
    }
    track_frame_free(&self->tracks);
    self->tracks = (TrackFrame){0};
    is_done = is_done && !slots.failed &&
              (slots.count == 0 || world_remove(&world, slots.items, (int32_t)slots.count)) &&
              track_frame_open(&self->tracks, &world, level->up);
    list_free(&slots);
    world_free(&world);
    self->open = open;
    self->nearby.count = self->around.count = -1;
    Vec span = self->controller.span;
    nearby_cache_reset(&self->cache, &self->tracks.after, greater(span.x, span.y));
    return is_done;
}

static bool enter(Controller *controller, Locks open, int32_t frame) {
    HeroController *self = (HeroController *)controller;
    if (open != self->open && !open_doors(self, open)) return false;
    if (has_tracks(self)) track_frame_seek(&self->tracks, self->level.world->frame + frame);
    self->nearby.count = self->around.count = -1;
    return true;
}

static StepOutcome start(Controller *controller, Vec position, void *state, StateInfo *info) {
    HeroController *self = (HeroController *)controller;
    SearchState *first = state;
    *first = (SearchState){.hero.position = position};
    find_nearby_shapes(self, &first->hero);
    // A link's target was given room in the level as it began, and a tracked shape may be there
    // now.
    if (has_tracks(self)) {
        Body body = hero_body(self->scene.hero, &first->hero);
        if (is_in_solid(&self->blockers, &body)) return STEP_REJECTED;
    }
    self->scene.motions = NULL;
    if (!hero_start(&self->scene, &first->hero, position)) return STEP_FAILED;
    hero_controller_describe(controller, first, info);
    return STEP_MADE;
}

static int add_runs(uint16_t *inputs, int count, int input, int runs) {
    for (int run = 0; run < runs; run++) inputs[count++] = (uint16_t)(input + run);
    return count;
}

// Whether letting go of jump here would begin a fall that the search already has. A rise has finer
// cells than a fall, so many rising states lead to one fall. Skipping the repeats in open air saves
// a sixth of all steps.
static bool repeats_a_release(HeroController *self, const SearchState *search) {
    const HeroState *state = &search->hero;
    if (state->by_ladder || !box_contains(self->scene.open_air, box_of_point(state->position)))
        return false;
    uint64_t cell = cell_of_release(self->scene.hero, search);
    if (!cell) return false;
    cell = cell_with(cell, self->controller.searches);
    uint64_t *recent = &self->releases[cell % RECENT_RELEASES];
    bool repeats = *recent == cell;
    *recent = cell;
    return repeats;
}

// In open air, a state's neighbours on both sides can each step to where it does. This drops the
// inputs that repeat such a step by a path that is no simpler, and returns how many are left.
static int drop_repeated_flights(HeroController *self, const SearchState *search, Arrival arrival,
                                 uint16_t *inputs, int count) {
    const HeroState *state = &search->hero;
    FlightKeys keys;
    if (arrival.is_timed || !self->is_clear ||
        !box_contains(self->scene.open_air, box_of_point(state->position)) ||
        !find_flight_keys(self->scene.hero, search, &keys))
        return count;
    uint64_t salt = cell_with(0, self->controller.searches);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int input = inputs[i], run = input % DIRECTIONS;
        uint64_t key = cell_with(keys.by_run[run] + salt, (uint64_t)(input - run));
        Flight made = {(uint32_t)(key >> 32), arrival.changes + (input != arrival.input)};
        Flight *recent = &self->flights[key % RECENT_FLIGHTS];
        bool repeats = recent->key == made.key && recent->changes <= made.changes;
        if (!repeats) *recent = made;
        inputs[kept] = (uint16_t)input;
        kept += !repeats || input >= UP || (run == 0 && keys.may_stay);
    }
    return kept;
}

// Whether a fresh press of jump could do anything before the hero next lands.
INLINE bool has_midair_jump(const HeroSettings *hero, const HeroState *state) {
    return state->air_jumps_made < hero->air_jumps || hero->wall_jumps || hero->ladders;
}

// A dash with no direction is left out, since it is the same as one along the way that it faces.
static int add_dashes(uint16_t *inputs, int count, int with_dash, int row_step) {
    count = add_runs(inputs, count, with_dash + 1, DIRECTIONS - 1);
    count = add_runs(inputs, count, with_dash + row_step, DIRECTIONS);
    return add_runs(inputs, count, with_dash + (2 * row_step), DIRECTIONS);
}

static bool meets_a_body(const Scene *scene, Box region) {
    Query query;
    query_init(&query, scene->world, (Filter){UINT32_MAX, .ignore = -1}, IS_SCENERY, region,
               (Vec){0, 0});
    Body probe = body_of_box(region);
    return overlaps_any(&query, &probe, 0);
}

// Takes a state through the frame of the tracks, which is the same for every input. A hero that
// they push is not let near a body, which it would push in turn in a game.
static StepOutcome ride_tracks(HeroController *self, SearchState *search) {
    Scene *scene = &self->scene;
    HeroState *state = &search->hero;
    scene_select(scene, state);
    scene->blockers = NULL; // It and the open air may be of another frame.
    scene->open_air = EMPTY_BOX;
    Body body = hero_body(scene->hero, state);
    StepStatus status = hero_ride_tracks(scene, &self->tracks, state, &self->ride);
    scene->blockers = &self->blockers;
    if (status != STEP_DONE) return status == STEP_OUT_OF_MEMORY ? STEP_FAILED : STEP_REJECTED;
    if (vec_is_zero(self->ride.carried) && !self->ride.crushed) return STEP_MADE;
    search->needs_coarse_cells = search->is_shifted = true;
    double margin = vec_norm_inf(self->ride.carried) + body_tolerance(&body);
    if (self->has_bodies && meets_a_body(scene, box_pad(body_bounds(&body), margin)))
        return STEP_REJECTED;
    return self->ride.crushed ? STEP_KILLS : STEP_MADE;
}

// A button is tried only where it has an effect in that frame. So no press is ever buffered, which
// loses no path, because holding jump on landing has the same effect.
static int choose(Controller *controller, const void *parent, Arrival arrival, uint16_t *inputs) {
    HeroController *self = (HeroController *)controller;
    if (has_tracks(self)) {
        self->ridden = *(const SearchState *)parent;
        parent = &self->ridden;
        self->ride_outcome = ride_tracks(self, &self->ridden);
        arrival.repeats |= self->ride_outcome != STEP_MADE; // Any one input tells the outcome.
    }
    const HeroState *state = &((const SearchState *)parent)->hero;
    find_nearby_shapes(self, state);
    const HeroSettings *hero = self->scene.hero;
    if (arrival.repeats) return add_runs(inputs, 0, arrival.input, 1);
    if (state->mode == DASHING && state->dash_left > 0) return add_runs(inputs, 0, 0, 1);
    if (hero->top_down) {
        int count = add_runs(inputs, 0, 0, DIRECTIONS * DIRECTIONS);
        return hero_can_dash(hero, state) ? add_dashes(inputs, count, count, DIRECTIONS) : count;
    }

    const Trajectory *trajectory = &state->trajectory;
    int runs = state->lock_left > 0 && !state->by_ladder && !hero->ledge_grab ? 1 : DIRECTIONS;
    bool may_cut = trajectory->rising && trajectory->risen >= trajectory->min_height;
    bool is_held_rise = trajectory->rising && state->holds_jump;
    // A jump that cannot be cut short is held to its peak, unless the button must come up for
    // another jump. The path then also works in a game where letting go does cut a jump short.
    bool must_hold = is_held_rise && trajectory->min_height >= trajectory->height &&
                     !has_midair_jump(hero, state);
    bool skips_release =
        must_hold || (may_cut && !arrival.is_timed && repeats_a_release(self, parent));
    int count = skips_release ? 0 : add_runs(inputs, 0, 0, runs);
    // In the frame after a dash, the mode that decides which jumps it has is yet to be set.
    if (hero_next_jump(hero, state) != NO_JUMP || state->mode == DASHING || may_cut || must_hold ||
        (is_held_rise && trajectory->min_height < trajectory->height))
        count = add_runs(inputs, count, WITH_JUMP, runs);
    if (state->by_ladder) count = add_runs(inputs, count, UP, runs);
    if (state->by_ladder || state->crouching || state->mode == HANGING ||
        (state->on_floor &&
         (hero->crouches || (hero->drop_through && is_on_one_way_floor(&self->scene, state)))))
        count = add_runs(inputs, count, DOWN, runs);
    count = drop_repeated_flights(self, parent, arrival, inputs, count);
    return hero_can_dash(hero, state) ? add_dashes(inputs, count, WITH_DASH, UP) : count;
}

// The search treats bodies as static, so a path that pushed one would not replay in a game.
static bool pushes_a_body(const Scene *scene, const ListEntry *contact) {
    const Shape *shape = world_shape(scene->world, world_find(scene->world, contact->id));
    return shape_is_body(shape) && world_body(scene->world, shape)->pushable &&
           !is_floor(&(UpBasis){scene->rules.up, scene->rules.limit}, contact->normal);
}

// Nor would a path that got under a body, because the hero would carry that body on its head.
INLINE bool lifts_a_body(const Scene *scene, const Body *body) {
    if (scene->hero->top_down) return false;
    Box above_head = body_bounds(body);
    double up = scene->rules.up.y, head = up > 0 ? above_head.max.y : above_head.min.y;
    above_head.min.y = above_head.max.y = head;
    above_head = extended_along_y(above_head, -up * body->radius);
    above_head = extended_along_y(above_head, up * 4 * body_tolerance(body));
    return meets_a_body(scene, above_head);
}

static StepOutcome step(Controller *controller, const void *parent, int input, void *child,
                        StateInfo *info) {
    HeroController *self = (HeroController *)controller;
    Scene *scene = &self->scene;
    SearchState *next = child;
    if (self->ride_outcome != STEP_MADE) return self->ride_outcome;
    *next = *(has_tracks(self) ? &self->ridden : (const SearchState *)parent);
    HeroState *state = &next->hero;
    ASSERT(0 <= input && input < controller->input_count);
    const Buttons *buttons = &self->buttons[input];
    scene_select(scene, state);
    Plan plan;
    hero_plan(scene, state, buttons, self->ride.caught.lag, &plan);

    ListEntry first_contacts[8], first_sensed[8];
    List contacts = LIST_ON(first_contacts), sensed = LIST_ON(first_sensed);
    Move move;
    hero_move(scene, state, plan.delta, plan.drop_through, &(MoveLog){&contacts, .sensed = &sensed},
              &move);
    bool logged_all = !contacts.failed, pushes = false, meets_tracked = false,
         hit_boundary = move.floor_id >= scene->first_boundary;
    for (size_t i = 0; i < contacts.count; i++) {
        const ListEntry *contact = (const ListEntry *)contacts.items + i;
        hit_boundary |= contact->id >= scene->first_boundary;
        meets_tracked |= has_tracks(self) && find_tracked(scene->world, contact->id);
        pushes |= self->has_bodies && pushes_a_body(scene, contact);
    }
    Body body = hero_body(scene->hero, state), end = body_moved_to(&body, move.position);
    StepOutcome outcome = STEP_MADE;
    if (pushes || (self->has_bodies && (lifts_a_body(scene, &body) || lifts_a_body(scene, &end))) ||
        !body_is_movable(&end)) {
        outcome = STEP_REJECTED;
    } else if (!logged_all || !hero_finish(scene, state, &plan, &move, &contacts)) {
        outcome = STEP_FAILED;
    }
    list_free(&contacts);
    list_free(&sensed);
    if (outcome != STEP_MADE) return outcome;

    if (move.on_wall) next->is_shifted = meets_tracked;
    next->steering = (int8_t)buttons->run;
    next->vertical_steering = (int8_t)buttons->vertical;
    next->needs_coarse_cells =
        state->mode != GROUNDED &&
        (next->needs_coarse_cells || state->mode > AIRBORNE || plan.jump > FLOOR_JUMP ||
         !vec_is_zero(state->drift) || state->zones != ((const SearchState *)parent)->hero.zones ||
         (state->walls && scene->hero->wall_slide < INFINITY && !plan.rises));
    const LastStep last = {parent, &plan, &move};
    describe_state(scene, next, &last, info);
    if (has_tracks(self)) describe_among_tracks(scene, next, &last, info);
    info->hit_boundary = hit_boundary;
    return STEP_MADE;
}

// A hero that is on the ground can wait at the very edge of a track's way, and any other needs a
// square there. One with acceleration needs more room, to gather speed.
static Vec run_up_of(const HeroSettings *hero, Vec span, double speed) {
    double run_up = speed * speed / (2 * hero->acceleration);
    run_up = lesser(run_up, MOST_SPANS_OF_RUN_UP * span.x);
    if (!hero->top_down) return (Vec){run_up, 0};
    run_up += hero->dash.speed * hero->dash.frames;
    return vec_add(span, (Vec){run_up, run_up});
}

Controller *hero_controller_new(const Hero *hero, const HeroLevel *level) {
    HeroController *self = memory_new(1, sizeof *self);
    if (!self) return NULL;
    memset(self, 0, sizeof *self);
    const HeroSettings *settings = &hero->resolved;
    Vec span = hero_span(settings);
    double speed = settings->top_down ? settings->speed : settings->run_speed;
    self->controller =
        (Controller){.state_size = sizeof(SearchState),
                     .input_count = settings->top_down ? TOP_DOWN_INPUTS : PLATFORM_INPUTS,
                     .radius = settings->radius,
                     .resizes = settings->crouches,
                     .has_tracks = tracked_count(level->world) > 0,
                     .span = span,
                     .speed = speed,
                     .run_up = run_up_of(settings, span, speed),
                     .enter = enter,
                     .start = start,
                     .choose = choose,
                     .step = step};
    self->level = *level;
    const DynamicSet *dynamic = &level->world->dynamic;
    for (int32_t i = 0; i < dynamic_count(dynamic); i++)
        self->has_bodies |= shape_is_body(dynamic_shape(dynamic, i));
    self->ride_outcome = STEP_MADE;
    scene_open(&self->scene, hero, &self->tracks.after, level->up.y > 0 ? 1 : -1);
    self->scene.first_boundary = level->first_boundary;
    self->scene.filter.nearby = &self->nearby;
    self->scene.blockers = &self->blockers;
    for (int i = 0; i < self->controller.input_count; i++)
        self->buttons[i] = buttons_of(settings, i);
    self->jump_speed = sqrt(2 * settings->gravity * settings->jump_height);
    if (open_doors(self, 0)) return &self->controller;
    hero_controller_free(&self->controller);
    return NULL;
}

void hero_controller_free(Controller *controller) {
    if (controller) track_frame_free(&((HeroController *)controller)->tracks);
    memory_free(controller);
}

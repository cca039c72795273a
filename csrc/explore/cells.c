// A cell is a hash of a state's rounded position, its phase of motion, and the moves that it has
// left. A hero that turns at once and jumps only from floors has few states, so it gets fine cells.
// With acceleration, or once it has left a wall or a ladder or jumped in the air, it can be
// anywhere at any speed. Its cells are then coarse, and each keeps the state with the most height
// and speed.
#include "explore/cells.h"

#include "hero/trajectory.h"

typedef enum { STANDING, HOLDING, RISING, FALLING, FALLING_BY_WALL, LANDING } Phase;

// How many fine cells there are to a frame's run, and to the hero's width and height.
enum { COLUMNS_PER_RUN = 3, COLUMNS_PER_WIDTH = 4, ROWS_PER_HEIGHT = 4 };
// Height decides whether a jump makes a ledge or slips into a gap in a wall, so all but free falls
// have finer rows.
enum { FINE_ROWS_PER_HEIGHT = 64 };
// The same for coarse cells, whose columns are also at least a frame's run.
enum { COARSE_COLUMNS_PER_WIDTH = 3, COARSE_ROWS_PER_HEIGHT = 2 };
// Whether a wall jump passes under a ceiling depends on the height that it began at, so a higher
// state is not always the better one. These rows keep such states apart.
enum { WALL_JUMP_ROWS_PER_HEIGHT = 8 };
// A rank improves by one for this share of the hero's height or of its running speed, for one frame
// less of falling, and for half a frame's run further into the cell.
#define RANK_STEP 0.0625

INLINE void set_cell(StateInfo *info, Vec position, Vec density, uint64_t tag) {
    info->cell = cell_at(position, density, tag);
    info->coarse_density = density;
    info->coarse_tag = tag;
}

INLINE int32_t rank_of(double value) { return (int32_t)clamp(value, -0x1p30, 0x1p30); }

// Runs that began at different walls stop at different offsets, which decide whether a gap is
// entered. So a column is narrower than one frame's run.
INLINE double fine_density(const HeroSettings *hero, double span) {
    return greater(COLUMNS_PER_RUN / hero->run_speed, COLUMNS_PER_WIDTH / span);
}

INLINE double column_density(const HeroSettings *hero, const SearchState *search, double span) {
    return RARELY(search->is_shifted) ? greater(1 / hero->run_speed, COLUMNS_PER_WIDTH / span)
                                      : fine_density(hero, span);
}

// A number for each of the search's directions.
INLINE uint64_t word_of_direction(Vec v) {
    int number = 4 + sign_of(v.x) + (3 * sign_of(v.y));
    return (uint64_t)number;
}

// Each member has a multiplier of its own, which the compiler works out.
#define KEY_PART(name, condition, word)                                                            \
    if (condition) key += (word) * (cell_with(1, offsetof(HeroState, name)) | 1);
#define KEY_EXACT(name, condition) KEY_PART(name, condition, (uint64_t)state->name)
#define KEY_DIRECTION(name, condition) KEY_PART(name, condition, word_of_direction(state->name))
#define KEY_ROUNDED(name, condition)
#define KEY_LEFT_OUT(name, condition)
#define ADD_TO_KEY(type, name, role, condition) KEY_##role(name, condition)

// A hash of the members that hero/tables.h marks EXACT or DIRECTION. Two states that differ in
// these are never merged.
INLINE uint64_t exact_key(const HeroSettings *hero, const HeroState *state) {
    uint64_t key = 0;
    HERO_STATE(ADD_TO_KEY)
    return key;
}

INLINE bool accelerates(const HeroSettings *hero) {
    return lesser(hero->acceleration, hero->air_acceleration) < INFINITY;
}

// 0 for at rest, and otherwise 1 or 2 by whether it is over half the top speed, with its sign.
INLINE int speed_bucket(double share) { return sign_of(share) * (1 + (fabs(share) > 0.5)); }

// A gap that the hero fits exactly can be entered from only one coordinate, which is a multiple of
// 1/256 as the level's are. Such coordinates get fine cells, apart from the irrational ones that
// diagonal steps produce.
static void assign_top_down_cell(const HeroSettings *hero, const SearchState *search, Vec span,
                                 bool on_wall, bool is_timed, StateInfo *info) {
    const HeroState *state = &search->hero;
    uint64_t tag = (uint64_t)on_wall << 2;
    Vec density = {COARSE_ROWS_PER_HEIGHT / span.x, COARSE_ROWS_PER_HEIGHT / span.y};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double scaled = 256 * vec_get(state->position, axis);
        bool is_at_speed = accelerates(hero) && vec_get(state->velocity, axis) != 0;
        if (is_timed || scaled != floor(scaled) || is_at_speed || state->mode == DASHING) continue;
        tag |= 1U << axis;
        density = vec_with(density, axis, fine_density(hero, vec_get(span, axis)));
    }
    if (accelerates(hero)) {
        Vec share = vec_scale(state->velocity, 1 / hero->speed);
        Vec steering = {search->steering, search->vertical_steering};
        tag |= (uint64_t)(sign_of(share.x) + 1) << 3 | (uint64_t)(sign_of(share.y) + 1) << 5 |
               word_of_direction(steering) << 7;
        info->rank = rank_of(
            (vec_is_zero(steering) ? vec_norm_inf(share) : -vec_dot(steering, share)) / RANK_STEP);
    }
    set_cell(info, state->position, density, tag + exact_key(hero, state));
}

// Whether there is something to land on within a cell's height below the feet. A state that is just
// past that ledge or one-way floor may be at nearly the same place, and must not displace
// this one.
static bool is_about_to_land(const Scene *scene, const HeroState *state, double depth) {
    Body body = hero_body(scene->hero, state);
    Box below = body_bounds(&body);
    double up = scene->rules.up.y, feet = up > 0 ? below.min.y : below.max.y;
    below.min.y = lesser(feet, feet - (up * depth));
    below.max.y = greater(feet, feet - (up * depth));
    if (box_contains(scene->open_air, below)) return false;
    Search search;
    search_region(&search, scene->blockers, below);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape_overlaps(shape, below) && !shape_overlaps_body(shape, &body)) return true;
    return false;
}

static Phase phase_of(const Scene *scene, const HeroState *state, const LastStep *step,
                      double depth) {
    if (hero_holds_on(state)) return HOLDING;
    if (state->trajectory.rising || (step && step->plan->rises)) return RISING;
    if (state->on_floor) return STANDING;
    if (state->walls || (step && step->move->on_wall)) return FALLING_BY_WALL;
    return is_about_to_land(scene, state, depth) ? LANDING : FALLING;
}

// The rank of a fall: a slower one is better, because it leaves more time to steer.
static double frames_fallen(const HeroSettings *hero, const Trajectory *trajectory) {
    if (USUALLY(trajectory->first_fall == 0)) return trajectory->frames;
    return trajectory->frames + ceil(trajectory->first_fall / hero->fall_gravity);
}

INLINE Vec fine_densities(const HeroSettings *hero, const SearchState *search, Vec span,
                          bool is_free_fall) {
    return (Vec){column_density(hero, search, span.x),
                 (is_free_fall ? ROWS_PER_HEIGHT : FINE_ROWS_PER_HEIGHT) * (1 / span.y)};
}

static void assign_fine_cell(const Scene *scene, const SearchState *search, const LastStep *step,
                             Vec span, StateInfo *info) {
    const HeroSettings *hero = scene->hero;
    const HeroState *state = &search->hero;
    const Trajectory *trajectory = &state->trajectory;
    Phase phase = phase_of(scene, state, step, span.y / ROWS_PER_HEIGHT);
    Vec density = fine_densities(hero, search, span, phase == FALLING || phase == LANDING);
    uint64_t progress = trajectory->rising ? (2 * (uint64_t)trajectory->frames) +
                                                 (trajectory->min_height < trajectory->height)
                                           : 0;
    info->cell = cell_at(state->position, density,
                         (phase | progress << 5 | (uint64_t)search->is_shifted << 4) +
                             exact_key(hero, state));
    info->rank = trajectory->rising ? 0 : rank_of(frames_fallen(hero, trajectory));
}

// Wind or a zone can hold a hero in the air, so a trap there need have no floor. The search for
// traps therefore starts also where the hero crosses a zone's edge, or is blown against a ceiling.
INLINE bool may_hover(const Scene *scene, const HeroState *state, const LastStep *step) {
    return step && (state->zones != step->parent->hero.zones ||
                    (step->move->on_ceiling && scene->hero->wind.y * scene->rules.up.y > 0));
}

// With acceleration, a row holds states of many speeds, so finer rows would cost too many.
INLINE bool has_wall_jump_rows(const HeroSettings *hero) {
    return hero->wall_jumps && !accelerates(hero);
}

// How much better a rank is at the top running speed than at rest. In a fall, a frame of steering
// must count for more than a frame of falling. Otherwise the fall from a low jump would displace
// that from a higher one, which has had longer to gather speed.
INLINE double rank_of_top_speed(const HeroSettings *hero, Phase phase) {
    if (phase == STANDING || phase == HOLDING || phase == RISING) return 1 / RANK_STEP;
    return greater(1 / RANK_STEP, 2 * hero->run_speed / hero->air_acceleration);
}

// The part of a coarse cell that says how the hero runs and steers. It adds the speed to `rank`.
INLINE uint64_t steering_bits(const HeroSettings *hero, const SearchState *search, Phase phase,
                              double *rank) {
    const HeroState *state = &search->hero;
    double run = state->run / hero->run_speed;
    if (state->lock_left > 0)
        return (uint64_t)(1 + (state->lock_left / 8)) << 8 | (uint64_t)(run > 0) << 2;
    // One frame's run may not leave the cell, so a state that steers must not be merged with one
    // that does not.
    uint64_t bits = (uint64_t)(search->steering + 1) << 5;
    if (!accelerates(hero)) return bits;
    int bucket = phase != STANDING && fabs(run) < 0.25 ? 0 : speed_bucket(run);
    *rank +=
        (search->steering ? -search->steering * run : fabs(run)) * rank_of_top_speed(hero, phase);
    return bits | (uint64_t)(bucket + 2) << 2;
}

static void assign_coarse_cell(const Scene *scene, const SearchState *search, const LastStep *step,
                               Vec span, bool is_timed, StateInfo *info) {
    const HeroState *state = &search->hero;
    const Trajectory *trajectory = &state->trajectory;
    const HeroSettings *hero = scene->hero;
    Phase phase = phase_of(scene, state, step, span.y / COARSE_ROWS_PER_HEIGHT);
    Vec size = {greater(span.x / COARSE_COLUMNS_PER_WIDTH, hero->run_speed),
                span.y / COARSE_ROWS_PER_HEIGHT};
    double rank = 0;
    uint64_t progress = 0;
    bool is_supported = phase == STANDING || phase == HOLDING;
    if (is_supported && is_timed) {
        size.y = span.y / ROWS_PER_HEIGHT;
    } else if (is_supported) { // Jumps begin here, so cells are finer.
        size.x = lesser(hero->run_speed / 2, span.x / COLUMNS_PER_WIDTH);
        size.y = phase == STANDING ? span.y / FINE_ROWS_PER_HEIGHT
                                   : lesser(hero->climb_speed / 2, span.y / ROWS_PER_HEIGHT);
    } else if (phase == RISING) {
        double peak =
            (scene->rules.up.y * state->position.y) + (trajectory->height - trajectory->risen);
        rank = -peak / (RANK_STEP * span.y);
        progress = trajectory->rising ? 1 + (trajectory->min_height < trajectory->height) : 0;
        if (has_wall_jump_rows(hero) && progress == 1 && rise_left(trajectory) <= span.y)
            progress |= count_cells(peak, WALL_JUMP_ROWS_PER_HEIGHT / span.y) << 20;
    } else {
        rank = frames_fallen(hero, trajectory);
        if (phase == FALLING_BY_WALL) size.y = span.y / ROWS_PER_HEIGHT;
        if (has_wall_jump_rows(hero) &&
            !box_contains(scene->open_air, box_of_point(state->position)))
            size.y = span.y / WALL_JUMP_ROWS_PER_HEIGHT;
    }

    if (may_hover(scene, state, step)) { // Searches share what they find for such a cell.
        size = (Vec){lesser(hero->run_speed / 2, span.x / COLUMNS_PER_WIDTH),
                     span.y / FINE_ROWS_PER_HEIGHT};
        progress |= 1 << 7;
    }

    progress |= steering_bits(hero, search, phase, &rank);
    progress |= word_of_direction(state->drift) << 16;
    if (!is_supported || is_timed) {
        double into_column = state->position.x - (size.x * floor(state->position.x / size.x));
        rank -= 2 * search->steering * into_column / hero->run_speed;
    }
    set_cell(info, state->position, (Vec){1 / size.x, 1 / size.y},
             (phase | 8 | progress << 4) + exact_key(hero, state));
    info->rank = rank_of(rank);
}

INLINE bool has_fine_cells(const HeroSettings *hero, const SearchState *search) {
    return !accelerates(hero) && !search->needs_coarse_cells && search->hero.lock_left == 0 &&
           vec_is_zero(search->hero.drift);
}

uint64_t cell_of_release(const HeroSettings *hero, const SearchState *search) {
    if (!has_fine_cells(hero, search)) return 0;
    Vec density = fine_densities(hero, search, hero_span(hero), true);
    return cell_at(search->hero.position, density,
                   exact_key(hero, &search->hero) + search->is_shifted);
}

INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ bits >> 32;
}

bool find_flight_keys(const HeroSettings *hero, const SearchState *search, FlightKeys *keys) {
    if (!has_fine_cells(hero, search)) return false;
    const HeroState *state = &search->hero;
    const Trajectory *trajectory = &state->trajectory;
    double heights =
        trajectory->height + (3 * trajectory->min_height) + (5 * trajectory->first_fall);
    uint64_t flags = (8 * (uint64_t)trajectory->frames) + (4 * (uint64_t)search->is_shifted) +
                     (2 * (uint64_t)trajectory->rising) + state->holds_jump;
    uint64_t key = cell_with(exact_key(hero, state) + flags, bits_of(state->position.y));
    key = cell_with(key, bits_of(heights));
    Vec span = hero_span(hero);
    double density = column_density(hero, search, span.x), x = state->position.x + hero->wind.x;
    const double runs[] = {0, hero->run_speed, -hero->run_speed};
    for (int i = 0; i < COUNT_OF(runs); i++)
        keys->by_run[i] = key + (count_cells(x + runs[i], density) << 24);
    keys->may_stay = !trajectory->rising && (fabs(state->velocity.y) < span.y / ROWS_PER_HEIGHT ||
                                             !vec_is_zero(hero->wind));
    return true;
}

void describe_state(const Scene *scene, const SearchState *search, const LastStep *step,
                    StateInfo *info) {
    const HeroSettings *hero = scene->hero;
    const HeroState *state = &search->hero, *before = step ? &step->parent->hero : state;
    Body body = hero_body(hero, state);
    Vec span = hero_span(hero);
    ASSERT(span.x > 0 && span.y > 0); // Cells are sized by dividing by these.
    info->box = body.box;
    info->rank = 0;
    info->hit_boundary = false;
    info->in_transit =
        !vec_equal(state->position, before->position) || state->lock_left != before->lock_left;
    bool hovers = may_hover(scene, state, step);
    if (hero->top_down) {
        // Every trap has walls, so the search for traps need start only from states at a wall.
        info->is_grounded = info->is_at_rest = !step || step->move->on_wall || hovers;
        assign_top_down_cell(hero, search, span, info->is_at_rest, false, info);
        return;
    }
    if (has_fine_cells(hero, search)) {
        assign_fine_cell(scene, search, step, span, info);
    } else {
        assign_coarse_cell(scene, search, step, span, false, info);
    }
    bool just_thrown = state->trajectory.rising && state->trajectory.risen == 0;
    info->is_grounded = state->mode == GROUNDED || hero_holds_on(state) || just_thrown || hovers;
    info->is_at_rest = info->is_grounded && (!accelerates(hero) || state->run == 0);
}

void describe_among_tracks(const Scene *scene, const SearchState *search, const LastStep *step,
                           StateInfo *info) {
    const HeroSettings *hero = scene->hero;
    const HeroState *state = &search->hero;
    StateInfo coarse = *info;
    int64_t support_id = -1;
    if (hero->top_down) {
        assign_top_down_cell(hero, search, hero_span(hero), info->is_at_rest, true, &coarse);
    } else {
        // In the air, an ordinary cell that is coarse is the timed one already.
        if (has_fine_cells(hero, search) || info->is_grounded)
            assign_coarse_cell(scene, search, step, hero_span(hero), true, &coarse);
        if (state->mode == GROUNDED) support_id = state->floor_id;
        if (hero_holds_on(state)) support_id = state->hold_id;
    }
    info->can_wait = state->mode == GROUNDED || hero_holds_on(state);
    info->is_waiting = info->can_wait && vec_is_zero(state->velocity) && !search->steering &&
                       !search->vertical_steering;
    info->coarse_tag = coarse.coarse_tag;
    info->coarse_density = coarse.coarse_density;
    info->coarse_rank = coarse.rank;
    info->carrier_id = support_id >= 0 && find_tracked(scene->world, support_id) ? support_id : -1;
}

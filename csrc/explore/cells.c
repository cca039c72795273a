// A cell is a hash of a state's rounded position, its phase of motion, and the moves that it has
// left. A hero that turns at once and jumps only from floors has few states, so it gets fine cells.
// With acceleration, or once it has left a wall or a ladder or jumped in the air, it can be
// anywhere at any speed. Its cells are then coarse, and each keeps the state with the most height
// and speed.
#include "explore/cells.h"

#include "hero/trajectory.h"

typedef enum { STANDING, CLIMBING, RISING, FALLING, FALLING_BY_WALL, LANDING } Phase;

// How many fine cells there are to a frame's run, and to the hero's width and height.
enum { COLUMNS_PER_RUN = 3, COLUMNS_PER_WIDTH = 4, ROWS_PER_HEIGHT = 4 };
// Height decides whether a jump makes a ledge or slips into a gap in a wall, so all but free falls
// have finer rows.
enum { FINE_ROWS_PER_HEIGHT = 64 };
// The same for coarse cells, whose columns are also at least a frame's run.
enum { COARSE_COLUMNS_PER_WIDTH = 3, COARSE_ROWS_PER_HEIGHT = 2 };
// A rank improves by one for this share of the hero's height or of its running speed, for one frame
// less of falling, and for one frame's run further into the cell.
#define RANK_STEP 0.0625

// The conversion to an integer rounds toward zero, so an offset keeps the value positive. The clamp
// prevents overflow, and merges only cells that are far beyond any level.
INLINE uint64_t count_cells(double value, double density) {
    return (uint64_t)(int64_t)clamp((value * density) + 0x1p30, -0x1p62, 0x1p62);
}

// `density` is how many cells there are to a pixel, on each axis. `tag` is the rest of the key.
INLINE uint64_t cell_at(Vec position, Vec density, uint64_t tag) {
    uint64_t column = count_cells(position.x, density.x), row = count_cells(position.y, density.y);
    return cell_with(cell_with(0, tag) + (row * UINT64_C(0xC2B2AE3D27D4EB4F)), column);
}

INLINE int32_t rank_of(double value) { return (int32_t)clamp(value, -0x1p30, 0x1p30); }

// Runs that began at different walls stop at different offsets, which decide whether a gap is
// entered. So a column is narrower than one frame's run.
INLINE double fine_density(const Hero *hero, double span) {
    return greater(COLUMNS_PER_RUN / hero->run_speed, COLUMNS_PER_WIDTH / span);
}

// A gap that the hero fits exactly can be entered from only one coordinate, which is a multiple of
// 1/256 as the level's are. Such coordinates get fine cells, apart from the irrational ones that
// diagonal steps produce.
static uint64_t top_down_cell(const Hero *hero, Vec position, Vec span, bool on_wall) {
    uint64_t tag = (uint64_t)on_wall << 2;
    Vec density = {COARSE_ROWS_PER_HEIGHT / span.x, COARSE_ROWS_PER_HEIGHT / span.y};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double scaled = 256 * vec_get(position, axis);
        if (scaled != floor(scaled)) continue;
        tag |= 1U << axis;
        density = vec_with(density, axis, fine_density(hero, vec_get(span, axis)));
    }
    return cell_at(position, density, tag);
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
    if (state->climbing) return CLIMBING;
    if (state->trajectory.rising || (step && step->plan->rises)) return RISING;
    if (state->on_floor) return STANDING;
    if (state->walls || (step && step->move->on_wall)) return FALLING_BY_WALL;
    return is_about_to_land(scene, state, depth) ? LANDING : FALLING;
}

// The parts of a state that decide which moves it can still make. Two states that differ in these
// are never merged. The result has 32 bits, since each count is under 2^14.
static uint64_t ability_bits(const Hero *hero, const HeroState *state) {
    ASSERT(state->walls < 4 && state->air_jumps_made < 1 << 14 && state->coyote_left < 1 << 14);
    bool has_use_for_jump = state->air_jumps_made < hero->air_jumps || state->climbing ||
                            (state->walls && hero->wall_jumps);
    return (uint64_t)state->crouching | (uint64_t)state->walls << 1 |
           (uint64_t)(state->holds_jump && has_use_for_jump && !state->on_floor) << 3 |
           (uint64_t)state->air_jumps_made << 4 |
           (uint64_t)(state->on_floor ? 0 : state->coyote_left) << 18;
}

// The rank of a fall: a slower one is better, because it leaves more time to steer.
static double frames_fallen(const Hero *hero, const Trajectory *trajectory) {
    return trajectory->frames + ceil(trajectory->first_fall / hero->gravity);
}

INLINE Vec fine_densities(const Hero *hero, Vec span, bool is_free_fall) {
    return (Vec){fine_density(hero, span.x),
                 (is_free_fall ? ROWS_PER_HEIGHT : FINE_ROWS_PER_HEIGHT) * (1 / span.y)};
}

static void assign_fine_cell(const Scene *scene, const HeroState *state, const LastStep *step,
                             Vec span, StateInfo *info) {
    const Hero *hero = scene->hero;
    const Trajectory *trajectory = &state->trajectory;
    Phase phase = phase_of(scene, state, step, span.y / ROWS_PER_HEIGHT);
    Vec density = fine_densities(hero, span, phase == FALLING || phase == LANDING);
    uint64_t progress = trajectory->rising ? (2 * (uint64_t)trajectory->frames) +
                                                 (trajectory->min_height < trajectory->height)
                                           : 0;
    info->cell =
        cell_at(state->position, density, phase | ability_bits(hero, state) << 4 | progress << 36);
    info->rank = trajectory->rising ? 0 : rank_of(frames_fallen(hero, trajectory));
}

INLINE bool accelerates(const Hero *hero) {
    return lesser(hero->acceleration, hero->air_acceleration) < INFINITY;
}

static void assign_coarse_cell(const Scene *scene, const SearchState *search, const LastStep *step,
                               Vec span, StateInfo *info) {
    const HeroState *state = &search->hero;
    const Trajectory *trajectory = &state->trajectory;
    const Hero *hero = scene->hero;
    Phase phase = phase_of(scene, state, step, span.y / COARSE_ROWS_PER_HEIGHT);
    Vec size = {greater(span.x / COARSE_COLUMNS_PER_WIDTH, hero->run_speed),
                span.y / COARSE_ROWS_PER_HEIGHT};
    double rank = 0;
    uint64_t progress = 0;
    if (phase == STANDING || phase == CLIMBING) { // Jumps begin here, so cells are finer.
        size.x = lesser(hero->run_speed / 2, span.x / COLUMNS_PER_WIDTH);
        size.y = phase == STANDING ? span.y / FINE_ROWS_PER_HEIGHT
                                   : lesser(hero->climb_speed / 2, span.y / ROWS_PER_HEIGHT);
    } else if (phase == RISING) {
        double peak =
            (scene->rules.up.y * state->position.y) + (trajectory->height - trajectory->risen);
        rank = -peak / (RANK_STEP * span.y);
        progress = trajectory->rising ? 1 + (trajectory->min_height < trajectory->height) : 0;
    } else {
        rank = frames_fallen(hero, trajectory);
        if (phase == FALLING_BY_WALL) size.y = span.y / ROWS_PER_HEIGHT;
    }

    double run = state->run / hero->run_speed;
    if (state->lock_left > 0) {
        progress |= (uint64_t)(1 + (state->lock_left / 8)) << 8 | (uint64_t)(run > 0) << 2;
    } else if (!accelerates(hero)) {
        // One frame's run may not leave the cell, so a state that steers must not be merged with
        // one that does not.
        progress |= (uint64_t)(search->steering + 1) << 5;
    } else {
        int speed_bucket = sign_of(run) * (1 + (fabs(run) > 0.5));
        if (phase != STANDING && fabs(run) < 0.25) speed_bucket = 0;
        progress |= (uint64_t)(speed_bucket + 2) << 2 | (uint64_t)(search->steering + 1) << 5;
        rank += (search->steering ? -search->steering * run : fabs(run)) / RANK_STEP;
    }
    if (phase != STANDING && phase != CLIMBING) {
        double into_column = state->position.x - (size.x * floor(state->position.x / size.x));
        rank -= search->steering * into_column / hero->run_speed;
    }
    info->cell = cell_at(state->position, (Vec){1 / size.x, 1 / size.y},
                         phase | 8 | ability_bits(hero, state) << 4 | progress << 36);
    info->rank = rank_of(rank);
}

INLINE bool has_fine_cells(const Hero *hero, const SearchState *search) {
    return !accelerates(hero) && !search->needs_coarse_cells && search->hero.lock_left == 0;
}

INLINE Vec span_of(const Hero *hero) {
    return vec_add(hero->size, (Vec){2 * hero->radius, 2 * hero->radius});
}

uint64_t cell_of_release(const Hero *hero, const SearchState *search) {
    if (!has_fine_cells(hero, search)) return 0;
    Vec density = fine_densities(hero, span_of(hero), true);
    return cell_at(search->hero.position, density, ability_bits(hero, &search->hero));
}

void describe_state(const Scene *scene, const SearchState *search, const LastStep *step,
                    StateInfo *info) {
    const Hero *hero = scene->hero;
    const HeroState *state = &search->hero, *before = step ? &step->parent->hero : state;
    Body body = hero_body(hero, state);
    Vec span = span_of(hero);
    ASSERT(span.x > 0 && span.y > 0); // Cells are sized by dividing by these.
    info->box = body.box;
    info->rank = 0;
    info->hit_boundary = false;
    info->in_transit =
        !vec_equal(state->position, before->position) || state->lock_left != before->lock_left;
    if (hero->top_down) {
        // Every trap has walls, so the search for traps need start only from states at a wall.
        info->is_grounded = info->is_at_rest = !step || step->move->on_wall;
        info->cell = top_down_cell(hero, state->position, span, info->is_at_rest);
        return;
    }
    if (has_fine_cells(hero, search)) {
        assign_fine_cell(scene, state, step, span, info);
    } else {
        assign_coarse_cell(scene, search, step, span, info);
    }
    bool just_thrown = state->trajectory.rising && state->trajectory.risen == 0;
    info->is_grounded = hero_is_grounded(state) || state->climbing || just_thrown;
    info->is_at_rest = info->is_grounded && (!accelerates(hero) || state->run == 0);
}

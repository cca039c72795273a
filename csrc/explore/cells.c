// A hero that turns at once and jumps only from floors has few states, and gets fine cells. With
// acceleration, or once it has left a wall or a ladder or jumped in the air, it can be anywhere at
// any speed. Its cells are then coarse, and each keeps the state with the most height and speed.
#include "explore/cells.h"

#include "hero/trajectory.h"

typedef enum { STANDING, CLIMBING, RISING, FALLING, FALLING_BY_WALL, LANDING } Kind;

// How many fine cells there are to a frame's run, and to the hero's width and height.
enum { COLUMNS_PER_STRIDE = 3, COLUMNS_PER_WIDTH = 4, ROWS_PER_HEIGHT = 4 };
// Height decides whether a jump makes a ledge or slips into a gap in a wall, so all but free falls
// have finer rows.
enum { FINE_ROWS_PER_HEIGHT = 64 };
// The same for coarse cells, whose columns are also at least a frame's run.
enum { COARSE_COLUMNS_PER_WIDTH = 3, COARSE_ROWS_PER_HEIGHT = 2 };
// A rank is one better for this share of the hero's height or of its running speed, for a frame
// less of falling, and for a frame's run further on.
#define RANK_STEP 0.0625

// The conversion rounds toward zero, so the count starts far off. Far beyond any level, all cells
// are one.
INLINE uint64_t count_cells(double value, double density) {
    return (uint64_t)(int64_t)clamp((value * density) + 0x1p30, -0x1p62, 0x1p62);
}

// `density` is how many cells there are to a pixel, on each axis.
INLINE uint64_t cell_at(Vec position, Vec density, uint64_t kind) {
    uint64_t column = count_cells(position.x, density.x), row = count_cells(position.y, density.y);
    return cell_with(cell_with(0, kind) + (row * UINT64_C(0xC2B2AE3D27D4EB4F)), column);
}

INLINE int32_t rank_of(double value) { return (int32_t)clamp(value, -0x1p30, 0x1p30); }

// Strides that began at different walls fall between each other, so a column is less than one.
INLINE double fine_density(const Hero *hero, double span) {
    return greater(COLUMNS_PER_STRIDE / hero->run_speed, COLUMNS_PER_WIDTH / span);
}

// A gap that fits exactly is entered only from one coordinate, which the level's grid has too. So
// a coordinate that diagonal steps have not taken off the grid has fine cells of its own.
static uint64_t top_down_cell(const Hero *hero, Vec position, Vec span, bool on_wall) {
    uint64_t kind = (uint64_t)on_wall << 2;
    Vec density = {COARSE_ROWS_PER_HEIGHT / span.x, COARSE_ROWS_PER_HEIGHT / span.y};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double fine = 256 * vec_get(position, axis);
        if (fine != floor(fine)) continue;
        kind |= 1U << axis;
        density = vec_with(density, axis, fine_density(hero, vec_get(span, axis)));
    }
    return cell_at(position, density, kind);
}

// Whether there is something to land on within a cell's height below the feet. A state that is just
// past that ledge or one-way floor may be in the same cell, and must not stand for this one.
static bool is_about_to_land(const Scene *scene, const HeroState *state, double depth) {
    Body body = hero_body(scene->hero, state);
    Box below = body_bounds(&body);
    below.min.y = below.max.y;
    below.max.y += depth;
    if (box_contains(scene->open_air, below)) return false;
    Search search;
    search_region(&search, scene->blockers, below);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape_overlaps(shape, below) && !shape_overlaps_body(shape, &body)) return true;
    return false;
}

static Kind kind_of(const Scene *scene, const HeroState *state, const LastStep *step,
                    double depth) {
    if (state->climbing) return CLIMBING;
    if (state->trajectory.rising || (step && step->plan->rises)) return RISING;
    if (state->on_floor) return STANDING;
    if (state->walls || (step && step->move->on_wall)) return FALLING_BY_WALL;
    return is_about_to_land(scene, state, depth) ? LANDING : FALLING;
}

// What a state may still do, apart from where it is and how fast it goes.
static uint64_t abilities_of(const Hero *hero, const HeroState *state) {
    bool has_use_for_jump = state->air_jumps_made < hero->air_jumps || state->climbing ||
                            (state->walls && hero->wall_jumps);
    return (uint64_t)state->crouching | (uint64_t)state->walls << 1 |
           (uint64_t)(state->holds_jump && has_use_for_jump && !state->on_floor) << 3 |
           (uint64_t)state->air_jumps_made << 4 |
           (uint64_t)(state->on_floor ? 0 : state->coyote_left) << 18;
}

// A slower fall leaves more time to steer.
static double frames_fallen(const Hero *hero, const Trajectory *way) {
    return way->frames + ceil(way->first_fall / hero->gravity);
}

INLINE Vec fine_densities(const Hero *hero, Vec span, bool is_free_fall) {
    return (Vec){fine_density(hero, span.x),
                 (is_free_fall ? ROWS_PER_HEIGHT : FINE_ROWS_PER_HEIGHT) * (1 / span.y)};
}

static void place_finely(const Scene *scene, const HeroState *state, const LastStep *step, Vec span,
                         Sight *sight) {
    const Hero *hero = scene->hero;
    const Trajectory *way = &state->trajectory;
    Kind kind = kind_of(scene, state, step, span.y / ROWS_PER_HEIGHT);
    Vec density = fine_densities(hero, span, kind == FALLING || kind == LANDING);
    uint64_t phase =
        way->rising ? (2 * (uint64_t)way->frames) + (way->sure_height < way->height) : 0;
    sight->cell =
        cell_at(state->position, density, kind | abilities_of(hero, state) << 4 | phase << 36);
    sight->rank = way->rising ? 0 : rank_of(frames_fallen(hero, way));
}

INLINE bool accelerates(const Hero *hero) {
    return lesser(hero->acceleration, hero->air_acceleration) < INFINITY;
}

static void place_coarsely(const Scene *scene, const SearchState *search, const LastStep *step,
                           Vec span, Sight *sight) {
    const HeroState *state = &search->hero;
    const Trajectory *way = &state->trajectory;
    const Hero *hero = scene->hero;
    Kind kind = kind_of(scene, state, step, span.y / COARSE_ROWS_PER_HEIGHT);
    Vec size = {greater(span.x / COARSE_COLUMNS_PER_WIDTH, hero->run_speed),
                span.y / COARSE_ROWS_PER_HEIGHT};
    double rank = 0;
    uint64_t phase = 0;
    if (kind == STANDING || kind == CLIMBING) { // Jumps begin here, so their place matters.
        size.x = lesser(hero->run_speed / 2, span.x / COLUMNS_PER_WIDTH);
        size.y = kind == STANDING ? span.y / FINE_ROWS_PER_HEIGHT
                                  : lesser(hero->climb_speed / 2, span.y / ROWS_PER_HEIGHT);
    } else if (kind == RISING) {
        rank = (state->position.y - (way->height - way->risen)) / (RANK_STEP * span.y);
        phase = way->rising ? 1 + (way->sure_height < way->height) : 0;
    } else {
        rank = frames_fallen(hero, way);
        if (kind == FALLING_BY_WALL) size.y = span.y / ROWS_PER_HEIGHT;
    }

    double run = state->run / hero->run_speed;
    if (state->lock_left > 0) {
        phase |= (uint64_t)(1 + (state->lock_left / 8)) << 8 | (uint64_t)(run > 0) << 2;
    } else if (!accelerates(hero)) {
        // A stride may not leave the cell, and must not be lost to a state that makes none.
        phase |= (uint64_t)(search->steering + 1) << 5;
    } else {
        int gear = sign_of(run) * (1 + (fabs(run) > 0.5));
        if (kind != STANDING && fabs(run) < 0.25) gear = 0;
        phase |= (uint64_t)(gear + 2) << 2 | (uint64_t)(search->steering + 1) << 5;
        rank += (search->steering ? -search->steering * run : fabs(run)) / RANK_STEP;
    }
    if (kind != STANDING && kind != CLIMBING) {
        double into_column = state->position.x - (size.x * floor(state->position.x / size.x));
        rank -= search->steering * into_column / hero->run_speed;
    }
    sight->cell = cell_at(state->position, (Vec){1 / size.x, 1 / size.y},
                          kind | 8 | abilities_of(hero, state) << 4 | phase << 36);
    sight->rank = rank_of(rank);
}

INLINE bool has_fine_cells(const Hero *hero, const SearchState *search) {
    return !accelerates(hero) && !search->is_free && search->hero.lock_left == 0;
}

INLINE Vec span_of(const Hero *hero) {
    return vec_add(hero->size, (Vec){2 * hero->radius, 2 * hero->radius});
}

uint64_t cell_of_release(const Hero *hero, const SearchState *search) {
    if (!has_fine_cells(hero, search)) return 0;
    Vec density = fine_densities(hero, span_of(hero), true);
    return cell_at(search->hero.position, density, abilities_of(hero, &search->hero));
}

void describe_state(const Scene *scene, const SearchState *search, const LastStep *step,
                    Sight *sight) {
    const Hero *hero = scene->hero;
    const HeroState *state = &search->hero, *before = step ? &step->parent->hero : state;
    Body body = hero_body(hero, state);
    Vec span = span_of(hero);
    sight->box = body.box;
    sight->rank = 0;
    sight->leans = false;
    sight->lingers =
        !vec_equal(state->position, before->position) || state->lock_left != before->lock_left;
    if (hero->top_down) {
        // Every trap has walls, so it is enough to look for traps from there.
        sight->is_foothold = !step || step->move->on_wall;
        sight->cell = top_down_cell(hero, state->position, span, sight->is_foothold);
        return;
    }
    if (has_fine_cells(hero, search)) {
        place_finely(scene, state, step, span, sight);
    } else {
        place_coarsely(scene, search, step, span, sight);
    }
    bool just_thrown = state->trajectory.rising && state->trajectory.risen == 0;
    sight->is_foothold = (hero_is_grounded(state) || state->climbing || just_thrown) &&
                         (!accelerates(hero) || state->run == 0);
}

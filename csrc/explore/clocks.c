#include "explore/clocks.h"

// A lap has at least this many phases, and a phase lasts at most this many frames.
enum { FEWEST_PHASES = 4, LONGEST_TICK = 1 << 12 };
enum { TICKS_PER_ROUGH_PHASE = 16 };
// Two tracks that drift apart by fewer frames than this in a lap are taken to keep in step.
#define LEAST_DRIFT 0.25

// In a tick, neither the track nor the hero need go less than half of the hero's width.
static double tick_of(const Track *track, const Controller *controller) {
    double speed = lesser(track->timing.speed, controller->speed);
    double tick = lesser(controller->span.x, controller->span.y) / (2 * speed);
    return lesser(lesser(tick, LONGEST_TICK), track->period / FEWEST_PHASES);
}

// The index of a shape's clock, which is added if its track is new. NO_CLOCK without memory.
static int32_t add_clock(Clocks *clocks, const TrackedShape *tracked) {
    const Track *track = tracked->track;
    int32_t count = (int32_t)clocks->clocks.count;
    for (int32_t i = count; i-- > 0;)
        if (clock_at(clocks, i)->track == track) return i;
    Clock *clock = list_push(&clocks->clocks, sizeof *clock);
    if (!clock) return NO_CLOCK;
    *clock = (Clock){track, tracked->id, tick_of(track, clocks->controller), NO_MARK, .frame = -1};
    return count;
}

bool clocks_open(Clocks *clocks, const World *world, const Controller *controller) {
    *clocks = (Clocks){controller, .first_frame = world->frame};
    if (tracked_count(world) == 0) return true;
    clocks->density = (Vec){1 / controller->span.x, 1 / controller->span.y};
    if (!world_copy(&clocks->world, world)) return false;
    for (int32_t i = 0; i < tracked_count(world); i++) {
        int32_t *index = list_push(&clocks->of_shapes, sizeof *index);
        if (!index) return false;
        *index = add_clock(clocks, tracked_at(&clocks->world, i));
        if (*index == NO_CLOCK) return false;
    }
    return visits_reserve(&clocks->squares, 1);
}

void clocks_free(Clocks *clocks) {
    world_free(&clocks->world);
    list_free(&clocks->clocks);
    list_free(&clocks->of_shapes);
    list_free(&clocks->marks);
    visits_free(&clocks->squares);
}

void clocks_set_frame(Clocks *clocks, int32_t frame) {
    if (clocks->world.frame != clocks->first_frame + frame)
        world_set_frame(&clocks->world, clocks->first_frame + frame);
}

// `heading` is that of the frame after the next. So a rider has a new cell, and tries every input,
// for the last frame in which a lift that is about to turn can still add to its jump.
static const Clock *read_clock(const Clocks *clocks, int32_t index) {
    Clock *clock = clock_at(clocks, index);
    int64_t frame = clocks->world.frame;
    if (clock->frame == frame) return clock;
    clock->frame = frame;
    double time = clock->time = track_time(clock->track, frame);
    double rough_tick =
        lesser(TICKS_PER_ROUGH_PHASE * clock->tick, clock->track->period / FEWEST_PHASES);
    // Phases are added together, so none may be the hash of 0, which is 0.
    clock->phase = cell_with(cell_with(0, (uint64_t)index + 1), (uint64_t)(time / clock->tick));
    clock->rough_phase = cell_with(cell_with(0, ~(uint64_t)index), (uint64_t)(time / rough_tick));
    clock->point = track_point(clock->track, frame);
    Vec way = vec_sub(track_point(clock->track, frame + 2), track_point(clock->track, frame + 1));
    int heading = 4 + sign_of(way.x) + (3 * sign_of(way.y));
    clock->heading = (uint64_t)heading;
    return clock;
}

int32_t foothold_of(const Clocks *clocks, const StateInfo *info) {
    if (info->carrier_id < 0) return info->can_wait ? ON_STILL_GROUND : CANNOT_WAIT;
    const World *world = &clocks->world;
    const int32_t *of_shapes = clocks->of_shapes.items;
    return of_shapes[find_tracked(world, info->carrier_id) - tracked_at(world, 0)];
}

INLINE uint64_t coarse_cell(const StateInfo *info, uint64_t phases) {
    return cell_at(info->box.min, info->coarse_density, info->coarse_tag + phases);
}

void add_own_phase(Clocks *clocks, StateInfo *info) {
    if (info->carrier_id < 0) return;
    const Clock *own = read_clock(clocks, foothold_of(clocks, info));
    info->coarse_tag += own->phase + own->heading;
    info->cell = coarse_cell(info, 0);
    info->rank = info->coarse_rank;
}

INLINE Mark *mark_at(const Clocks *clocks, int32_t index) {
    ASSERT(index >= 0 && (size_t)index < clocks->marks.count);
    return (Mark *)clocks->marks.items + index;
}

// After some laps of one track, another is back within a tick or two of where it was. This is by
// how many frames it is then out, or 0 if the two repeat together.
static double lap_drift(const Clock *first, const Clock *second) {
    double period = second->track->period, step = fmod(first->track->period, period), drift = 0;
    do {
        drift = fmod(drift + step, period);
    } while (lesser(drift, period - drift) >= first->tick + second->tick);
    drift = lesser(drift, period - drift);
    return drift < LEAST_DRIFT ? 0 : drift;
}

// Adds a mark to the chain that begins at `first`, unless that has it. `other` is the second
// clock of its cells, which is its partner or that of the riders whom it is for.
static void add_mark(Clocks *clocks, int32_t *first, int32_t *stamp, Mark mark, int32_t other) {
    for (int32_t i = *first; i != NO_MARK; i = mark_at(clocks, i)->next) {
        Mark *old = mark_at(clocks, i);
        if (old->clock != mark.clock || old->partner != mark.partner) continue;
        old->is_near |= mark.is_near;
        return;
    }
    Mark *added = list_push(&clocks->marks, sizeof *added);
    clocks->failed |= !added;
    if (!added) return;
    *added = mark;
    added->next = *first;
    if (other != NO_CLOCK)
        added->drift = lap_drift(clock_at(clocks, other), clock_at(clocks, mark.clock));
    *first = (int32_t)clocks->marks.count - 1;
    *stamp = (int32_t)clocks->marks.count;
}

static bool track_meets(const Track *track, Box box) {
    if (!boxes_meet(track->bounds, box)) return false;
    Vec half = vec_scale(box_size(box), 0.5), middle = vec_add(box.min, half);
    for (int32_t i = 0; i < track->leg_count; i++) {
        const TrackLeg *leg = &track->legs[i];
        Vec way = vec_sub(leg->to, leg->from), arm = vec_sub(middle, leg->from);
        double across = fabs((way.x * arm.y) - (way.y * arm.x));
        if (boxes_meet(box_of_segment((Segment){leg->from, leg->to}), box) &&
            across <= (fabs(way.x) * half.y) + (fabs(way.y) * half.x))
            return true;
    }
    return false;
}

// The marks of the tracks that pass a box of the hero's positions.
static int32_t first_marks(Clocks *clocks, Box square) {
    const World *world = &clocks->world;
    const Controller *controller = clocks->controller;
    Box covered = {square.min, vec_add(square.max, controller->span)};
    covered = box_shift(covered, (Vec){-controller->radius, -controller->radius});
    int32_t first = NO_MARK, stamp;
    for (int32_t i = 0; i < tracked_count(world); i++) {
        const TrackedShape *tracked = tracked_at(world, i);
        Box shape = world_shape(world, world_find(world, tracked->id))->piece.bounds;
        shape = box_shift(shape, vec_negate(track_point(tracked->track, world->frame)));
        Box points = {vec_sub(covered.min, shape.max), vec_sub(covered.max, shape.min)};
        if (!track_meets(tracked->track, box_grow(points, controller->run_up))) continue;
        int32_t clock = ((const int32_t *)clocks->of_shapes.items)[i];
        add_mark(clocks, &first, &stamp,
                 (Mark){clock, NO_CLOCK, .is_near = track_meets(tracked->track, points)}, NO_CLOCK);
    }
    return first;
}

typedef struct {
    uint64_t column, row;
} Square;

INLINE Square square_of(const Clocks *clocks, Vec position) {
    return (Square){count_cells(position.x, clocks->density.x),
                    count_cells(position.y, clocks->density.y)};
}

static Visit *add_square(Clocks *clocks, Square square, uint64_t key) {
    if (!visits_reserve(&clocks->squares, 1)) {
        clocks->failed = true;
        Visit *empty = visits_find(&clocks->squares, key);
        empty->value = NO_MARK;
        return empty;
    }
    Square origin = square_of(clocks, (Vec){0, 0});
    Vec span = clocks->controller->span;
    Vec corner = {(double)(int64_t)(square.column - origin.column),
                  (double)(int64_t)(square.row - origin.row)};
    int32_t first = first_marks(clocks, box_at(vec_mul(corner, span), span));
    Visit *slot = visits_find(&clocks->squares, key);
    visits_set(&clocks->squares, slot, key, 0, first);
    return slot;
}

// The result lasts until the next call. Without memory it is an empty slot.
INLINE Visit *find_square(Clocks *clocks, Square square) {
    uint64_t key = cell_of_indices(square.column, square.row, 0);
    Visit *slot = visits_find(&clocks->squares, key);
    return USUALLY(slot->cell) ? slot : add_square(clocks, square, key);
}

INLINE int32_t marks_at(Clocks *clocks, Vec position) {
    return find_square(clocks, square_of(clocks, position))->value;
}

// Most states are in the air, and a cell for each place at each phase would cost too many. What
// matters there is the place relative to the track's shapes, so that is kept, with a rough phase.
// The offset is a whole number of cells, since a rank counts how far into its cell a state is.
static uint64_t cell_in_flight(const Clock *clock, const StateInfo *info) {
    Vec density = info->coarse_density, position = info->box.min;
    uint64_t column = count_cells(position.x, density.x) - count_cells(clock->point.x, density.x);
    uint64_t row = count_cells(position.y, density.y) - count_cells(clock->point.y, density.y);
    return cell_of_indices(column, row, info->coarse_tag + clock->rough_phase + clock->heading);
}

// A hero that waits for two tracks would meet the cells of an earlier lap, and stop before they
// have drifted into line. So it has one more cell, which tells the laps apart and is a hero wide. A
// rider's is relative to what it rides, so that the riders of one platform do not merge.
static uint64_t cell_of_lap(const Clocks *clocks, const Clock *first, const Clock *second,
                            double drift, const StateInfo *info) {
    double period = second->track->period;
    double offset = fmod(period + second->time - fmod(first->time, period), period);
    uint64_t lap =
        cell_with((uint64_t)second->shape_id + first->phase, (uint64_t)((offset / drift) + 0.25));
    Vec place = info->carrier_id < 0 ? info->box.min : vec_sub(info->box.min, first->point);
    return cell_at(place, clocks->density, info->coarse_tag + lap);
}

static void add_claim(Clocks *clocks, List *claims, Claim claim) {
    Claim *added = list_push(claims, sizeof *added);
    if (added) *added = claim;
    clocks->failed |= !added;
}

void list_timed_cells(Clocks *clocks, const StateInfo *info, List *claims) {
    int32_t foothold = foothold_of(clocks, info);
    int32_t first =
        foothold >= 0 ? clock_at(clocks, foothold)->first_mark : marks_at(clocks, info->box.min);
    for (int32_t i = first; i != NO_MARK; i = mark_at(clocks, i)->next) {
        const Mark *mark = mark_at(clocks, i);
        if (mark->partner != NO_CLOCK && foothold == CANNOT_WAIT) continue;
        const Clock *clock = read_clock(clocks, mark->clock);
        uint64_t phases = clock->phase;
        if (mark->partner != NO_CLOCK) phases += read_clock(clocks, mark->partner)->phase;
        uint64_t cell =
            foothold == CANNOT_WAIT ? cell_in_flight(clock, info) : coarse_cell(info, phases);
        add_claim(clocks, claims, (Claim){cell, info->coarse_rank, mark->clock});
        if (mark->drift == 0 || !info->is_waiting) continue;
        int32_t other = foothold >= 0 ? foothold : mark->partner;
        cell = cell_of_lap(clocks, read_clock(clocks, other), clock, mark->drift, info);
        add_claim(clocks, claims, (Claim){cell, 0, other});
    }
}

uint64_t rest_place(Clocks *clocks, const StateInfo *info) {
    int32_t own = foothold_of(clocks, info);
    uint64_t phases = 0;
    for (int32_t i = marks_at(clocks, info->box.min); i != NO_MARK; i = mark_at(clocks, i)->next) {
        const Mark *mark = mark_at(clocks, i);
        if (mark->is_near && mark->clock != own) phases += read_clock(clocks, mark->clock)->phase;
    }
    return phases ? coarse_cell(info, phases) : info->cell;
}

uint64_t timeless_cell(const Clocks *clocks, const RestState *rest) {
    const RestInfo saved = rest_info(clocks->controller, rest);
    const StateInfo *info = &saved.info;
    if (info->carrier_id < 0) return info->cell;
    const Track *track = clock_at(clocks, foothold_of(clocks, info))->track;
    Vec offset = vec_sub(info->box.min, track_point(track, clocks->first_frame + rest->frame));
    return cell_at(offset, vec_scale(clocks->density, 2), (uint64_t)info->carrier_id);
}

// Whether a clock is near in a chain of marks.
static bool is_near(const Clocks *clocks, int32_t first, int32_t clock) {
    for (int32_t i = first; i != NO_MARK; i = mark_at(clocks, i)->next)
        if (mark_at(clocks, i)->is_near && mark_at(clocks, i)->clock == clock) return true;
    return false;
}

static int32_t any_near(const Clocks *clocks, int32_t first) {
    for (int32_t i = first; i != NO_MARK; i = mark_at(clocks, i)->next)
        if (mark_at(clocks, i)->is_near) return mark_at(clocks, i)->clock;
    return NO_CLOCK;
}

// Marks the squares within `room` of a position along x.
static void mark_squares(Clocks *clocks, Vec position, double room, Mark mark) {
    Square place = square_of(clocks, (Vec){position.x - room, position.y});
    uint64_t last = square_of(clocks, (Vec){position.x + room, position.y}).column;
    for (; place.column != last + 1; place.column++) {
        Visit *square = find_square(clocks, place);
        if (square->cell) add_mark(clocks, &square->value, &square->rank, mark, mark.partner);
    }
}

// Marks the way to a state with a clock, from the last place where the hero could have waited for
// it. If another track passes that place, the way goes back to before that one.
static void mark_way(Clocks *clocks, const Reach *reach, int32_t number, int32_t clock) {
    const Vec *positions = reach->positions.items;
    const int32_t *parents = reach->parents.items, *footholds = reach->footholds.items;
    Mark alone = {.clock = clock, .partner = NO_CLOCK}, pair = alone;
    for (; number >= 0; number = number > 0 ? parents[number] : -1) {
        if (footholds[number] >= 0) {
            Clock *ridden = clock_at(clocks, footholds[number]);
            if (footholds[number] != clock)
                add_mark(clocks, &ridden->first_mark, &ridden->stamp, alone, footholds[number]);
            return;
        }
        bool can_wait = footholds[number] == ON_STILL_GROUND;
        double room = can_wait ? clocks->controller->run_up.x : 0;
        mark_squares(clocks, positions[number], room, alone);
        if (!can_wait) continue;
        int32_t first = marks_at(clocks, positions[number]);
        if (is_near(clocks, first, clock)) return;
        if (pair.partner == NO_CLOCK) pair.partner = any_near(clocks, first);
        if (pair.partner == NO_CLOCK) return;
        Mark sorted = {.clock = clock < pair.partner ? clock : pair.partner,
                       .partner = clock < pair.partner ? pair.partner : clock};
        mark_squares(clocks, positions[number], room, sorted);
        if (!is_near(clocks, first, pair.partner)) return;
    }
}

void mark_approach(Clocks *clocks, const Reach *reach, int32_t number) {
    const Vec *positions = reach->positions.items;
    const int32_t *footholds = reach->footholds.items;
    int32_t parent = ((const int32_t *)reach->parents.items)[number];
    int32_t first = marks_at(clocks, positions[number]);
    if (parent < 0 || first == NO_MARK) return;
    int32_t before = marks_at(clocks, positions[parent]);
    for (int32_t i = first; i != NO_MARK; i = mark_at(clocks, i)->next) {
        Mark mark = *mark_at(clocks, i);
        if (!mark.is_near) continue;
        if (footholds[number] >= 0) mark_way(clocks, reach, number, mark.clock);
        if (!is_near(clocks, before, mark.clock)) mark_way(clocks, reach, parent, mark.clock);
    }
    // A pair of clocks goes on mattering for as long as both tracks are near.
    for (int32_t i = marks_at(clocks, positions[parent]); i != NO_MARK;
         i = mark_at(clocks, i)->next) {
        Mark mark = *mark_at(clocks, i);
        if (is_near(clocks, first, mark.partner) && is_near(clocks, first, mark.clock))
            mark_squares(clocks, positions[number], 0, mark);
    }
}

bool has_newer_mark(Clocks *clocks, const StateInfo *info, size_t stamp) {
    int32_t foothold = foothold_of(clocks, info);
    int32_t latest = foothold >= 0 ? clock_at(clocks, foothold)->stamp
                                   : find_square(clocks, square_of(clocks, info->box.min))->rank;
    return (size_t)latest > stamp;
}

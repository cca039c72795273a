// Boxes that only fall, or rest on each other. Taken from the bottom up, each ends where its plain
// move does, or on top of a box below it. A case that the mover's tolerance would decide, or in
// which a box would ride another, is left to the worklist.
#include "step/active.h"
#include "step/islands.h"
#include "step/results.h"

// What a box has been found to land on so far.
typedef struct {
    int32_t support;      // or -1
    int32_t waiting;      // how many boxes below it have yet to end their falls
    int32_t first_edge;   // one too high: the first of the pairs in which it is the lower box
    double height, width; // of the support's top, along up; and of what the two share
} Landing;

typedef struct {
    const Islands *islands;
    Step *step;
    Landing *landings;
    double up; // 1 or -1
} Fall;

INLINE Box start_box(const Step *step, int32_t item) {
    return world_shape(step->world, index_entry(&step->index, item)->slot)->piece.bounds;
}

// Heights are along up.
INLINE double top_of(const Fall *fall, Box box) { return fall->up > 0 ? box.max.y : -box.min.y; }
INLINE double bottom_of(const Fall *fall, Box box) { return fall->up > 0 ? box.min.y : -box.max.y; }

INLINE double tolerance_of(Box box) { return 4 * user_tolerance(box_norm_inf(box), box_size(box)); }

static void leave_to_worklist(const Fall *fall, int32_t item) {
    fall->islands->kinds[root_of(fall->islands, item)] = ISLAND_GENERAL;
}

// Offers the top of a box that has ended its fall to one above it.
INLINE void offer_support(const Fall *fall, int32_t item, int32_t below, Box below_start,
                          double top) {
    const Step *step = fall->step;
    Landing *landing = &fall->landings[item];
    const Box box = start_box(step, item);
    double tolerance = tolerance_of(box),
           width = lesser(box.max.x, below_start.max.x) - greater(box.min.x, below_start.min.x);
    bool rides = bottom_of(fall, box) - top_of(fall, below_start) <= tolerance &&
                 top != top_of(fall, below_start);
    bool nearly_level = top != landing->height && fabs(top - landing->height) <= tolerance;

    if (RARELY(width <= tolerance || rides || nearly_level)) leave_to_worklist(fall, item);
    if (top < landing->height) return;
    if (top == landing->height) {
        // The wider of two level tops is the floor, or else the one with the lower id.
        double lead = width - landing->width;
        bool is_even = fabs(lead) <= contact_slop(box_norm_inf(box));
        if (is_even ? id_of_item(step, below) > id_of_item(step, landing->support) : lead < 0)
            return;
    }
    *landing = (Landing){below, landing->waiting, landing->first_edge, top, width};
}

// Gives the height of the box's top at the end.
INLINE double end_fall(const Fall *fall, int32_t item) {
    Step *step = fall->step;
    Landing *landing = &fall->landings[item];
    if (index_entry(&step->index, item)->row < 0) return top_of(fall, start_box(step, item));
    Move *move = &step->plain_moves[item];
    Body body = body_moved_to(
        &(Body){.size = world_body(step->world,
                                   world_shape(step->world, index_entry(&step->index, item)->slot))
                            ->size,
                .sized = true},
        move->position);
    double gap = bottom_of(fall, body.box) - landing->height, tolerance = tolerance_of(body.box);
    if (gap > tolerance) {
        landing->support = -1;
        return top_of(fall, body.box);
    }
    if (RARELY(gap > 0 || (move->on_floor && gap >= -tolerance))) leave_to_worklist(fall, item);
    body = body_against(body, AXIS_Y, fall->up * landing->height, (int)fall->up);
    *move = (Move){vec_clear_negative_zero(body_position(&body)),
                   {0, 0},
                   step->up,
                   id_of_item(step, landing->support),
                   .on_floor = true};
    return top_of(fall, body.box);
}

// A box that lands on another has not reached the floor that its plain move met.
static void report_landings(const Fall *fall, bool *landed) {
    Step *step = fall->step;
    const Islands *islands = fall->islands;
    memset(landed, false, (size_t)step->request_count);
    for (int32_t item = 0; item < step->listed_count; item++)
        landed[index_entry(&step->index, item)->row] = fall->landings[item].support >= 0;
    drop_plain_contacts(step, landed);
    for (int32_t i = 0; i < step->listed_count; i++) {
        int32_t item = match_item(islands->by_id[i]), support = fall->landings[item].support;
        if (support < 0 || delta_of_item(step, item).y == 0) continue;
        report_row_contact(step, index_entry(&step->index, item)->row,
                           step->plain_moves[item].floor_id, step->up);
        report_row_contact(step, index_entry(&step->index, support)->row, id_of_item(step, item),
                           vec_negate(step->up));
    }
}

// The boxes are taken in topological order, by Kahn's method.
void solve_falling_boxes(const Islands *islands) {
    Step *step = islands->step;
    const Match *edges = islands->stacked.items;
    size_t count = (size_t)islands->count;
    Fall fall = {islands, step, step_take(step, &step->scratch, count * sizeof(Landing)),
                 step->up.y};
    int32_t *next_edge =
        step_take(step, &step->scratch, islands->stacked.count * sizeof *next_edge);
    int32_t *ready = step_take(step, &step->scratch, count * sizeof *ready), end = 0;
    bool *landed = step_take(step, &step->scratch, (size_t)step->request_count);
    if (islands->stacked.count >= INT32_MAX) fail_step(step, STEP_OUT_OF_MEMORY);
    if (step->status != STEP_DONE) return;
    for (size_t i = 0; i < count; i++) fall.landings[i] = (Landing){-1, .height = -INFINITY};
    for (int32_t i = 0; i < (int32_t)islands->stacked.count; i++) {
        fall.landings[match_search(edges[i])].waiting++;
        next_edge[i] = fall.landings[match_item(edges[i])].first_edge;
        fall.landings[match_item(edges[i])].first_edge = i + 1;
    }
    for (int32_t item = 0; item < islands->count; item++)
        if (fall.landings[item].waiting == 0 && kind_of(islands, item) == ISLAND_FALLING)
            ready[end++] = item;
    for (int32_t i = 0; i < end; i++) {
        const Box start = start_box(step, ready[i]);
        double top = end_fall(&fall, ready[i]);
        for (int32_t edge = fall.landings[ready[i]].first_edge; edge > 0;
             edge = next_edge[edge - 1]) {
            int32_t above = match_search(edges[edge - 1]);
            offer_support(&fall, above, ready[i], start, top);
            if (--fall.landings[above].waiting == 0) ready[end++] = above;
        }
    }
    report_landings(&fall, landed);
}

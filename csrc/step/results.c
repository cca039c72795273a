#include "step/results.h"

#include "base/sort.h"
#include "mover/log.h"
#include "step/active.h"
#include "step/player_log.h"
#include "step/sensors.h"
#include "step/support.h"

MoveLog open_trial_log(Step *step, int which) {
    TrialLog *trial = &step->trials[which];
    trial->contacts.count = trial->sensed.count = trial->path.count = 0;
    return (MoveLog){&trial->contacts, &trial->sensed, 0,
                     step->has_moving_sensors ? &trial->path : NULL};
}

static void add_entry(Step *step, List *list, const StepBody *body, int64_t id, Vec normal) {
    ListEntry *entry = body->request ? step_push(step, list, sizeof *entry) : NULL;
    if (entry) *entry = (ListEntry){body->request - step->requests, id, normal};
}

void report_contact_with(Step *step, const StepBody *body, int64_t id, const StepBody *other,
                         Vec normal) {
    log_player_contact(step, body->shape.id, id);
    if (other) log_player_contact(step, other->shape.id, body->shape.id);
    add_entry(step, &step->contacts, body, id, vec_clear_negative_zero(normal));
    if (other)
        add_entry(step, &step->contacts, other, body->shape.id,
                  vec_clear_negative_zero(vec_negate(normal)));
}

void report_row_contact(Step *step, int32_t row, int64_t id, Vec normal) {
    ListEntry *entry = row >= 0 ? step_push(step, &step->contacts, sizeof *entry) : NULL;
    if (entry) *entry = (ListEntry){row, id, vec_clear_negative_zero(normal)};
}

void report_contacts(Step *step, const StepBody *body, const List *contacts, Neighbours nearby) {
    const ListEntry *entries = contacts->items;
    for (size_t i = 0; i < contacts->count; i++)
        report_contact_with(step, body, entries[i].id, neighbour_with_id(nearby, entries[i].id),
                            entries[i].normal);
}

void report_sensed(Step *step, const StepBody *body, const List *sensed) {
    const ListEntry *entries = sensed->items;
    for (size_t i = 0; i < sensed->count; i++)
        add_entry(step, &step->sensed, body, entries[i].id, entries[i].normal);
}

void report_sensors_on_way(Step *step, const StepBody *body, Neighbours nearby, const Body *place) {
    if (!body->request || step->world->sensor_count == 0) return;
    Query query;
    query_around(step, body, box_union(bounds_of(body), body_bounds(place)), nearby, &query);
    MoveLog log = {NULL, &step->sensed, .row = body->request - step->requests};
    log_sensors(&log, &query, &body->body, &body->body);
    log_sensors(&log, &query, &body->body, place);
}

void keep_own_move(Step *step, StepBody *body, const Move *move, const MoveLog *log,
                   Neighbours nearby, double until) {
    report_contacts(step, body, log->contacts, nearby);
    report_sensed(step, body, log->sensed);
    if (log->path) record_path(step, body, log->path, move, until);
    copy_floor(&body->move, move);
    body->move.next_delta = move->next_delta;
    body->move.on_wall |= move->on_wall;
    body->move.on_ceiling |= move->on_ceiling;
    body->move.stuck |= move->stuck;
    body->time = until;
}

// Sorts the entries by row, and keeps their order within a row. The first `plain` entries come from
// plain moves, and are dropped for the rows that were activated. False without memory.
static bool sort_by_row(Step *step, const List *entries, size_t plain, const bool *activated,
                        List *sorted) {
    if (entries->count == 0) return true;
    size_t rows = (size_t)step->request_count;
    size_t *places = arena_take(&step->scratch, (rows + 1) * sizeof *places);
    if (!places || !list_reserve(sorted, entries->count, sizeof(ListEntry))) return false;
    const ListEntry *from = entries->items;
    memset(places, 0, (rows + 1) * sizeof *places);
    for (size_t i = 0; i < entries->count; i++)
        places[from[i].row + 1] += i >= plain || !activated[from[i].row];
    for (size_t row = 0; row < rows; row++) places[row + 1] += places[row];
    sorted->count = places[rows];
    for (size_t i = 0; i < entries->count; i++)
        if (i >= plain || !activated[from[i].row])
            ((ListEntry *)sorted->items)[places[from[i].row]++] = from[i];
    return true;
}

// Both sides of a contact may report it, each with its own rounding of the normal.
static bool repeats_a_contact(const ListEntry *entries, size_t first, size_t end,
                              const ListEntry *entry) {
    for (size_t i = end; i-- > first && end - i <= CONTACT_MEMORY;)
        if (entries[i].id == entry->id && are_parallel(entries[i].normal, entry->normal))
            return true;
    return false;
}

// An active body moves in several parts, which may each have listed the same shape.
static void drop_repeats(List *list, const bool *activated, bool sensors) {
    ListEntry *entries = list->items;
    size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count;) {
        size_t first = list->count;
        int64_t row = entries[i].row;
        for (; i < count && entries[i].row == row; i++)
            if (sensors || !activated[row] ||
                !repeats_a_contact(entries, first, list->count, &entries[i]))
                entries[list->count++] = entries[i];
        if (sensors && activated[row]) drop_repeated_sensors(&(MoveLog){.sensed = list}, first);
    }
}

static int by_id(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

// False without memory.
static bool finish_lists(Step *step) {
    const StepOutput *output = step->output;
    bool whole = !step->contacts.failed && !step->sensed.failed;
    for (int i = 0; i < COUNT_OF(step->trials); i++) {
        const TrialLog *trial = &step->trials[i];
        whole &= !trial->contacts.failed && !trial->sensed.failed && !trial->path.failed;
    }
    bool *activated = arena_take(&step->scratch, (size_t)step->request_count);
    if (!whole || !activated) return false;
    memset(activated, false, (size_t)step->request_count);
    for (size_t i = 0; i < step->active.count; i++) {
        const StepBody *body = body_in(&step->active, i);
        if (body->request) activated[body->request - step->requests] = true;
        ListEntry *entry = body->crushed ? step_push(step, output->crushed, sizeof *entry) : NULL;
        if (entry) *entry = (ListEntry){.id = body->shape.id};
    }
    sort_items(output->crushed->items, output->crushed->count, sizeof(ListEntry), by_id, NULL);
    if (!sort_by_row(step, &step->contacts, step->plain_contacts, activated, output->contacts) ||
        !sort_by_row(step, &step->sensed, step->plain_sensed, activated, output->sensed))
        return false;
    drop_repeats(output->contacts, activated, false);
    drop_repeats(output->sensed, activated, true);
    return true;
}

static RowResult result_of_body(const Step *step, int32_t item) {
    const StepBody *body = index_entry(&step->index, item)->body;
    if (!body) return (RowResult){step->plain_moves[item], {0, 0}};
    RowResult result = {body->move, vec_clear_negative_zero(body->carried)};
    result.move.position = vec_clear_negative_zero(position_of(body));
    result.move.next_delta =
        vec_clear_negative_zero(vec_add(body->move.next_delta, body->platform_velocity));
    return result;
}

// A platform's slot changes when it first moves, so it is found again by its id.
static RowResult result_of_scenery(const World *world, const Request *request) {
    RowResult result = {.move = {.position = {NAN, NAN}, .next_delta = {NAN, NAN}, .floor_id = -1},
                        .carried = {NAN, NAN}};
    if (request->slot < 0) return result;
    const Shape *shape = world_shape(world, world_find(world, (int64_t)request->id));
    result.move.position = vec_clear_negative_zero(shape->piece.bounds.min);
    result.move.next_delta = vec_clear_negative_zero(request->delta);
    result.carried = (Vec){0, 0};
    return result;
}

static void store_rows(const Step *step) {
    for (int32_t row = 0, item = 0; row < step->request_count; row++) {
        bool is_body = item < step->listed_count && index_entry(&step->index, item)->row == row;
        RowResult result = is_body ? result_of_body(step, item++)
                                   : result_of_scenery(step->world, &step->requests[row]);
        step->output->store(step->output->context, row, &result);
    }
}

// Fills in the slots and positions of the bodies that have moved, and gives their count.
static int32_t list_moved_bodies(Step *step, int32_t *slots, Vec *positions) {
    int32_t moved = 0;
    for (int32_t item = 0; item < index_count(&step->index); item++) {
        const IndexEntry *entry = index_entry(&step->index, item);
        if (!entry->body && entry->row < 0) continue;
        BodyRecord record = *world_body(step->world, world_shape(step->world, entry->slot));
        Vec end = entry->body ? vec_clear_negative_zero(position_of(entry->body))
                              : step->plain_moves[item].position;
        if (vec_equal(end, record.position)) continue;
        record.position = end;
        if (RARELY(!body_record_is_legal(&record))) fail_step(step, STEP_OUT_OF_RANGE);
        slots[moved] = entry->slot;
        positions[moved++] = end;
    }
    return moved;
}

void commit_results(Step *step) {
    size_t count = (size_t)index_count(&step->index);
    int32_t *slots = step_take(step, &step->scratch, count * sizeof *slots);
    Vec *positions = step_take(step, &step->scratch, count * sizeof *positions);
    if (!finish_lists(step)) fail_step(step, STEP_OUT_OF_MEMORY);
    if (step->status != STEP_DONE) return;
    int32_t moved = list_moved_bodies(step, slots, positions);
    if (has_players(step)) reserve_player_log(step, moved);
    if (step->status != STEP_DONE) return;
    store_rows(step);
    if (step->output->accept(step->output->context)) {
        if (has_players(step)) commit_player_log(step, slots, moved, positions);
        world_set_positions(step->world, slots, moved, positions);
    } else {
        fail_step(step, STEP_REFUSED);
    }
}

#include "step/sensors.h"

#include "base/sort.h"
#include "contact/leg.h"
#include "step/active.h"
#include "step/platforms.h"

static void add_waypoint(Step *step, StepBody *body, double time, Vec position) {
    Waypoint *point = step_take(step, &step->storage, sizeof *point);
    if (!point) return;
    *point = (Waypoint){body->path, time,
                        vec_sub(vec_sub(position, body->move.position), body->carried)};
    body->path = point;
}

// The time is shared out by length. A body that ends at rest went at full speed, and then waited.
void record_path(Step *step, StepBody *body, const List *legs, const Move *move, double until) {
    const Vec *ends = legs->items;
    double length = 0, covered = 0, duration = until - body->time;
    for (size_t i = 0; i < legs->count; i++)
        length += vec_length(vec_sub(ends[i], i > 0 ? ends[i - 1] : position_of(body)));
    if (vec_is_zero(move->next_delta) || body->rules->response == RESPONSE_STOP)
        length = greater(length, duration * vec_length(body->move.next_delta));
    add_waypoint(step, body, body->time, position_of(body));
    for (size_t i = 0; i < legs->count && length > 0; i++) {
        covered += vec_length(vec_sub(ends[i], i > 0 ? ends[i - 1] : position_of(body)));
        add_waypoint(step, body, lesser(body->time + (duration * covered / length), until),
                     ends[i]);
    }
}

// Where a body was at a time. Whatever carried it did so evenly, during its own move.
static Vec position_at(const StepBody *body, double time) {
    if (time == 1) return position_of(body);
    Vec start = body->move.position;
    Waypoint before = {NULL, 0, {0, 0}};
    Waypoint after = {NULL, 1, vec_sub(vec_sub(position_of(body), start), body->carried)};
    const Waypoint *point = body->path;
    for (; point && point->time > time; point = point->earlier) after = *point;
    if (point) before = *point;
    double share = (time - before.time) / (after.time - before.time);
    Vec own = vec_add(before.offset, vec_scale(vec_sub(after.offset, before.offset), share));
    return vec_add(start, vec_add(own, vec_scale(body->carried, time)));
}

// The time of a body's first waypoint after `time`, if that is before `latest`.
static double next_turn(const StepBody *body, double time, double latest) {
    for (const Waypoint *point = body->path; point && point->time > time; point = point->earlier)
        latest = lesser(latest, point->time);
    return latest;
}

// A sensor's motion between two times. Its shape is where that motion ends.
typedef struct {
    const Shape *shape;
    double start, end;
    const StepBody *body;   // the sensor; or NULL if it is a platform,
    const Request *request; // which moves by this
} SensorMotion;

// A body's place at a time, in the frame of the sensor's shape.
static Body seen_from(const SensorMotion *sensor, const StepBody *body, double time) {
    Body place = body_moved_to(&body->body, position_at(body, time));
    if (sensor->body)
        return body_shift(place,
                          vec_sub(position_of(sensor->body), position_at(sensor->body, time)));
    return in_frame_of(sensor->request, place, time, sensor->end);
}

// Lists the sensor for each body that overlaps it, with the first time in place of a normal.
static void sense(Step *step, const SensorMotion *sensor, Neighbours nearby) {
    for (int32_t i = 0; i < nearby.count && step_goes_on(step); i++) {
        const StepBody *body = nearby.bodies[i];
        if (!body->request || body == sensor->body || !sees(body, sensor->shape)) continue;
        for (double time = sensor->start, next; time < sensor->end; time = next) {
            next = next_turn(body, time, sensor->end);
            if (sensor->body) next = next_turn(sensor->body, time, next);
            Body from = seen_from(sensor, body, time), to = seen_from(sensor, body, next);
            Cast cast = body_cast_to(&from, &to);
            double share = time_in_shape(sensor->shape, &cast, &to);
            if (share == INFINITY) continue;
            ListEntry *entry = step_push(step, &step->sensed, sizeof *entry);
            if (entry)
                *entry = (ListEntry){body->request - step->requests,
                                     sensor->shape->id,
                                     {time + (greater(share, 0) * (next - time)), 0}};
            break;
        }
    }
}

// The platform goes through its sub-steps again, and so ends in the pose that it had.
static void sense_platform(Step *step, int32_t i) {
    pose_platforms(step, i, 1, 0);
    Neighbours nearby = find_bodies_in_sweep(step, i);
    SubStep part = {0, count_sub_steps(step, i, nearby)};
    for (; part.index < part.count && step_goes_on(step); part.index++) {
        pose_platforms(step, i, 1, end_of(part));
        sense(step,
              &(SensorMotion){platform_shape(step, i), start_of(part), end_of(part), NULL,
                              step->platforms[i].request},
              nearby);
    }
}

static void sense_body(Step *step, const StepBody *sensor) {
    Box reach = index_entry(&step->index, sensor->item)->box;
    Neighbours nearby =
        find_bodies(step, reach, tags_to_interact(sensor->shape.category, 0), sensor->rules);
    sense(step, &(SensorMotion){&sensor->shape, 0, 1, .body = sensor}, nearby);
}

// A body that bounces may end where it began.
static bool has_travelled(const StepBody *body) {
    for (const Waypoint *point = body->path; point; point = point->earlier)
        if (!vec_is_zero(point->offset)) return true;
    return !vec_equal(position_of(body), body->move.position);
}

static void note_moved(Step *step, IntMap *moved, int64_t id) {
    if (int_map_reserve(moved, 1)) {
        *int_map_at(moved, id) = true;
    } else {
        fail_step(step, STEP_OUT_OF_MEMORY);
    }
}

static int by_time(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    int order = compare_doubles(a->normal.x, b->normal.x);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

void sense_moving_sensors(Step *step) {
    if (!step->has_moving_sensors) return;
    IntMap moved = {0};
    size_t by_mover = step->sensed.count;
    for (int32_t i = 0; i < step->platform_count && step_goes_on(step); i++) {
        if (!(platform_shape(step, i)->traits & IS_SENSOR)) continue;
        ArenaMark mark = arena_mark(&step->scratch);
        note_moved(step, &moved, step->platforms[i].id);
        sense_platform(step, i);
        arena_rewind(&step->scratch, mark);
    }
    for (size_t i = 0; i < step->active.count && step_goes_on(step); i++) {
        const StepBody *body = body_in(&step->active, i);
        if (!(body->shape.traits & IS_SENSOR) || !has_travelled(body)) continue;
        ArenaMark mark = arena_mark(&step->scratch);
        note_moved(step, &moved, body->shape.id);
        sense_body(step, body);
        arena_rewind(&step->scratch, mark);
    }

    // What the mover said of these sensors is replaced.
    ListEntry *entries = step->sensed.items;
    size_t count = step->sensed.count;
    if (count > by_mover)
        sort_items(entries + by_mover, count - by_mover, sizeof *entries, by_time, NULL);
    step->sensed.count = step->plain_sensed;
    for (size_t i = step->plain_sensed; i < count; i++)
        if (i >= by_mover || !int_map_get(&moved, entries[i].id))
            entries[step->sensed.count++] = entries[i];
    int_map_free(&moved);
}

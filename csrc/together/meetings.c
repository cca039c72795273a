// Letting both motions count. Each two bodies are swept against each other with the motions that
// are expected of them, and those that will meet are taken to that time, the earliest first. A
// wrong prediction costs only work, since advance.c makes the moves.
#include "contact/leg.h"
#include "together/stage.h"

// A body is taken this share of a frame past its time of impact with a wall, so that it has
// bounced.
#define PAST_THE_WALL 0x1p-20

typedef struct {
    double time;
    int32_t first, second; // the second is NOBODY for a wall
    uint32_t versions[2];
    Vec normal; // toward the first
} Event;

static bool is_earlier(const Event *a, const Event *b) {
    if (a->time != b->time) return a->time < b->time;
    return a->first != b->first ? a->first < b->first : a->second < b->second;
}

// The events are a binary heap.
static void add_event(Stage *stage, double time, const Actor *first, const Actor *second,
                      Vec normal) {
    if (!stage_push(stage, &stage->events, sizeof(Event))) return;
    Event *heap = stage->events.items;
    Event event = {time,
                   index_of(stage, first),
                   second ? index_of(stage, second) : NOBODY,
                   {first->version, second ? second->version : 0},
                   normal};
    size_t i = stage->events.count - 1;
    for (; i > 0 && is_earlier(&event, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = event;
}

static Event take_event(Stage *stage) {
    Event *heap = stage->events.items, earliest = heap[0];
    size_t count = --stage->events.count, i = 0;
    for (size_t child = 1; child < count; i = child, child = (2 * i) + 1) {
        child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &heap[count])) break;
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return earliest;
}

static bool bounces(const Stage *stage) { return stage->rules->response == RESPONSE_BOUNCE; }

static bool is_free(const Actor *actor) { return actor->time < 1 && actor->turns_left > 0; }

// To a bouncing body, any other that it cannot trade with is a wall.
static bool can_meet(const Stage *stage, const Actor *a, const Actor *b) {
    if (!is_free(a) || !is_free(b) || a->support == index_of(stage, b) ||
        b->support == index_of(stage, a))
        return false;
    return bounces(stage) ? is_solid_to(a, b) && is_solid_to(b, a)
                          : is_solid_to(a, b) || is_solid_to(b, a);
}

typedef struct {
    double time;
    Vec normal;   // toward the first
    bool at_once; // they touch already, at the later of their times
} Meeting;

static Body predicted_at(const Stage *stage, const Actor *actor, double time) {
    return body_shift(actor->body, vec_scale(heading_of(stage, actor), time - actor->time));
}

static bool find_meeting(const Stage *stage, const Actor *a, const Actor *b, Meeting *meeting) {
    Vec u = heading_of(stage, a), v = heading_of(stage, b);
    // The ordinary move is right about a body that stands still.
    if (!bounces(stage) && (vec_is_zero(u) || vec_is_zero(v))) return false;
    double now = greater(a->time, b->time), left = 1 - now;
    Body first = body_shift(a->body, vec_scale(u, now - a->time));
    Body second = body_shift(b->body, vec_scale(v, now - b->time));
    Vec closing = vec_sub(u, v);
    SweepHit hit;
    if (!bodies_meet(&first, vec_scale(u, left), &second, vec_scale(v, left), &hit) ||
        !goes_into(closing, hit.normal) || (hit.depth > 0 && actors_overlap(a, b)))
        return false;
    double tolerance = lesser(body_tolerance(&first), body_tolerance(&second));
    *meeting = (Meeting){lesser(now + (hit.t * left), 1), hit.normal,
                         hit.t * left * vec_norm_inf(closing) <= tolerance};
    return true;
}

// The motion of a rider is not known well enough to hold anyone back by.
static void note_encounter(const Stage *stage, Actor *actor, const Actor *other, Vec normal) {
    if (!is_solid_to(actor, other) || is_floor(&stage->basis, normal) || actor->support != NOBODY ||
        other->support != NOBODY || !goes_into(heading_of(stage, actor), normal))
        return;
    actor->encounter = (Encounter){index_of(stage, other), normal,
                                   greater(-vec_dot(heading_of(stage, other), normal), 0),
                                   body_position(&other->body)};
}

static bool has_met(const Stage *stage, const Actor *actor, const Actor *other) {
    return actor->encounter.other == index_of(stage, other) &&
           vec_equal(actor->encounter.place, body_position(&other->body));
}

static void predict_pair(Stage *stage, Actor *a, Actor *b) {
    Meeting meeting;
    if (!can_meet(stage, a, b) || !find_meeting(stage, a, b, &meeting)) return;
    if (bounces(stage) || !meeting.at_once || a->time != b->time) {
        add_event(stage, meeting.time, a, b, meeting.normal);
    } else if (!has_met(stage, a, b) && !has_met(stage, b, a)) {
        note_encounter(stage, a, b, meeting.normal);
        note_encounter(stage, b, a, vec_negate(meeting.normal));
    }
}

// A bounce off a wall matters to others only if it can take the body near them. If not, the body
// makes its move in one piece, exactly as it would alone.
static void predict_wall(Stage *stage, Actor *actor, Vec way, Box reach) {
    Query query;
    Leg leg;
    look(stage, actor, &actor->body, reach, can_meet, &query);
    if (query.near_count == 0) return;
    cast_leg_by(&query, &actor->body, way, NO_SLIDE_PLANE, &leg);
    if (leg.outcome == LEG_DONE) return;
    Box around = box_pad(body_bounds(&actor->body), vec_length(way));
    announce(stage, actor, around);
    find_near(stage, actor, around);
    actor->unplanned = stage->nearby.count == 0;
    double time = actor->time + (leg.contact.time * (1 - actor->time)) + PAST_THE_WALL;
    if (!actor->unplanned && time < 1) add_event(stage, time, actor, NULL, (Vec){0, 0});
}

// Those that are still to be predicted will find this one in their turn.
static void predict(Stage *stage, Actor *actor) {
    actor->changed = actor->unplanned = false;
    if (!is_free(actor)) return;
    Vec way = vec_scale(heading_of(stage, actor), 1 - actor->time);
    Box reach = body_cast_by(&actor->body, way).reach;
    announce(stage, actor, reach);
    find_near(stage, actor, reach);
    if (bounces(stage) && !vec_is_zero(way)) predict_wall(stage, actor, way, reach);
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (other->unplanned) note_change(stage, other);
        if (!other->changed)
            predict_pair(stage, actor < other ? actor : other, actor < other ? other : actor);
    }
}

static void report_bounce(Stage *stage, Actor *actor, const Actor *other, Vec normal,
                          double change) {
    Move *move = &actor->move;
    move->next_delta = vec_add(move->next_delta, vec_scale(normal, change));
    double speed = vec_norm_inf(move->next_delta);
    if (speed > MAX_COORDINATE)
        move->next_delta = vec_scale(move->next_delta, MAX_COORDINATE / speed);
    move->on_wall |= surface_kind(&stage->basis, normal) == SURFACE_WALL;
    move->on_ceiling |= surface_kind(&stage->basis, normal) == SURFACE_CEILING;
    record(stage, &stage->contacts, actor,
           &(ListEntry){0, other->shape.id, vec_clear_negative_zero(normal)}, 1);
}

// As equal masses do.
static void trade(Stage *stage, Actor *a, Actor *b, Vec normal) {
    double closing = vec_dot(vec_sub(b->move.next_delta, a->move.next_delta), normal);
    double restitution = closing <= stage->rules->rest_speed ? 0 : stage->rules->restitution;
    double change = lesser(closing * (1 + restitution) / 2, 4 * MAX_COORDINATE);
    report_bounce(stage, a, b, normal, change);
    report_bounce(stage, b, a, vec_negate(normal), change);
}

// Takes an actor to the time of an event. An event that moves nobody uses up a turn too, so that
// the events come to an end.
static void bring(Stage *stage, Actor *actor, double time) {
    if (actor->time >= time && actor->turns_left > 0) actor->turns_left--;
    advance_actor(stage, actor, time);
}

static void hold(Stage *stage, Event event) {
    Actor *a = &stage->actors[event.first];
    Actor *b = event.second == NOBODY ? NULL : &stage->actors[event.second];
    if (a->version != event.versions[0] || (b && b->version != event.versions[1])) return;
    // A meeting at the very end of the frame must still leave them a time to have it in.
    double time = lesser(event.time, 1 - DBL_EPSILON);
    if (!b) {
        bring(stage, a, time);
        note_change(stage, a);
        return;
    }
    Body places[] = {predicted_at(stage, a, time), predicted_at(stage, b, time)};
    bring(stage, a, time);
    bring(stage, b, time);
    note_change(stage, a);
    note_change(stage, b);
    // Where two corners meet, their rounded places no longer say which sides do.
    bool as_predicted = !has_moved(&places[0], &a->body) && !has_moved(&places[1], &b->body);
    if (as_predicted && !bounces(stage)) {
        note_encounter(stage, a, b, event.normal);
        note_encounter(stage, b, a, vec_negate(event.normal));
    }
    if (!bounces(stage) || a->time == 1 || b->time == 1) return;
    // They touch if they would meet within the tolerance, even after the end of the frame.
    Vec closing = vec_sub(a->move.next_delta, b->move.next_delta);
    if (as_predicted && goes_into(closing, event.normal)) {
        trade(stage, a, b, event.normal);
        return;
    }
    double tolerance = lesser(body_tolerance(&a->body), body_tolerance(&b->body));
    SweepHit hit;
    if (!vec_is_zero(closing) &&
        bodies_meet(&a->body, vec_scale(vec_unit(closing), tolerance), &b->body, (Vec){0, 0},
                    &hit) &&
        goes_into(closing, hit.normal))
        trade(stage, a, b, hit.normal);
}

void hold_meetings(Stage *stage) {
    for (int32_t i = 0; i < stage->count; i++) note_change(stage, &stage->actors[i]);
    for (;;) {
        for (size_t i = 0; i < stage->changed.count && goes_on(stage); i++)
            predict(stage, actor_in(stage, &stage->changed, i));
        stage->changed.count = 0;
        if (stage->events.count == 0 || !goes_on(stage)) return;
        hold(stage, take_event(stage));
    }
}

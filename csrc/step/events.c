#include "step/events.h"

static int64_t second_id(const Event *event) {
    return event->second ? event->second->shape.id : -1;
}

// Ties go by id, so that the order of the rows changes nothing.
static bool is_earlier(const Event *a, const Event *b) {
    if (a->time != b->time) return a->time < b->time;
    if (a->first != b->first) return a->first->shape.id < b->first->shape.id;
    return second_id(a) < second_id(b);
}

void add_event(Step *step, Event event) {
    if (event.time > step->horizon + DBL_EPSILON || !step_push(step, &step->events, sizeof event))
        return;
    event.versions[0] = event.first->version;
    event.versions[1] = event.second ? event.second->version : 0;
    Event *heap = step->events.items;
    size_t i = step->events.count - 1;
    for (; i > 0 && is_earlier(&event, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = event;
}

static Event take_earliest(List *events) {
    Event *heap = events->items, earliest = heap[0];
    size_t count = --events->count, i = 0;
    for (size_t child = 1; child < count; i = child, child = (2 * i) + 1) {
        child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &heap[count])) break;
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return earliest;
}

bool take_event(Step *step, Event *event) {
    while (step->events.count > 0) {
        *event = take_earliest(&step->events);
        if (event->first->version == event->versions[0] &&
            (!event->second || event->second->version == event->versions[1]))
            return true;
    }
    return false;
}

// The queue of predicted impacts, as a binary heap.
#pragma once

#include "step/context.h"

typedef struct {
    double time;
    StepBody *first, *second; // the second is NULL for a wall
    Vec normal;               // toward the first
    bool rebound;             // one of them bounces off the other; if not, they block each other
    uint32_t versions[2];     // of the bodies, when it was predicted
} Event;

void add_event(Step *step, Event event);

// Takes the earliest event whose bodies have not changed since. False if there is none.
bool take_event(Step *step, Event *event);

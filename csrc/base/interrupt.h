// A callback that long work polls, to learn that the user wants it stopped.
#pragma once

#include "base/platform.h"

typedef struct {
    bool (*requested)(void *host);
    void *host;
} Interrupt;

// A NULL interrupt is never requested.
INLINE bool is_interrupted(const Interrupt *interrupt) {
    return interrupt && interrupt->requested(interrupt->host);
}

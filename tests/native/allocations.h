// The cases in which allocations.c makes allocations fail.
#pragma once

#include "support.h"

// `build` fills an empty world, with memory to spare. `run` gives false for want of memory.
typedef struct {
    void (*build)(World *world);
    bool (*run)(World *world, Digest *answer);
} Case;

// Each array ends with a case of NULLs.
extern const Case edit_cases[], query_cases[], step_cases[], track_cases[];

// Also checks that the world is sound.
void absorb_world(Digest *digest, const World *world);

// The level that the edits and the queries share.
enum { HEAP = 12, BODIES = 24, FIRST_BODY = 4 + (2 * HEAP), SHAPES = FIRST_BODY + BODIES + 2 };
#define AROUND ((Box){{-100, -100}, {100, 100}})
#define BODY ((Vec){2, 2})
void build_level(World *world);

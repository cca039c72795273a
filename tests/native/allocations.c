// Fails each allocation of each case in turn: first that one alone, then all from it on. The case
// must give its usual answer, or report failure and leave the World as it was.
//
// With the argument "arena" it is for unpooled_arena.c, where a step allocates thousands of times.
// It then runs only the steps and the tracks, and fails only the first allocation from each chain
// of callers.
//
// It prints the return addresses behind the failed allocations, so that prove.py can tell whether
// any place that allocates was left out.
#include "allocations.h"

#include <execinfo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CALLERS = 12, MOST_CHAINS = 4096 };

static atomic_long asked, live;
static long first_refused = -1, last_refused = -1;

// Each chain of callers that has allocated, and the number of its first allocation in its case.
static struct {
    uint64_t digest;
    long number;
} chains[MOST_CHAINS];
static int chain_count;
static bool notes_chains;

static void note_chain(long number) {
    void *callers[MOST_CALLERS];
    Digest chain = {0};
    for (int i = backtrace(callers, MOST_CALLERS); i-- > 0;)
        absorb_word(&chain, (uintptr_t)callers[i]);
    for (int i = 0; i < chain_count; i++)
        if (chains[i].digest == chain.sum) return;
    CHECK(chain_count < MOST_CHAINS);
    chains[chain_count].digest = chain.sum;
    chains[chain_count++].number = number;
}

static void print_callers(void) {
    void *callers[MOST_CALLERS];
    int count = backtrace(callers, MOST_CALLERS);
    for (int i = 0; i < count; i++) printf("caller %p\n", (void *)((char *)callers[i] - 1));
}

static void *resize(void *block, size_t bytes) {
    long number = asked++;
    if (notes_chains) note_chain(number);
    if (number == first_refused) print_callers();
    if (number >= first_refused && number <= last_refused) return NULL;
    if (!block) live++;
    return realloc(block, bytes);
}

static void release(void *block) {
    live--;
    free(block);
}

void absorb_world(Digest *digest, const World *world) {
    CHECK(!world_check(world));
    absorb_word(digest, (uint64_t)world->next_id);
    absorb_word(digest, (uint64_t)world->piece_count);
    absorb_word(digest, (uint64_t)world->sensor_count);
    for (int64_t id = 0; id < world->next_id; id++) {
        if (world_find(world, id) < 0) continue;
        const Shape *shape = world_shape(world, world_find(world, id));
        RayHit hit;
        Segment path = {{0, 200}, shape->piece.bounds.min};
        absorb_word(digest,
                    (uint64_t)world_raycast(world, &path, &(CastOptions){EVERYTHING, true}, &hit));
        absorb(digest, &hit, sizeof hit);
        absorb(digest, &shape->piece.bounds, sizeof(Box));
        absorb_word(digest, (uint64_t)shape->id);
        absorb_word(digest, shape->traits);
    }
}

// A digest of the answer and the World. A case that fails is run again, with memory.
static uint64_t attempt(const Case *tried, long first, long last, bool *refused) {
    World world = {0};
    Digest before = {0}, after = {0}, answer = {0};
    tried->build(&world);
    absorb_world(&before, &world);
    asked = 0;
    first_refused = first;
    last_refused = last;
    bool done = tried->run(&world, &answer);
    *refused = first >= 0 && asked > first;
    first_refused = last_refused = -1;
    if (!done) {
        absorb_world(&after, &world);
        CHECK(*refused && after.sum == before.sum);
        answer = (Digest){0};
        CHECK(tried->run(&world, &answer));
    }
    absorb_world(&answer, &world);
    world_free(&world);
    CHECK(live == 0);
    return answer.sum;
}

// False if the case has no allocation of that number.
static bool fail_at(const Case *tried, long number, uint64_t usual) {
    bool refused;
    CHECK(attempt(tried, number, number, &refused) == usual);
    CHECK(attempt(tried, number, INT32_MAX, &refused) == usual);
    return refused;
}

// These two give the number of allocations that they failed.

static long fail_each(const Case *tried) {
    bool refused;
    uint64_t usual = attempt(tried, -1, -1, &refused);
    long number = 0;
    while (fail_at(tried, number, usual)) number++;
    return number;
}

static long fail_new_chains(const Case *tried) {
    bool refused;
    int known = chain_count;
    uint64_t usual = attempt(tried, -1, -1, &refused);
    World world = {0};
    tried->build(&world);
    asked = 0;
    notes_chains = true;
    CHECK(tried->run(&world, &(Digest){0}));
    notes_chains = false;
    world_free(&world);
    for (int i = known; i < chain_count; i++) CHECK(fail_at(tried, chains[i].number, usual));
    return chain_count - known;
}

int main(int count, char **arguments) {
    const Case *groups[] = {step_cases, track_cases, edit_cases, query_cases};
    bool arena = count > 1 && strcmp(arguments[1], "arena") == 0;
    allocator = (Allocator){resize, release};
    long failures = 0, cases = 0;
    for (int i = 0; i < (arena ? 2 : COUNT_OF(groups)); i++)
        for (const Case *tried = groups[i]; tried->run; tried++, cases++)
            failures += arena ? fail_new_chains(tried) : fail_each(tried);
    printf("%ld allocations failed in %ld cases\n", failures, cases);
    return 0;
}

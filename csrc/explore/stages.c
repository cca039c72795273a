#include "explore/stages.h"

#define ALL_LOCKS UINT64_MAX

// A key or a door, and the open locks of a state that touched it. None with fewer had done so.
typedef struct {
    const TriggerRole *role;
    Locks open;
} Encounter;

static int count_locks(Locks locks) {
    int count = 0;
    for (; locks; locks &= locks - 1) count++;
    return count;
}

// The keys that every need which includes `open` has. Any other would spoil one of those needs.
static Locks limit_of(const Stages *stages, Locks open) {
    Locks limit = ALL_LOCKS;
    const Locks *needs = stages->needs.items;
    for (size_t i = 0; i < stages->needs.count; i++)
        if (locks_include(needs[i], open)) limit &= needs[i];
    return limit;
}

Stage *stage_with(Stages *stages, Locks open) {
    for (size_t i = 0; i < stages->stages.count; i++)
        if (stage_at(stages, i)->open == open) return stage_at(stages, i);
    Stage *stage =
        list_reserve(&stages->stages, 1, sizeof(Stage *)) ? memory_new(1, sizeof *stage) : NULL;
    if (!stage) return NULL;
    *stage = (Stage){open, .limit = limit_of(stages, open)};
    ((Stage **)stages->stages.items)[stages->stages.count++] = stage;
    return visits_reserve(&stage->visits, 1) ? stage : NULL;
}

bool stages_note(Stages *stages, const TriggerRole *role, Locks open) {
    const Encounter *known = stages->encounters.items;
    for (size_t i = 0; i < stages->encounters.count; i++)
        if (known[i].role == role && locks_include(open, known[i].open)) return true;
    Encounter *encounter = list_push(&stages->encounters, sizeof *encounter);
    if (encounter) *encounter = (Encounter){role, open};
    stages->has_new_encounters = true;
    return encounter != NULL;
}

// The fewest keys that a run is known to hold once it has opened a lock.
static Locks way_to(const Stages *stages, Locks lock) {
    Locks fewest = 0;
    const Encounter *encounters = stages->encounters.items;
    for (size_t i = 0; i < stages->encounters.count; i++) {
        Locks held = encounters[i].open | encounters[i].role->opens;
        if ((encounters[i].role->opens & lock) &&
            (!fewest || count_locks(held) < count_locks(fewest)))
            fewest = held;
    }
    return fewest | lock;
}

static bool update_limits(Stages *stages) {
    stages->has_new_encounters = false;
    stages->needs.count = 0;
    for (size_t i = 0; i < stages->encounters.count; i++) {
        const Encounter *encounter = (const Encounter *)stages->encounters.items + i;
        Locks *need = list_push(&stages->needs, sizeof *need);
        if (!need) return false;
        *need = encounter->open | encounter->role->opens;
        for (Locks shut = encounter->role->locks & ~encounter->open; shut; shut &= shut - 1)
            *need |= way_to(stages, shut & ~(shut - 1));
    }
    for (size_t i = 0; i < stages->stages.count; i++)
        stage_at(stages, i)->limit = limit_of(stages, stage_at(stages, i)->open);
    return true;
}

// The stage with the least goes first. Among those on the way to one need, that is the one with the
// most keys, so that the others can yield to it.
static int turn_of(const Stage *stage, bool greedy) {
    return (greedy ? 0 : (MOST_LOCKS + 1) * count_locks(stage->limit)) - count_locks(stage->open);
}

bool stages_choose(Stages *stages, bool greedy, Stage **chosen) {
    if (stages->has_new_encounters && !update_limits(stages)) return false;
    Stage *best = NULL;
    for (size_t i = 0; i < stages->stages.count; i++) {
        Stage *stage = stage_at(stages, i);
        if (stage->waiting.count > 0 && (!best || turn_of(stage, greedy) < turn_of(best, greedy)))
            best = stage;
    }
    *chosen = best;
    stages->yields_to.count = 0;
    for (size_t i = 0; best && i < stages->stages.count; i++) {
        const Stage *other = stage_at(stages, i);
        if (other == best || !other->is_played || !locks_include(other->open, best->open) ||
            !locks_include(best->limit, other->open))
            continue;
        const Visits **place =
            (const Visits **)list_push(&stages->yields_to, sizeof(const Visits *));
        if (!place) return false;
        *place = &other->visits;
    }
    if (best) best->is_played = true;
    return true;
}

void stages_free(Stages *stages) {
    for (size_t i = 0; i < stages->stages.count; i++) {
        Stage *stage = stage_at(stages, i);
        visits_free(&stage->visits);
        list_free(&stage->waiting);
        list_free(&stage->deferred);
        memory_free(stage);
    }
    List *lists[] = {&stages->stages, &stages->encounters, &stages->needs, &stages->yields_to};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
}

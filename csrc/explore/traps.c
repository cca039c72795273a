// Each foothold gets a search of its own, since the first search has merged states that may have
// different fates. Nearly all of these end at once, in a cell that is known to have a way out.
#include "explore/traps.h"

enum { SEARCHES_BETWEEN_INTERRUPTS = 64 };

typedef struct {
    const Controller *controller;
    Visits verdicts; // a cell's owner is its place in `traps`, or HAS_WAY_OUT
    List *traps;
} Survey;

static void give_verdict(Survey *survey, uint64_t cell, int32_t verdict) {
    visits_set(&survey->verdicts, visits_find(&survey->verdicts, cell), cell, 0, verdict);
}

// Every foothold on the path to the state `last` has a way out.
static void mark_way_out(Survey *survey, const Reach *reach, int32_t last) {
    const int32_t *parents = reach->parents.items;
    for (size_t i = reach->footholds.count; i-- > 0;) {
        const Foothold *foothold = foothold_in(survey->controller, &reach->footholds, i);
        while (last > foothold->number) last = parents[last];
        if (last == foothold->number) give_verdict(survey, foothold->cell, HAS_WAY_OUT);
    }
}

// The traps that lead to one same place are one trap, under the earliest of them.
static int32_t join_traps(Survey *survey, int32_t a, int32_t b) {
    if (a == b) return a;
    int32_t earlier = a < b ? a : b, later = a < b ? b : a;
    Trap *traps = survey->traps->items;
    traps[earlier].box = box_union(traps[earlier].box, traps[later].box);
    traps[later].number = -1;
    for (size_t i = 0; i < survey->verdicts.capacity; i++) {
        Visit *verdict = &survey->verdicts.slots[i];
        if (verdict->cell && verdict->owner == later) verdict->owner = earlier;
    }
    return earlier;
}

static bool add_trap(Survey *survey, const Reach *reach, Trap trap) {
    int32_t index = (int32_t)survey->traps->count;
    Trap *place = list_push(survey->traps, sizeof trap);
    if (!place) return false;
    *place = trap;
    for (size_t i = 0; i < reach->footholds.count; i++) {
        uint64_t cell = foothold_in(survey->controller, &reach->footholds, i)->cell;
        const Visit *verdict = visits_find(&survey->verdicts, cell);
        if (verdict->cell) index = join_traps(survey, index, verdict->owner);
        give_verdict(survey, cell, index);
    }
    return true;
}

static SearchStatus judge(Expedition *expedition, Survey *survey, const Foothold *foothold) {
    Reach reach = {0};
    int32_t last;
    SearchStatus status = seek_way_out(expedition, foothold, &survey->verdicts, &reach, &last);
    if (!visits_reserve(&survey->verdicts, reach.footholds.count + 1)) status = SEARCH_FAILED;
    if (status == SEARCH_ESCAPED) {
        give_verdict(survey, foothold->cell, HAS_WAY_OUT);
        mark_way_out(survey, &reach, last);
        status = SEARCH_COMPLETE;
    } else if (status == SEARCH_COMPLETE &&
               !add_trap(survey, &reach, (Trap){foothold->number, expedition->progress.covered})) {
        status = SEARCH_FAILED;
    }
    reach_free(&reach);
    return status;
}

SearchStatus find_traps(Expedition *expedition, const List *footholds, List *traps) {
    Survey survey = {expedition->controller, .traps = traps};
    SearchStatus status = visits_reserve(&survey.verdicts, 1) ? SEARCH_COMPLETE : SEARCH_FAILED;
    for (size_t i = 0, searches = 0; status == SEARCH_COMPLETE && i < footholds->count; i++) {
        const Foothold *foothold = foothold_in(survey.controller, footholds, i);
        if (visits_find(&survey.verdicts, foothold->cell)->cell) continue;
        bool asks = ++searches % SEARCHES_BETWEEN_INTERRUPTS == 0;
        status = asks && is_interrupted(expedition->interrupt)
                     ? SEARCH_FAILED
                     : judge(expedition, &survey, foothold);
    }
    visits_free(&survey.verdicts);
    return status;
}

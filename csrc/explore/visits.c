#include "explore/visits.h"

bool visits_reserve(Visits *visits, size_t extra) {
    size_t wanted = visits->count + extra;
    if (10 * wanted < 7 * visits->capacity) return true;
    Visits larger = {.capacity = (5 * wanted / 2) + 64};
    larger.slots = memory_new(larger.capacity, sizeof(Visit));
    if (!larger.slots) return false;
    memset(larger.slots, 0, larger.capacity * sizeof(Visit));
    for (size_t i = 0; i < visits->capacity; i++) {
        const Visit *visit = &visits->slots[i];
        if (visit->cell)
            visits_set(&larger, visits_find(&larger, visit->cell), visit->cell, visit->rank,
                       visit->value);
    }
    visits_free(visits);
    *visits = larger;
    return true;
}

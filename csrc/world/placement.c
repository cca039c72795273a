#include "world/placement.h"

static size_t bytes_for(int32_t count) { return sizeof(Placement) + ((size_t)count * sizeof(Vec)); }

Placement *placement_new(int32_t count) {
    Placement *placement = memory_new(bytes_for(count), 1);
    if (placement) *placement = (Placement){.count = count};
    return placement;
}

Placement *placement_copy(const Placement *placement) {
    Placement *copy = memory_new(bytes_for(placement->count), 1);
    if (!copy) return NULL;
    memcpy(copy, placement, bytes_for(placement->count));
    copy->spare = NULL;
    return copy;
}

void placement_free(Placement *placement) {
    if (!placement) return;
    outline_free(placement->spare);
    memory_free(placement);
}

#include "world/filter.h"

bool id_set_has(const IdSet *set, int64_t id) {
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (set->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < set->count && set->ids[low] == id;
}

#include "base/memory.h"

#include <stdlib.h>

Allocator allocator = {realloc, free};

void *memory_resize(void *block, size_t count, size_t item_size) {
    if (count > PTRDIFF_MAX / item_size) return NULL;
    return allocator.resize(block, count ? count * item_size : 1);
}

bool list_reserve(List *list, size_t extra, size_t item_size) {
    if (extra <= list->capacity - list->count) return true;
    if (extra > PTRDIFF_MAX - list->count) return false;
    size_t capacity = list->capacity + (list->capacity / 2) + 8;
    if (capacity < list->count + extra) capacity = list->count + extra;
    void *items = memory_resize(list->borrowed ? NULL : list->items, capacity, item_size);
    if (!items) return false;
    if (list->borrowed) memcpy(items, list->items, list->count * item_size);
    list->items = items;
    list->capacity = capacity;
    list->borrowed = false;
    return true;
}

// Allocation, and a growable array.
#pragma once

#include "base/platform.h"

// The C library's by default. The host may swap in its own, which must be thread-safe, before the
// first allocation.
typedef struct {
    void *(*resize)(void *block, size_t bytes);
    void (*release)(void *block);
} Allocator;
extern Allocator allocator;

// As realloc, for `count` items. NULL means failure, and leaves `block` as it was.
void *memory_resize(void *block, size_t count, size_t item_size);
INLINE void *memory_new(size_t count, size_t item_size) {
    return memory_resize(NULL, count, item_size);
}
static inline void memory_free(void *block) {
    if (block) allocator.release(block);
}

// The same for arrays that are read at random: the block starts on a cache line, so that an item
// spans as few as it can.
void *aligned_block_resize(void *block, size_t count, size_t item_size);
void aligned_block_free(void *block);

// All zeros is an empty list. The owner knows the type of the items.
typedef struct {
    void *items;
    size_t count, capacity;
    bool borrowed;      // `items` is the caller's storage, used until the list outgrows it
    bool cache_aligned; // `items` comes from aligned_block_resize()
    bool failed;        // a push failed because memory ran out
} List;

#define LIST_ON(array) ((List){.items = (array), .capacity = COUNT_OF(array), .borrowed = true})

// Makes room for `extra` more items.
bool list_reserve(List *list, size_t extra, size_t item_size);

// Appends one item and returns its address. Without memory, returns NULL and sets `failed`.
INLINE void *list_push(List *list, size_t item_size) {
    ASSERT(list->count <= list->capacity);
    if (list->count == list->capacity && !list_reserve(list, 1, item_size)) {
        list->failed = true;
        return NULL;
    }
    return (char *)list->items + (item_size * list->count++);
}

INLINE void list_free(List *list) {
    if (!list->borrowed) (list->cache_aligned ? aligned_block_free : memory_free)(list->items);
    *list = (List){0};
}

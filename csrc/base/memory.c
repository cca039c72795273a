#include "base/memory.h"

#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

Allocator allocator = {realloc, free};

// Asks for huge pages for a large block, because it is read in random order and small pages would
// miss the TLB on most reads. The advice covers whole pages at both ends, since realloc() can remap
// a block only while all of it has the same advice.
static void *resize_block(void *block, size_t bytes) {
    char *start = allocator.resize(block, bytes);
#if defined(MADV_HUGEPAGE)
    enum { HUGE_PAGE = 1 << 21 };
    if (start && bytes >= HUGE_PAGE) {
        size_t lead = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise(start - lead, lead + bytes, MADV_HUGEPAGE);
    }
#endif
    return start;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    if (count > PTRDIFF_MAX / item_size) return NULL;
    return resize_block(block, count ? count * item_size : 1);
}

enum { CACHE_LINE = 64 };

// The byte before a cache-aligned block says how far it is from the start of its allocation.
static size_t lead_of(const unsigned char *block) { return block ? block[-1] : 0; }

void *aligned_block_resize(void *block, size_t count, size_t item_size) {
    if (count > (PTRDIFF_MAX - CACHE_LINE) / item_size) return NULL;
    size_t bytes = count * item_size, old_lead = lead_of(block);
    unsigned char *start =
        resize_block(block ? (char *)block - old_lead : NULL, bytes + CACHE_LINE);
    if (!start) return NULL;
    size_t lead = CACHE_LINE - ((uintptr_t)start % CACHE_LINE);
    if (block && lead != old_lead) memmove(start + lead, start + old_lead, bytes);
    start[lead - 1] = (unsigned char)lead;
    return start + lead;
}

void aligned_block_free(void *block) {
    if (block) allocator.release((char *)block - lead_of(block));
}

bool list_reserve(List *list, size_t extra, size_t item_size) {
    if (extra <= list->capacity - list->count) return true;
    if (extra > PTRDIFF_MAX - list->count) return false;
    size_t capacity = list->capacity + (list->capacity / 2) + 8;
    if (capacity < list->count + extra) capacity = list->count + extra;
    void *items = (list->cache_aligned ? aligned_block_resize : memory_resize)(
        list->borrowed ? NULL : list->items, capacity, item_size);
    if (!items) return false;
    if (list->borrowed) memcpy(items, list->items, list->count * item_size);
    list->items = items;
    list->capacity = capacity;
    list->borrowed = false;
    return true;
}

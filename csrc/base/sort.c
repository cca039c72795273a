#include "base/sort.h"

#include <stdlib.h>

typedef struct {
    char *items;
    size_t item_size;
    Comparison compare;
    const void *context;
} Heap;

static bool goes_before(const Heap *heap, size_t a, size_t b) {
    return heap->compare(heap->items + (a * heap->item_size), heap->items + (b * heap->item_size),
                         heap->context) < 0;
}

static void swap(const Heap *heap, size_t a, size_t b) {
    char *first = heap->items + (a * heap->item_size);
    char *second = heap->items + (b * heap->item_size);
    for (size_t i = 0; i < heap->item_size; i++) {
        char byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

static void sift_down(const Heap *heap, size_t parent, size_t count) {
    for (size_t child; (child = (2 * parent) + 1) < count; parent = child) {
        if (child + 1 < count && goes_before(heap, child, child + 1)) child++;
        if (!goes_before(heap, parent, child)) return;
        swap(heap, parent, child);
    }
}

void sort_items(void *items, size_t count, size_t item_size, Comparison compare,
                const void *context) {
    Heap heap = {items, item_size, compare, context};
    for (size_t parent = count / 2; parent-- > 0;) sift_down(&heap, parent, count);
    while (count-- > 1) {
        swap(&heap, 0, count);
        sift_down(&heap, 0, count);
    }
}

static int compare_int64(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

void sort_int64(int64_t *items, size_t count) {
    enum { FEW_ITEMS = 32 }; // Up to so many, an insertion sort is the quicker.
    size_t sorted = 1;
    while (sorted < count && items[sorted - 1] <= items[sorted]) sorted++;
    if (sorted < count && count > FEW_ITEMS) {
        qsort(items, count, sizeof *items, compare_int64);
        return;
    }
    for (; sorted < count; sorted++) {
        int64_t item = items[sorted];
        size_t i = sorted;
        for (; i > 0 && items[i - 1] > item; i--) items[i] = items[i - 1];
        items[i] = item;
    }
}

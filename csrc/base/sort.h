// Sorting with a context, which C11's qsort lacks.
#pragma once

#include "base/platform.h"

// Negative when `a` goes before `b`.
typedef int (*Comparison)(const void *a, const void *b, const void *context);

// In place and not stable. `items` may be NULL when `count` is 0.
void sort_items(void *items, size_t count, size_t item_size, Comparison compare,
                const void *context);

void sort_int64(int64_t *items, size_t count);

// What a batch must know to describe a sweep as the World would.
#pragma once

#include "geometry/vec.h"

// Whether a box is so small that rounding its way to `end` could take it right across a surface, or
// leave it no size at all.
INLINE bool is_speck(Box start, Box end) {
    Vec size = box_size(start);
    return lesser(size.x, size.y) <= 32 * allowance(box_magnitude(box_union(start, end)));
}

// Whether an outline is a simple polygon: it has an area, and neither crosses nor touches itself.
#pragma once

#include "world/polygon.h"

typedef enum { SIMPLE, NOT_SIMPLE, SIMPLICITY_OUT_OF_MEMORY } Simplicity;

// Exact, and O(n log n) in the number of edges.
Simplicity outline_simplicity(const Outline *outline);

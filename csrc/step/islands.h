// Islands: bodies whose reaches meet must be solved together, and an island of one is a plain move.
#pragma once

#include "step/context.h"

// Moves each listed body as if it were alone, and indexes the way that it went.
// Then it activates those whose way meets another body's. The others keep their result, unless a
// platform or an active body comes near them later.
void find_islands(Step *step);

// The `ground` argument: a Ground object, or lines that are parsed for one call.
#pragma once

#include "python/module.h"

#include "ground/ground.h"

// `scratch` starts as all zeros, and needs ground_free() whatever the outcome. NULL on an error.
const Ground *read_ground(State *state, PyObject *object, bool indexed, Ground *scratch);

// The rows of a batch of sweeps that has a radius or a hull.
#pragma once

#include "batch/long_rows.h"

void convex_sweep_rows(const Block *block, const RowList *list);

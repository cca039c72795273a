// Finding the rays of a block that share a start with their neighbours, and casting them as fans.
#pragma once

#include "batch/long_rows.h"
#include "cast/casts.h"

// Casts at most FAN_RAYS rows, which share a start and their options. It may also write the rows
// that follow them in the block.
typedef void (*FanKernel)(const Block *block, int row, int count, const CastOptions *options);

extern const FanKernel sse2_fan_kernel, avx2_fan_kernel, avx512_fan_kernel, neon_fan_kernel;

// Does the fans from `from` on, and lists the other rows, which must be done afterwards. The
// block's context is a WorldCall.
void cast_fan_rows(const Block *block, int from, RowList *other_rows);

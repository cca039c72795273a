// Fast paths for the commonest moves: through the air, along one facet, and among upright boxes.
#pragma once

#include "mover/mover.h"

// Makes a simple move, with the same bits as the whole mover would give. False, with nothing done,
// for any other move.
bool try_fast_paths(const Query *query, const MoveRules *rules, const Body *body, Vec delta,
                    const MoveLog *log, Move *move);

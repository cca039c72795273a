// The fast path for the commonest move of all: a box that walks on level boxes, with nothing else
// near it. It is the only code in mover/ that reads the sides of a box.
#pragma once

#include "mover/mover.h"

// Gives the same bits as the whole mover would. False, with nothing done, for any other move.
bool walk_on_flat_boxes(const Query *query, const MoveRules *rules, const Body *body, Vec delta,
                        const MoveLog *log, Move *move);

// The step in which a world's tracked shapes move on by one frame.
#pragma once

#include "step/step.h"

// The defaults of a move, by which tracks carry and push bodies.
MoveRules default_move_rules(Vec up);

// Fills in a request and a destination for each tracked shape, by rising id, that take it from the
// world's frame to the next. The requests point to `rules` and into `destinations`.
void request_track_moves(const World *world, const MoveRules *rules, Request *requests,
                         Translation *destinations);

// Makes that step, with a row for each tracked shape, and adds one to the frame. Unless the step is
// done, the world is as it was.
StepStatus world_advance(World *world, Vec up, const StepOutput *output);

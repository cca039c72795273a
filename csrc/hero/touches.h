// Listing all that a player has overlapped or been in contact with in a frame.
#pragma once

#include "hero/hero.h"

// Lists the shapes that do not block the hero and that it has passed through between two updates,
// whichever of them moved. `shift` is how far it has come. `sensed` is a list of ListEntry.
void sense_between_updates(const Scene *scene, const HeroState *state, Vec shift, List *sensed);

// Completes the log of the hero's own move from `start`, by adding to `sensed` the shapes of its
// `sense` and those of `earlier`. Fills `touching` with the sorted ids of all in the log, and of
// all else that the hero now touches. The scene's filter must list the shapes around the move.
// `touching` may be NULL for a hero with no `sense`. False for want of memory.
bool list_touches(const Scene *scene, const HeroState *state, Vec start, const List *earlier,
                  const MoveLog *log, List *touching);

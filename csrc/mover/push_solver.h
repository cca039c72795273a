// Takes one body through a frame in which the shapes round it move, from contact to contact.
//
// At each moment the body takes the velocity nearest to the one that it wants, among those that
// enter nothing that it touches. It keeps that until it meets another piece, or slides off the end
// of one. It is jammed only at a moment when no velocity will do, so a jam always has contacts that
// cause it. Nothing is stored for each shape, so any number of motions may act on the body.
#pragma once

#include "contact/place.h"
#include "mover/blocks.h"
#include "mover/mover.h"

// A copy goes on from the same moment, which is how a way out of a jam is tried.
typedef struct {
    Moment now;
    Vec wish;   // the motion that the body wants for the rest of the frame
    Body goal;  // where that would have taken it, from the start
    Body clear; // the body, placed exactly clear of the still shapes
    Vec push;   // the normal of the moving surface that last pushed it, or zero
    Vec demand; // at a jam, the rest of the way that the surface would take it; else zero
    const RigidMotion *pusher; // of that surface
    Vec arc_push;              // if an arc last pushed the body, how far its tangent took it
    const MoveLog *log;        // for the moving shapes that push it, or NULL
    size_t first_entry;        // in the log
} PushSolver;

void push_solver_init(PushSolver *solver, const Query *query, const MotionTable *motions,
                      const Body *start, const Body *goal, const MoveLog *log);

// Plays the rest of the frame. False if the body is jammed: it then stays at that moment. Either
// way, it is exactly clear of the still shapes that it began clear of.
bool push_solver_run(PushSolver *solver);

// After a jam with no way out: lets the pusher pass into the body, and plays the rest of the frame
// among the other shapes. So a crushed body is still pushed as far as those allow.
void push_solver_crush(PushSolver *solver);

// How far rounding may have put the body from its true place.
PlaceContext push_solver_rounding(const PushSolver *solver);

// Slides the body by `shift`, as far as it can go, while the shapes wait.
void push_solver_sidestep(PushSolver *solver, Vec shift);

// Every limit on the work of a step. Reaching one makes a body stop short or be moved further than
// it needs, always to a legal place. None of them crushes a body. tests/step/test_limits.py reaches
// each.
#pragma once

enum {
    // How often a body's own move is split at a time of impact. In a jam each impact causes more,
    // without end. After the last, the body makes the rest of its move among still bodies.
    MOST_IMPACTS = 4,

    // The same for a bouncing body. It needs more, since motion passes through it to its
    // neighbours.
    MOST_REBOUNDS = 32,

    // How often platforms and walkers bounce a body, in a sub-step. A ball that is trapped between
    // them would gain speed at every bounce. After the last, a platform pushes it, and a walker is
    // a wall.
    MOST_STRIKES = 2,

    // How often other bodies push a body. Without it, each pusher in a packed crowd would push the
    // whole crowd again. After the last push, the body is an obstacle.
    MOST_PUSHES = 24,

    // The same while overlaps are separated, and while platforms move. It is low because separation
    // goes on in the next step, and the jam solver is quicker in a heap.
    MOST_FORCED_PUSHES = 4,

    // The most bodies of a deep cluster that are separated pair by pair, which takes quadratic
    // time. A larger one is expanded as a whole.
    LARGEST_PAIRWISE_CLUSTER = 16,
};

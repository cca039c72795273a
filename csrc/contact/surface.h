// The surfaces that a body's contacts make up.
//
// Where two pieces join, each has facets round its own end, which the other piece covers. Those
// are called ghosts, and are what a body snags on in other libraries.
#pragma once

#include "contact/pair.h"

enum { MOST_SURFACES = 16 };

// All around a body. Of the contacts that are with one surface, and not at an end of their facets,
// only the one that counts is kept.
typedef struct {
    int count;
    Contact contacts[MOST_SURFACES];
} Surfaces;

// A gap or a reach of up to `within` counts as none.
void find_surfaces(const Query *query, const Body *body, double within, Surfaces *surfaces);

bool is_ghost(const Surfaces *surfaces, const Contact *contact);

// What a body that was stopped has really met.
typedef struct {
    Contact first;
    Contact second; // another surface that it met at the same time; this may not exist
} Obstacles;

// Finds what blocks a motion, among the surfaces that are `within` that distance. First is the one
// that is most square to `up`, then the one that takes least from the motion. False if there is
// none: a graze, or a lip of an ulp, blocks only an exact cast.
bool find_obstacles(const Query *query, const Body *body, Vec motion, Vec up, double within,
                    Obstacles *obstacles);

// A quick test, for a body at the end of its motion. If it is false, nothing that is `within` that
// distance is in the way of going on, apart from what the motion only grazes.
bool may_be_blocked(const Query *query, const Body *body, Vec motion, double within);

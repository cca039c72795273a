// The surfaces that a body's contacts make up.
//
// Where two pieces join, each has facets round its own end, which the other piece covers. Those
// are called ghosts, and are what a body snags on in other libraries.
#pragma once

#include "contact/leg.h"

enum { MOST_SURFACES = 16 };

// The surfaces all around a body. Of the contacts that are with one surface, and not at an end of
// their facets, only the one that counts_before() the others is kept.
typedef struct {
    const Body *body; // these two are as find_surfaces() was given them
    double within;
    int count;
    Contact contacts[MOST_SURFACES];
} Surfaces;

// A gap or a reach of up to `within` counts as none.
void find_surfaces(const Query *query, const Body *body, double within, Surfaces *surfaces);

bool is_ghost(const Surfaces *surfaces, const Contact *contact);

// The surfaces that have stopped a body, with ghosts left out.
typedef struct {
    Contact first;
    Contact second; // another surface that it met at the same time; this may not exist
} Obstacles;

// Finds what blocks a motion. First is the surface that is most perpendicular to `up`, then the one
// that takes least from the motion. False if there is none: a graze, or a lip of an ulp, blocks
// only an exact cast. A gap of up to `within` counts as none.
bool find_obstacles(const Query *query, const Body *body, Vec motion, Vec up, double within,
                    Obstacles *obstacles);

// For a body at the end of a motion: whether going on would be blocked by a surface that is now no
// further off than `within`. If so, `leg` takes it there.
bool is_about_to_meet(const Query *query, const Body *body, Vec motion, SlidePlane plane,
                      double within, Leg *leg);

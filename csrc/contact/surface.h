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
    bool alike;     // whether nothing but rounding or ids would set the two apart
} Obstacles;

// `met` is what the cast gave. First is the surface that is most square to `axis`, then the one
// that is met most head on.
void find_obstacles(const Query *query, const Body *body, const Contact *met, Vec motion, Vec axis,
                    Obstacles *obstacles);

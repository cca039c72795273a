// _core._Hero: a hero's settings and one state. swept._hero checks every value that it sets.
#pragma once

#include "python/module.h"

#include "hero/hero.h"

typedef struct {
    PyObject_HEAD
    Hero hero;
    HeroState state;
} HeroObject;

INLINE HeroObject *as_hero(PyObject *self) { return (HeroObject *)self; }

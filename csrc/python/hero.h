// _core._Hero: a hero's rules, and one state of it. swept._hero checks all that it puts there.
#pragma once

#include "python/module.h"

#include "hero/hero.h"

typedef struct {
    PyObject_HEAD
    Hero hero;
    HeroState state;
} HeroObject;

INLINE HeroObject *as_hero(PyObject *self) { return (HeroObject *)self; }

// _core._Hero, which holds a hero's settings, and the conversion of those and of a hero's state.
// swept._hero has checked every setting.
#pragma once

#include "python/module.h"

#include "hero/hero.h"

// It never changes, so any thread may read it.
typedef struct {
    PyObject_HEAD
    Hero hero;
} HeroObject;

INLINE const Hero *hero_of(PyObject *self) { return &((HeroObject *)self)->hero; }

// hero_values.c. The functions that return false have set an exception.

// Reads a dict of settings. Those that it lacks are as None. `given` has a flag for each setting.
bool read_hero_settings(PyObject *fields, HeroSettings *settings, bool given[SETTING_COUNT]);

// A state is a tuple with an item for each row of HERO_STATE. A struct in it is a tuple too.
PyObject *hero_state_tuple(const HeroState *state);
// It refuses a state that no frame could have left, as a damaged pickle may hold.
bool read_hero_state(PyObject *tuple, HeroState *state);
// A dict from the name of each member to its part in the search's key.
PyObject *hero_state_roles(void);

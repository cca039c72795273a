// A hero's settings, and the zones that replace some of them.
#pragma once

#include "geometry/angles/steepness.h"
#include "hero/tables.h"

#define DECLARE_SETTING(type, name, none) type name;

typedef struct {
    HERO_SETTINGS(DECLARE_SETTING)
    // hero_settings_resolve() derives the rest.
    bool top_down, wall_jumps, crouches;
    uint32_t spring_categories;
    SlopeLimit limit;
} HeroSettings;

#define NUMBER_SETTING(type, name, none) SETTING_##name,
enum { HERO_SETTINGS(NUMBER_SETTING) SETTING_COUNT };

typedef struct {
    uint32_t category; // one bit
    bool replaces[SETTING_COUNT];
    HeroSettings values;
} Zone;

typedef struct {
    HeroSettings given, resolved; // outside all zones
    uint32_t zone_categories;
    int zone_count;
    const Zone *zones; // by rising category
} Hero;

void hero_settings_resolve(HeroSettings *settings);

// The resolved settings of a hero that is in the zones of some categories.
void hero_settings_in(const Hero *hero, uint32_t zones, HeroSettings *settings);

// The categories that stop its body.
INLINE uint32_t hero_blocking_mask(const HeroSettings *hero) { return hero->mask & ~hero->sense; }

INLINE bool hero_grips_walls(const HeroSettings *hero) {
    return hero->wall_jumps || hero->wall_slide < INFINITY;
}

#include "hero/settings.h"

void hero_settings_resolve(HeroSettings *settings) {
    settings->top_down = settings->speed > 0;
    if (settings->top_down) settings->run_speed = settings->speed;
    if (settings->air_acceleration == 0) settings->air_acceleration = settings->acceleration;
    if (settings->fall_gravity == 0) settings->fall_gravity = settings->gravity;
    if (settings->climb_speed == 0) settings->climb_speed = settings->run_speed;
    settings->min_jump_height = lesser(settings->min_jump_height, settings->jump_height);
    settings->wall_jumps = settings->wall_jump.speed >= 0;
    settings->crouches = settings->crouch_size.x >= 0;
    if (!settings->crouches) settings->crouch_size = settings->size;
    settings->limit = slope_limit(settings->max_slope);
    settings->spring_categories = 0;
    for (int bit = 0; bit < CATEGORY_BITS; bit++)
        if (settings->springs.by_bit[bit] > 0) settings->spring_categories |= UINT32_C(1) << bit;
    ASSERT(settings->run_speed > 0 && (settings->top_down || settings->gravity > 0));
    ASSERT(settings->crouch_size.y <= settings->size.y);
}

#define PLACE_OF_SETTING(type, name, none) {offsetof(HeroSettings, name), sizeof(type)},

static void apply_zone(const Zone *zone, HeroSettings *settings) {
    static const struct {
        size_t offset, size;
    } places[] = {HERO_SETTINGS(PLACE_OF_SETTING)};
    for (int i = 0; i < SETTING_COUNT; i++)
        if (zone->replaces[i])
            memcpy((char *)settings + places[i].offset,
                   (const char *)&zone->values + places[i].offset, places[i].size);
}

void hero_settings_in(const Hero *hero, uint32_t zones, HeroSettings *settings) {
    *settings = hero->given;
    for (int i = 0; i < hero->zone_count; i++)
        if (hero->zones[i].category & zones) apply_zone(&hero->zones[i], settings);
    hero_settings_resolve(settings);
}

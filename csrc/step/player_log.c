#include "step/player_log.h"

#include "step/platforms.h"

static PlayerRecord *player_of_contact(const Step *step, size_t i) {
    return players_find(&step->world->players,
                        ((const ListEntry *)step->player_contacts.items)[i].row);
}

void reserve_player_log(Step *step, int32_t moved) {
    const List *contacts = step->output->contacts;
    for (size_t i = 0; i < contacts->count; i++) {
        const ListEntry *contact = (const ListEntry *)contacts->items + i;
        int64_t id = (int64_t)step->requests[contact->row].id;
        log_player_contact(step, id, contact->id);
        log_player_contact(step, contact->id, id);
    }
    bool reserved =
        world_reserve_motions(step->world, (size_t)moved + (size_t)step->platform_count);
    size_t count = step->player_contacts.count;
    for (size_t i = 0; i < count; i++) player_of_contact(step, i)->reserved = 0;
    for (size_t i = 0; reserved && i < count; i++) {
        PlayerRecord *player = player_of_contact(step, i);
        reserved = list_reserve(&player->struck, ++player->reserved, sizeof(int64_t));
    }
    if (!reserved) fail_step(step, STEP_OUT_OF_MEMORY);
}

void commit_player_log(Step *step, const int32_t *slots, int32_t moved, const Vec *positions) {
    World *world = step->world;
    const Players *players = &world->players;
    for (int32_t i = 0; i < step->platform_count; i++)
        world_record_motion(world, step->platform_slots[i],
                            motion_between(step->platforms[i].request, 0, 1), players->epoch);
    for (int32_t i = 0; i < moved; i++) {
        const Shape *shape = world_shape(world, slots[i]);
        Vec delta = vec_sub(positions[i], world_body(world, shape)->position);
        world_record_motion(world, slots[i], (RigidMotion){.delta = delta}, players->epoch);
        PlayerRecord *player = players_find(players, shape->id);
        if (player) player->carried = vec_add(player->carried, delta);
    }
    for (size_t i = 0; i < step->player_contacts.count; i++)
        insert_id(&player_of_contact(step, i)->struck,
                  ((const ListEntry *)step->player_contacts.items)[i].id);
    for (size_t i = 0; i < step->active.count; i++) {
        const StepBody *body = body_in(&step->active, i);
        PlayerRecord *player = body->crushed ? players_find(players, body->shape.id) : NULL;
        if (player) player->is_crushed = true;
    }
}

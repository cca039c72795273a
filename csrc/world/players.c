#include "world/players.h"

static PlayerRecord **records_of(const Players *players) {
    return (PlayerRecord **)players->records.items;
}

static void free_record(PlayerRecord *record) {
    list_free(&record->struck);
    list_free(&record->touching);
    list_free(&record->touched);
    memory_free(record);
}

PlayerRecord *players_add(Players *players, int64_t id, size_t state_size) {
    ASSERT(!players_find(players, id));
    if (!list_reserve(&players->records, 1, sizeof(PlayerRecord *))) return NULL;
    PlayerRecord *record = memory_new(sizeof *record + state_size, 1);
    if (!record) return NULL;
    memset(record, 0, sizeof *record + state_size);
    record->id = id;
    record->serial = players->next_serial++;
    record->state_size = state_size;
    players_begin_frame(players, record);
    size_t rank = players_rank(players, id);
    PlayerRecord **records = records_of(players);
    for (size_t i = players->records.count++; i > rank; i--) records[i] = records[i - 1];
    return records[rank] = record;
}

void players_remove(Players *players, int64_t id) {
    PlayerRecord *record = players_find(players, id), **records = records_of(players);
    if (!record) return;
    size_t rank = players_rank(players, id);
    players->records.count--;
    for (size_t i = rank; i < players->records.count; i++) records[i] = records[i + 1];
    free_record(record);
}

// `copy` is overwritten. Without memory it is left empty.
static bool copy_list(List *copy, const List *list, size_t item_size) {
    *copy = (List){0};
    if (list->count == 0) return true;
    if (!list_reserve(copy, list->count, item_size)) return false;
    memcpy(copy->items, list->items, list->count * item_size);
    copy->count = list->count;
    return true;
}

bool players_copy(Players *copy, const Players *players) {
    *copy = *players;
    copy->records = (List){0};
    bool whole = copy_list(&copy->motions, &players->motions, sizeof(ShapeMotion));
    for (size_t i = 0; whole && i < players->records.count; i++) {
        const PlayerRecord *record = player_at(players, i);
        size_t size = sizeof *record + record->state_size;
        PlayerRecord *twin =
            list_reserve(&copy->records, 1, sizeof(PlayerRecord *)) ? memory_new(size, 1) : NULL;
        if (!twin) return false;
        records_of(copy)[copy->records.count++] = memcpy(twin, record, size);
        whole &= copy_list(&twin->struck, &record->struck, sizeof(int64_t));
        whole &= copy_list(&twin->touching, &record->touching, sizeof(int64_t));
        whole &= copy_list(&twin->touched, &record->touched, sizeof(int64_t));
    }
    return whole;
}

void players_free(Players *players) {
    for (size_t i = 0; i < players->records.count; i++) free_record(player_at(players, i));
    list_free(&players->records);
    list_free(&players->motions);
    *players = (Players){0};
}

// The index of the first id that is at least `id`.
static size_t rank_of_id(const List *ids, int64_t id) {
    size_t low = 0, high = ids->count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (((const int64_t *)ids->items)[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void insert_id(List *ids, int64_t id) {
    size_t rank = rank_of_id(ids, id);
    if ((rank < ids->count && ((const int64_t *)ids->items)[rank] == id) ||
        !list_push(ids, sizeof id))
        return;
    int64_t *items = ids->items;
    for (size_t i = ids->count - 1; i > rank; i--) items[i] = items[i - 1];
    items[rank] = id;
}

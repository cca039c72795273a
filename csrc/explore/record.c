// Recording the states of a frame in a search's reach.
#include "explore/bfs.h"

// The states of one frame are sorted by their count of input changes, into this many buckets.
enum { CHANGE_BUCKETS = 64 };

INLINE bool append(List *list, const void *item, size_t size) {
    void *place = list_push(list, size);
    if (place) memcpy(place, item, size);
    return place != NULL;
}

// Appends a node to the reach, and gives it its own number. False without memory.
static bool record(Bfs *bfs, SearchNode *node) {
    Reach *reach = bfs->reach;
    const Controller *controller = bfs->controller;
    const StateInfo *info = &node->info;
    int64_t number = (int64_t)reach->positions.count;
    ASSERT(node->number < number || number == 0); // Paths are read by walking to lower numbers.
    if (!append(&reach->positions, &info->box.min, sizeof(Vec)) ||
        !append(&reach->parents, &node->number, sizeof node->number) ||
        !append(&reach->inputs, &node->input, sizeof node->input) ||
        (controller->resizes && !append(&reach->corners, &info->box.max, sizeof(Vec))) ||
        (node->left_bounds && !append(&reach->out_of_bounds, &number, sizeof number)) ||
        (node->is_lost && !append(&reach->lost, &number, sizeof number)))
        return false;
    node->number = (int32_t)number;
    if (bfs->clocks) {
        int32_t foothold = foothold_of(bfs->clocks, info);
        if (!append(&reach->footholds, &foothold, sizeof foothold)) return false;
        if (node->held == info->cell) mark_approach(bfs->clocks, reach, node->number);
    }
    Progress *progress = &bfs->config->progress;
    progress->covered = box_union(progress->covered, info->box);
    ASSERT(info->is_grounded || !info->is_at_rest);
    if (!info->is_grounded || node->is_terminal || node->transit_frames) return true;
    uint64_t place = place_of_node(bfs, node);
    Visit grounded = {outcome_cell(place, node->open), info->rank, node->number};
    if (bfs->outcomes && !append(&bfs->grounded, &grounded, sizeof grounded)) return false;
    // Later searches start from each place once, so a reach need not save it at every phase.
    if (!info->is_at_rest || (!bfs->outcomes && node->held != info->cell)) return true;
    RestState *rest = list_push(&reach->rest_states, rest_state_size(controller));
    if (!rest) return false;
    *rest = (RestState){info->box, info->cell, node->open, node->number, node->frame};
    if (controller->has_tracks)
        memcpy((char *)rest->state + controller->state_size, &(RestInfo){*info, place},
               sizeof(RestInfo));
    memcpy(rest->state, node->state, controller->state_size);
    return true;
}

INLINE size_t bucket_of(const SearchNode *node, int32_t fewest_changes) {
    int32_t extra = node->changes - fewest_changes;
    return extra < CHANGE_BUCKETS ? (size_t)extra : CHANGE_BUCKETS - 1;
}

// A counting sort gives the lowest numbers to the nodes with the fewest changes of input, so the
// first state to touch a goal has the simplest path.
bool bfs_begin_frame(Bfs *bfs, int32_t frame) {
    List nodes = bfs->next;
    bfs->next = bfs->frontier;
    bfs->frontier = nodes;
    bfs->next.count = 0;
    if (nodes.count == 0) return true;
    size_t recorded = bfs->reach->positions.count;
    if (recorded + nodes.count > bfs->config->max_states) return bfs_stop(bfs, SEARCH_TOO_LARGE);
    Layer layer = {bfs->stage->open, (int32_t)recorded, frame, !bfs->defers};
    if (!bfs_require(bfs, list_reserve(&bfs->order, nodes.count, sizeof(size_t)) &&
                              append(&bfs->reach->layers, &layer, sizeof layer)))
        return false;
    int32_t fewest = INT32_MAX;
    size_t places[CHANGE_BUCKETS + 1] = {0}, *order = bfs->order.items;
    for (size_t i = 0; i < nodes.count; i++)
        if (node_at(bfs, &nodes, i)->changes < fewest) fewest = node_at(bfs, &nodes, i)->changes;
    for (size_t i = 0; i < nodes.count; i++)
        places[bucket_of(node_at(bfs, &nodes, i), fewest) + 1]++;
    for (int i = 0; i < CHANGE_BUCKETS; i++) places[i + 1] += places[i];
    for (size_t i = 0; i < nodes.count; i++)
        order[places[bucket_of(node_at(bfs, &nodes, i), fewest)]++] = i;
    for (size_t i = 0; i < nodes.count; i++)
        if (!record(bfs, node_at(bfs, &nodes, order[i]))) return bfs_stop(bfs, SEARCH_FAILED);
    bfs->config->progress.states = bfs->reach->positions.count;
    return true;
}

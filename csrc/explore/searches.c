#include "explore/searches.h"

bool search_config_prepare(SearchConfig *config, const World *world) {
    SearchSpace *space = &config->space;
    space->posed = &config->clocks.world;
    space->cache = memory_new(1, sizeof *space->cache);
    if (!space->cache) return false;
    memset(space->cache, 0, sizeof *space->cache);
    Vec span = config->controller->span;
    nearby_cache_reset(space->cache, space->triggers, 2 * greater(span.x, span.y));
    return clocks_open(&config->clocks, world, config->controller);
}

void search_config_free(SearchConfig *config) {
    memory_free(config->space.cache);
    clocks_free(&config->clocks);
}

// A place may be marked with a clock long after the hero was there. Its rest states are then
// expanded again, so that the hero waits in it.
static bool revive_rest_states(Bfs *bfs) {
    Clocks *clocks = bfs->clocks;
    if (!clocks || clocks->marks.count == bfs->marks_seen) return true;
    const List *rest_states = &bfs->reach->rest_states;
    for (size_t i = 0; i < rest_states->count; i++) {
        const RestState *rest = rest_state_at(bfs->controller, rest_states, i);
        StateInfo info = rest_info(bfs->controller, rest).info;
        if (!has_newer_mark(clocks, &info, bfs->marks_seen)) continue;
        SearchNode *node = bfs_new_source(bfs);
        *node = (SearchNode){info,        info.cell,    rest->open,
                             rest->frame, rest->number, .is_recorded = true};
        memcpy(node->state, rest->state, bfs->controller->state_size);
        Stage *stage = stage_with(&bfs->stages, rest->open);
        if (!bfs_require(bfs, stage) || !bfs_add_node(bfs, node, &stage->waiting)) return false;
    }
    bfs->marks_seen = clocks->marks.count;
    return true;
}

static bool play_stages(Bfs *bfs) {
    for (Stage *stage;;) {
        if (!bfs_require(bfs, stages_choose(&bfs->stages, bfs->outcomes != NULL, &stage)))
            return false;
        if (!stage) return true;
        if (!bfs_play_stage(bfs, stage) || !revive_rest_states(bfs)) return false;
    }
}

static bool play_deferred(Bfs *bfs) {
    bfs->defers = false;
    for (size_t i = 0; i < bfs->stages.stages.count; i++) {
        Stage *stage = stage_at(&bfs->stages, i);
        ASSERT(stage->waiting.count == 0);
        list_free(&stage->waiting);
        stage->waiting = stage->deferred;
        stage->deferred = (List){0};
    }
    return play_stages(bfs);
}

SearchStatus explore(SearchConfig *config, Vec position, Reach *reach) {
    Controller *controller = config->controller;
    Bfs bfs;
    if (!bfs_open(&bfs, config, reach) || !bfs_require(&bfs, search_enter(config, 0, 0)))
        return bfs_close(&bfs);
    bfs.defers = true;
    SearchNode *start = bfs_new_source(&bfs);
    StepOutcome outcome = controller->start(controller, position, start->state, &start->info);
    if (bfs_require(&bfs, outcome != STEP_FAILED) && outcome == STEP_MADE) {
        if (bfs.clocks) add_own_phase(bfs.clocks, &start->info);
        if (bfs_admit_source(&bfs, start) && play_stages(&bfs)) play_deferred(&bfs);
    }
    return bfs_close(&bfs);
}

void way_out_begin(Bfs *bfs, SearchConfig *config, Visits *outcomes, bool losing_escapes,
                   Reach *reach) {
    if (bfs_open(bfs, config, reach)) bfs_require(bfs, visits_reserve(outcomes, 1));
    bfs->outcomes = outcomes;
    bfs->losing_escapes = losing_escapes;
}

bool way_out_search_from(Bfs *bfs, const SearchSource *source) {
    if (bfs->status != SEARCH_COMPLETE) return false;
    SearchNode *node = bfs_new_source(bfs);
    *node = (SearchNode){source->info, .open = source->open, .frame = source->frame, .number = -1};
    memcpy(node->state, source->state, bfs->controller->state_size);
    return bfs_require(bfs, search_enter(bfs->config, source->open, source->frame)) &&
           bfs_admit_source(bfs, node) && play_stages(bfs);
}

SearchStatus way_out_end(Bfs *bfs) {
    const int32_t *parents = bfs->reach->parents.items;
    int32_t on_path = bfs->status == SEARCH_ESCAPED ? bfs->last : -1;
    for (size_t i = bfs->grounded.count; on_path >= 0 && i-- > 0;) {
        const Visit *state = (const Visit *)bfs->grounded.items + i;
        while (on_path > state->value) on_path = parents[on_path];
        if (on_path != state->value) continue;
        if (!bfs_require(bfs, visits_reserve(bfs->outcomes, 1))) break;
        Visit *outcome = visits_find(bfs->outcomes, state->cell);
        visits_set(bfs->outcomes, outcome, state->cell, state->rank, HAS_WAY_OUT);
    }
    bfs_require(bfs, visits_reserve(bfs->outcomes, bfs->reach->rest_states.count + 1));
    return bfs_close(bfs);
}

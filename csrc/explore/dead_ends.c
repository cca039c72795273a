// A reach saves only its states at rest in full. Any other state is rebuilt here, by replaying the
// few inputs that lead to it from its nearest ancestor at rest.
#include "explore/dead_ends.h"

enum { REPLAYS_BETWEEN_INTERRUPTS = 256 };

typedef struct {
    SearchConfig *config;
    const SearchTree *tree;
    Visits outcomes; // a cell's value is HAS_WAY_OUT or HAS_NO_WAY_OUT
    List path;       // int32_t: the states that are still to be replayed, with the next one last
    size_t replays;
    void *state, *next;  // the rebuilt state, and room for the one after it
    SearchSource source; // describes the rebuilt state
} DeadEndSearch;

// The saved state with this number, or NULL if that state is not at rest.
static const RestState *find_rest_state(const DeadEndSearch *search, int64_t number) {
    const List *rest_states = &search->tree->rest_states;
    for (size_t low = 0, high = rest_states->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        const RestState *rest = rest_state_at(search->config->controller, rest_states, middle);
        if (rest->number == number) return rest;
        if (rest->number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

static const Layer *layer_of(const SearchTree *tree, int32_t number) {
    const Layer *layers = tree->layers.items;
    size_t low = 0;
    for (size_t high = tree->layers.count; high - low > 1;) {
        size_t middle = low + ((high - low) / 2);
        if (layers[middle].first <= number) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &layers[low];
}

// Replaces the rebuilt state by the arrival at `position`, through one of the links that it
// touches.
static StepOutcome replay_link(DeadEndSearch *search, Vec position) {
    Controller *controller = search->config->controller;
    const SearchSpace *space = &search->config->space;
    Body body = body_shaped(body_of_box(search->source.info.box), controller->radius, NULL);
    List links = {0};
    triggers_touched(space, NULL, &body, search->source.open, &links);
    StepOutcome outcome = links.failed ? STEP_FAILED : STEP_REJECTED;
    for (size_t i = 0; outcome != STEP_FAILED && outcome != STEP_MADE && i < links.count; i++) {
        int64_t id = ((const int64_t *)links.items)[i];
        if (trigger_category(space, id) != TRIGGER_LINK) continue;
        Vec target = space->link_targets[id];
        outcome = controller->start(controller, target, search->state, &search->source.info);
        if (outcome == STEP_MADE && !vec_equal(search->source.info.box.min, position))
            outcome = STEP_REJECTED;
    }
    list_free(&links);
    return outcome;
}

// Turns the rebuilt state into its child `number`.
static StepOutcome replay_step(DeadEndSearch *search, int32_t number) {
    Controller *controller = search->config->controller;
    const Layer *layer = layer_of(search->tree, number);
    if (!search_enter(search->config, search->source.open, layer->frame)) return STEP_FAILED;
    search->source.open = layer->open;
    search->source.frame = layer->frame;
    uint16_t input;
    controller->choose(controller, search->state,
                       (Arrival){search->tree->inputs[number], .repeats = true}, &input);
    StepOutcome outcome =
        controller->step(controller, search->state, input, search->next, &search->source.info);
    if (outcome != STEP_MADE) return outcome;
    memcpy(search->state, search->next, controller->state_size);
    // A step that ends away from the recorded position went through a link.
    Vec position = search->tree->positions[number];
    return vec_equal(search->source.info.box.min, position) ? STEP_MADE
                                                            : replay_link(search, position);
}

// Fills `state` and `source`. Only a controller that is not deterministic can fail to get there.
static StepOutcome rebuild(DeadEndSearch *search, int32_t number) {
    Controller *controller = search->config->controller;
    const RestState *rest;
    search->path.count = 0;
    for (; !(rest = find_rest_state(search, number)) && number > 0;
         number = search->tree->parents[number]) {
        int32_t *place = list_push(&search->path, sizeof *place);
        if (!place) return STEP_FAILED;
        *place = number;
    }
    StepOutcome outcome = STEP_MADE;
    if (rest) {
        search->source = source_at_rest(search->config->controller, rest);
        memcpy(search->state, rest->state, controller->state_size);
    } else {
        search->source = (SearchSource){0};
        if (!search_enter(search->config, 0, 0)) return STEP_FAILED;
        outcome =
            controller->start(controller, search->tree->start, search->state, &search->source.info);
    }
    for (size_t i = search->path.count; outcome == STEP_MADE && i-- > 0;)
        outcome = replay_step(search, ((const int32_t *)search->path.items)[i]);
    search->source.state = search->state;
    Clocks *clocks = &search->config->clocks;
    if (outcome == STEP_MADE && has_clocks(clocks) && (!rest || search->path.count > 0))
        add_own_phase(clocks, &search->source.info);
    return outcome;
}

// One search from all the states of a group. Each is rebuilt only if those before it had no way
// out, so most groups cost one replay.
static SearchStatus search_group(DeadEndSearch *search, const int64_t *first, const int64_t *end) {
    Reach reach = {0};
    Bfs bfs;
    way_out_begin(&bfs, search->config, &search->outcomes, false, &reach);
    bool failed = false;
    for (const int64_t *number = first; number < end; number++) {
        bool polls = ++search->replays % REPLAYS_BETWEEN_INTERRUPTS == 0;
        StepOutcome outcome = polls && is_interrupted(search->config->interrupt)
                                  ? STEP_FAILED
                                  : rebuild(search, (int32_t)*number);
        failed = outcome == STEP_FAILED;
        if (failed || (outcome == STEP_MADE && !way_out_search_from(&bfs, &search->source))) break;
    }
    SearchStatus status = way_out_end(&bfs);
    if (failed) status = SEARCH_FAILED;
    for (size_t i = 0; status == SEARCH_COMPLETE && i < reach.rest_states.count; i++) {
        const RestState *rest = rest_state_at(search->config->controller, &reach.rest_states, i);
        visits_put(&search->outcomes, outcome_cell_of(search->config->controller, rest),
                   HAS_NO_WAY_OUT);
    }
    reach_free(&reach);
    return status;
}

SearchStatus find_dead_ends(SearchConfig *config, const SearchTree *tree, const StateGroups *groups,
                            bool *is_dead_end) {
    size_t state_size = config->controller->state_size;
    char *states = memory_new(2, state_size);
    if (!states) return SEARCH_FAILED;
    DeadEndSearch search = {config, tree, .state = states, .next = states + state_size};
    SearchStatus status = SEARCH_COMPLETE;
    for (size_t i = 0; status == SEARCH_COMPLETE && i < groups->count; i++) {
        status = search_group(&search, groups->numbers + groups->offsets[i],
                              groups->numbers + groups->offsets[i + 1]);
        is_dead_end[i] = status == SEARCH_COMPLETE;
        if (status == SEARCH_ESCAPED) status = SEARCH_COMPLETE;
    }
    visits_free(&search.outcomes);
    list_free(&search.path);
    memory_free(states);
    return status;
}

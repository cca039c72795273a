#include "explore/bfs.h"

// These are mixed into the cell of a state that is special to the search, so that an ordinary state
// at the same place cannot displace it.
enum { OUT_OF_BOUNDS = 1, FINISHED, DEFERRED, LOST };

// A state that stays in one cell for this many frames is taken to be in a cycle.
enum { MOST_TRANSIT_FRAMES = 1 << 15 };
enum { STEPS_BETWEEN_INTERRUPTS = 1 << 12 };
// This many states are expanded before any child is looked up, which gives the prefetches of the
// children's cells time to finish.
enum { MOST_PARENTS = 8 };
// The states of one frame are sorted by their count of input changes, into this many buckets.
enum { CHANGE_BUCKETS = 64 };

// A state of the current frame or the next.
typedef struct {
    StateInfo info;
    int32_t number;  // its parent's number, until it is recorded and gets its own
    int32_t changes; // how often the input changes on the path to it
    uint16_t input;
    uint16_t transit_frames; // for how many frames it has gone on in a cell that was already taken
    bool left_bounds;        // it is outside the bounds, and its parent is inside
    bool is_lost;            // it is outside the playable box
    bool is_terminal;        // its run has ended, so it is not expanded
    double state[];
} SearchNode;

INLINE SearchNode *node_at(const Bfs *bfs, const List *nodes, size_t i) {
    ASSERT(i < nodes->capacity);
    return (SearchNode *)((char *)nodes->items + (i * bfs->node_size));
}

// This and the functions below return false when the search must end. `status` then says why.
static bool stop(Bfs *bfs, SearchStatus status) {
    bfs->status = status;
    return false;
}

static bool require(Bfs *bfs, bool succeeded) { return succeeded || stop(bfs, SEARCH_FAILED); }

// A step from the state `parent` is a way out, which ends a search that is looking for one.
static bool escape(Bfs *bfs, int32_t parent) {
    bfs->last = parent;
    return !bfs->outcomes || stop(bfs, SEARCH_ESCAPED);
}

// A step from the state `parent` kills the hero or takes it out of play.
static bool lose(Bfs *bfs, int32_t parent) { return !bfs->losing_escapes || escape(bfs, parent); }

INLINE Body body_of_node(const Bfs *bfs, const SearchNode *node) {
    return body_shaped(body_of_box(node->info.box), bfs->controller->radius, NULL);
}

INLINE Box bounds_of_node(const Bfs *bfs, const SearchNode *node) {
    Body body = body_of_node(bfs, node);
    return body_bounds(&body);
}

// The node in `next` that holds a cell, or NULL if the cell was last taken in an earlier frame.
INLINE SearchNode *occupant_of(const Bfs *bfs, const Visit *visit) {
    size_t first = bfs->reach->positions.count, index = (size_t)visit->value;
    return visit->cell && index >= first ? node_at(bfs, &bfs->next, index - first) : NULL;
}

// Between equal ranks in one frame, fewer changes of input win, since that path is easier to read.
INLINE bool wins_cell(const Bfs *bfs, const SearchNode *node, const Visit *visit) {
    if (!visit->cell || node->info.rank < visit->rank) return true;
    const SearchNode *occupant = node->info.rank == visit->rank ? occupant_of(bfs, visit) : NULL;
    return occupant && node->changes < occupant->changes;
}

// Copies a node to `place`, or if that is NULL, to the end of a list.
static bool add_node(Bfs *bfs, const SearchNode *node, List *nodes, SearchNode *place) {
    Controller *controller = bfs->controller;
    if (!place) place = list_push(nodes, bfs->node_size);
    if (place) memcpy(place, node, bfs->node_size);
    return require(bfs, place && (!controller->keep || controller->keep(controller, place->state)));
}

// Puts a node in the next frame, if it is in transit or wins its cell.
static bool enqueue(Bfs *bfs, const SearchNode *node) {
    if (node->transit_frames) return add_node(bfs, node, &bfs->next, NULL);
    if (!require(bfs, visits_reserve(&bfs->visits, 1))) return false;
    Visit *visit = visits_find(&bfs->visits, node->info.cell);
    if (!wins_cell(bfs, node, visit)) return true;
    SearchNode *occupant = occupant_of(bfs, visit);
    size_t index = occupant ? (size_t)visit->value : bfs->reach->positions.count + bfs->next.count;
    if (index >= bfs->config->max_states) return stop(bfs, SEARCH_TOO_LARGE);
    visits_set(&bfs->visits, visit, node->info.cell, node->info.rank, (int32_t)index);
    return add_node(bfs, node, &bfs->next, occupant);
}

// A state that hit a side of the level is expanded only after all the others. So a path touches a
// side only where no other was found, and the rest replay however a game keeps its hero inside.
static bool defer(Bfs *bfs, const SearchNode *node) {
    uint64_t cell = cell_with(node->info.cell, DEFERRED);
    if (!require(bfs, visits_reserve(&bfs->visits, 1))) return false;
    Visit *visit = visits_find(&bfs->visits, cell);
    if (visit->cell && visit->rank <= node->info.rank) return true;
    visits_set(&bfs->visits, visit, cell, node->info.rank, 0);
    return add_node(bfs, node, &bfs->deferred, NULL);
}

// What an earlier search found for this node's cell, or 0 if nothing is known. A moving state
// cannot count on the way out of one that had a better rank, such as more speed for a jump.
static int32_t cached_outcome(const Bfs *bfs, const SearchNode *node) {
    if (!bfs->outcomes || !node->info.is_grounded) return 0;
    const Visit *outcome = visits_find(bfs->outcomes, node->info.cell);
    bool applies = node->info.is_at_rest ||
                   (outcome->value == HAS_WAY_OUT && node->info.rank <= outcome->rank);
    return outcome->cell && applies ? outcome->value : 0;
}

// Applies the triggers that a node has touched since `from`, and enqueues it if the hero lives.
// Leaves the links that it touches in `links`.
static bool admit(Bfs *bfs, const SearchNode *from, SearchNode *node) {
    const SearchSpace *space = &bfs->config->space;
    Body start = body_of_node(bfs, from), end = body_of_node(bfs, node);
    Touches touches = triggers_touched(space, &start, &end, &bfs->links);
    if (!require(bfs, !bfs->links.failed)) return false;
    // A step that passes right through a thin exit is dropped, so nothing behind one is reached.
    bool finishes = touches.at_the_end & TRIGGER_EXIT;
    if ((touches.on_the_way & TRIGGER_HAZARD) ||
        ((touches.on_the_way & TRIGGER_EXIT) && !finishes)) {
        bfs->links.count = 0;
        return lose(bfs, node->number);
    }
    if (finishes) {
        node->info.cell = cell_with(node->info.cell, FINISHED);
        node->left_bounds = node->is_lost = false;
        node->transit_frames = 0;
        bfs->links.count = 0;
    }
    node->is_terminal = finishes || node->is_lost;
    int32_t outcome = cached_outcome(bfs, node);
    if ((finishes || (touches.at_the_end & TRIGGER_GOAL) || outcome == HAS_WAY_OUT) &&
        !escape(bfs, node->number))
        return false;
    if (node->is_lost && !lose(bfs, node->number)) return false;
    if (outcome == HAS_NO_WAY_OUT) return true;
    return node->info.hit_boundary && bfs->defers ? defer(bfs, node) : enqueue(bfs, node);
}

// Admits a node that no step led to.
static bool admit_placed(Bfs *bfs, SearchNode *node) {
    node->is_lost = !boxes_overlap(bounds_of_node(bfs, node), bfs->config->space.playable);
    return admit(bfs, node, node);
}

// A link takes no time, so the frame that touches it may end at the link's target instead.
static bool follow_links(Bfs *bfs, const SearchNode *node) {
    Controller *controller = bfs->controller;
    List links = bfs->links;
    bfs->links = (List){0};
    SearchNode *arrival = node_at(bfs, &bfs->children, 0);
    ASSERT(node != arrival);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < links.count; i++) {
        Vec position = bfs->config->space.link_targets[((const int64_t *)links.items)[i]];
        *arrival =
            (SearchNode){.number = node->number, .changes = node->changes, .input = node->input};
        StepOutcome outcome =
            controller->start(controller, position, arrival->state, &arrival->info);
        arrival->info.hit_boundary = node->info.hit_boundary;
        goes_on = require(bfs, outcome != STEP_FAILED) &&
                  (outcome != STEP_MADE || admit_placed(bfs, arrival));
        bfs->links.count = 0;
    }
    list_free(&links);
    return goes_on;
}

INLINE bool is_in_parents_cell(const SearchNode *child, const SearchNode *parent) {
    uint64_t cell = child->info.cell;
    return parent->info.cell == (parent->left_bounds ? cell_with(cell, OUT_OF_BOUNDS) : cell);
}

// A child that is still in its parent's cell goes on with the same input, and tries no other, until
// it leaves the cell. Otherwise a hero that needs several frames to cross a cell would never leave.
static bool consider(Bfs *bfs, const SearchNode *parent, SearchNode *child) {
    if (!wins_cell(bfs, child, visits_find(&bfs->visits, child->info.cell))) {
        if (!child->info.in_transit || !is_in_parents_cell(child, parent) ||
            parent->transit_frames == MOST_TRANSIT_FRAMES)
            return true;
        child->transit_frames = (uint16_t)(parent->transit_frames + 1);
    }
    return admit(bfs, parent, child) && (bfs->links.count == 0 || follow_links(bfs, child));
}

// Plays each useful input from a node, and appends the results to `children`.
static bool make_children(Bfs *bfs, const SearchNode *parent) {
    Controller *controller = bfs->controller;
    const SearchSpace *space = &bfs->config->space;
    uint16_t *inputs = bfs->inputs.items;
    int only = parent->transit_frames ? parent->input : ANY_INPUT;
    int count = controller->choose(controller, parent->state, only, inputs);
    ASSERT(count <= controller->input_count);
    ASSERT(only == ANY_INPUT || (count == 1 && inputs[0] == only));
    bool was_inside = boxes_overlap(bounds_of_node(bfs, parent), space->bounds);
    for (int i = 0; i < count; i++) {
        SearchNode *child = node_at(bfs, &bfs->children, bfs->children.count);
        *child = (SearchNode){.number = parent->number,
                              .changes = parent->changes + (inputs[i] != parent->input),
                              .input = inputs[i]};
        StepOutcome outcome =
            controller->step(controller, parent->state, inputs[i], child->state, &child->info);
        if (!require(bfs, outcome != STEP_FAILED)) return false;
        if (outcome == STEP_KILLS && !lose(bfs, parent->number)) return false;
        if (outcome != STEP_MADE) continue;
        Box bounds = bounds_of_node(bfs, child);
        if (!box_contains(space->enclosure, bounds)) continue;
        if (!boxes_overlap(bounds, space->bounds)) {
            child->left_bounds = was_inside;
            child->is_lost = !boxes_overlap(bounds, space->playable);
            if (was_inside) child->info.cell = cell_with(child->info.cell, OUT_OF_BOUNDS);
            if (child->is_lost) child->info.cell = cell_with(child->info.cell, LOST);
        }
        prefetch_bytes(&bfs->visits.slots[visits_home(&bfs->visits, child->info.cell)],
                       sizeof(Visit));
        bfs->children.count++;
    }
    bfs->steps += (size_t)count + 1;
    return true;
}

// Plays one frame from `count` nodes of the frontier.
static bool expand(Bfs *bfs, size_t first, size_t count) {
    size_t ends[MOST_PARENTS];
    ASSERT(count <= MOST_PARENTS);
    bfs->children.count = 1;
    for (size_t i = 0; i < count; i++) {
        const SearchNode *parent = node_at(bfs, &bfs->frontier, first + i);
        if (!parent->is_terminal && !make_children(bfs, parent)) return false;
        ends[i] = bfs->children.count;
    }
    for (size_t i = 0, child = 1; i < count; i++) {
        const SearchNode *parent = node_at(bfs, &bfs->frontier, first + i);
        for (; child < ends[i]; child++)
            if (!consider(bfs, parent, node_at(bfs, &bfs->children, child))) return false;
    }
    if (bfs->steps < STEPS_BETWEEN_INTERRUPTS) return true;
    bfs->steps = 0;
    return require(bfs, !is_interrupted(bfs->config->interrupt));
}

static bool append(List *list, const void *item, size_t size) {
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
    Progress *progress = &bfs->config->progress;
    progress->covered = box_union(progress->covered, info->box);
    ASSERT(info->is_grounded || !info->is_at_rest);
    if (!info->is_grounded || node->is_terminal || node->transit_frames) return true;
    Visit grounded = {info->cell, info->rank, node->number};
    if (bfs->outcomes && !append(&bfs->grounded, &grounded, sizeof grounded)) return false;
    if (!info->is_at_rest) return true;
    RestState *rest = list_push(&reach->rest_states, rest_state_size(controller));
    if (!rest) return false;
    *rest = (RestState){info->cell, number, info->box};
    memcpy(rest->state, node->state, controller->state_size);
    return true;
}

INLINE size_t bucket_of(const SearchNode *node, int32_t fewest_changes) {
    int32_t extra = node->changes - fewest_changes;
    return extra < CHANGE_BUCKETS ? (size_t)extra : CHANGE_BUCKETS - 1;
}

// Makes `next` the frontier, and records its nodes. A counting sort gives the lowest numbers to
// those with the fewest changes of input, so the first state to touch a goal has the simplest path.
static bool begin_frame(Bfs *bfs) {
    List nodes = bfs->next;
    bfs->next = bfs->frontier;
    bfs->frontier = nodes;
    bfs->next.count = 0;
    if (bfs->reach->positions.count + nodes.count > bfs->config->max_states)
        return stop(bfs, SEARCH_TOO_LARGE);
    if (!require(bfs, list_reserve(&bfs->order, nodes.count, sizeof(size_t)))) return false;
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
        if (!record(bfs, node_at(bfs, &nodes, order[i]))) return stop(bfs, SEARCH_FAILED);
    bfs->config->progress.states = bfs->reach->positions.count;
    return true;
}

// Where states need keep(), a child is valid only until the next parent is expanded.
INLINE size_t parents_at_once(const Controller *controller) {
    return controller->keep ? 1 : MOST_PARENTS;
}

static bool play_frames(Bfs *bfs) {
    size_t most = parents_at_once(bfs->controller);
    while (bfs->next.count > 0) {
        if (!begin_frame(bfs)) return false;
        for (size_t first = 0; first < bfs->frontier.count; first += most) {
            size_t left = bfs->frontier.count - first;
            if (!expand(bfs, first, left < most ? left : most)) return false;
        }
    }
    return true;
}

static bool play_deferred(Bfs *bfs) {
    bfs->defers = false;
    for (size_t i = 0; i < bfs->deferred.count; i++)
        if (!enqueue(bfs, node_at(bfs, &bfs->deferred, i))) return false;
    return play_frames(bfs);
}

static bool open_bfs(Bfs *bfs, SearchConfig *config, Reach *reach) {
    Controller *controller = config->controller;
    size_t inputs = (size_t)controller->input_count;
    ASSERT(0 < inputs && inputs <= MOST_INPUTS && controller->state_size % sizeof(double) == 0);
    ASSERT(config->max_states <= INT32_MAX);
    ASSERT(box_contains(config->space.playable, config->space.bounds));
    controller->searches++;
    config->progress.covered = EMPTY_BOX;
    *bfs =
        (Bfs){config, controller, reach, .node_size = sizeof(SearchNode) + controller->state_size};
    size_t children = 1 + (parents_at_once(controller) * inputs);
    return require(bfs, list_reserve(&bfs->children, children, bfs->node_size) &&
                            list_reserve(&bfs->inputs, inputs, sizeof(uint16_t)));
}

// Scratch space for the node that a search starts from.
static SearchNode *new_source(Bfs *bfs, int32_t parent) {
    SearchNode *source = node_at(bfs, &bfs->children, 1);
    *source = (SearchNode){.number = parent};
    return source;
}

static SearchStatus close_bfs(Bfs *bfs) {
    List *lists[] = {&bfs->frontier, &bfs->next,  &bfs->deferred, &bfs->children,
                     &bfs->inputs,   &bfs->links, &bfs->order,    &bfs->grounded};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
    visits_free(&bfs->visits);
    return bfs->status;
}

SearchStatus explore(SearchConfig *config, Vec position, Reach *reach) {
    Controller *controller = config->controller;
    Bfs bfs;
    if (!open_bfs(&bfs, config, reach)) return close_bfs(&bfs);
    bfs.defers = true;
    SearchNode *start = new_source(&bfs, 0);
    StepOutcome outcome = controller->start(controller, position, start->state, &start->info);
    if (require(&bfs, outcome != STEP_FAILED) && outcome == STEP_MADE &&
        admit_placed(&bfs, start)) {
        bfs.links.count = 0; // Every path begins at state 0, so a link cannot replace it.
        if (play_frames(&bfs)) play_deferred(&bfs);
    }
    return close_bfs(&bfs);
}

void way_out_begin(Bfs *bfs, SearchConfig *config, Visits *outcomes, bool losing_escapes,
                   Reach *reach) {
    if (open_bfs(bfs, config, reach)) require(bfs, visits_reserve(outcomes, 1));
    bfs->outcomes = outcomes;
    bfs->losing_escapes = losing_escapes;
}

bool way_out_search_from(Bfs *bfs, const StateInfo *info, const void *state) {
    if (bfs->status != SEARCH_COMPLETE) return false;
    SearchNode *source = new_source(bfs, -1);
    source->info = *info;
    memcpy(source->state, state, bfs->controller->state_size);
    return admit_placed(bfs, source) && follow_links(bfs, source) && play_frames(bfs);
}

SearchStatus way_out_end(Bfs *bfs) {
    const int32_t *parents = bfs->reach->parents.items;
    int32_t on_path = bfs->status == SEARCH_ESCAPED ? bfs->last : -1;
    for (size_t i = bfs->grounded.count; on_path >= 0 && i-- > 0;) {
        const Visit *state = (const Visit *)bfs->grounded.items + i;
        while (on_path > state->value) on_path = parents[on_path];
        if (on_path != state->value) continue;
        if (!require(bfs, visits_reserve(bfs->outcomes, 1))) break;
        Visit *outcome = visits_find(bfs->outcomes, state->cell);
        visits_set(bfs->outcomes, outcome, state->cell, state->rank, HAS_WAY_OUT);
    }
    require(bfs, visits_reserve(bfs->outcomes, bfs->reach->rest_states.count + 1));
    return close_bfs(bfs);
}

void reach_free(Reach *reach) {
    List *lists[] = {&reach->positions,     &reach->corners, &reach->parents,    &reach->inputs,
                     &reach->out_of_bounds, &reach->lost,    &reach->rest_states};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
}

#include "explore/explore.h"

// These set apart the cells of states that are of another kind than the controller knows.
enum { LEAVING = 1, FINISHED, DEFERRED };

// A hero that takes longer than this to cross a cell is going round in circles.
enum { LONGEST_LINGER = 1 << 15 };
enum { STEPS_BETWEEN_INTERRUPTS = 1 << 12 };
// So many states make their steps before any of those is considered, so that the cells can load.
enum { MOST_PARENTS = 8 };
// The states of one frame are numbered by their changes of input, in this many classes.
enum { CHANGE_CLASSES = 64 };

// A state of the latest frame.
typedef struct {
    Sight sight;
    int32_t number;  // its parent's, until it gets its own
    int32_t changes; // of input, on the way to it
    uint16_t input;
    uint16_t lingered; // for how many frames it has gone on though its cell was taken
    bool is_leaving, is_over;
    double state[];
} Branch;

typedef struct {
    Expedition *expedition;
    Controller *controller;
    Reach *reach;
    const Visits *verdicts; // NULL unless it seeks a way out
    SearchStatus status;
    int32_t last;
    size_t branch_size, steps;
    bool defers;
    // A cell's owner is the place in `next`, plus the count of states so far, of its latest state.
    Visits visits;
    List front, next, deferred; // Branch
    List children; // Branch: room for an arrival by a link, and then for the parents' children
    List inputs, links, order;
} Explorer;

INLINE Branch *branch_in(const Explorer *explorer, const List *branches, size_t i) {
    return (Branch *)((char *)branches->items + (i * explorer->branch_size));
}

static bool stop(Explorer *explorer, SearchStatus status) {
    explorer->status = status;
    return false;
}

// Here and below, false means that the search is over, and `status` says why.
static bool require(Explorer *explorer, bool done) { return done || stop(explorer, SEARCH_FAILED); }

static bool escape(Explorer *explorer, int32_t from) {
    explorer->last = from;
    return !explorer->verdicts || stop(explorer, SEARCH_ESCAPED);
}

INLINE Body body_of_branch(const Explorer *explorer, const Branch *branch) {
    return body_shaped(body_of_box(branch->sight.box), explorer->controller->radius, NULL);
}

INLINE Box bounds_of_branch(const Explorer *explorer, const Branch *branch) {
    Body body = body_of_branch(explorer, branch);
    return body_bounds(&body);
}

// The state in `next` that has a cell, or NULL if the cell was last taken in an earlier frame.
INLINE Branch *rival_in(const Explorer *explorer, const Visit *visit) {
    size_t first = explorer->reach->positions.count, owner = (size_t)visit->owner;
    return visit->cell && owner >= first ? branch_in(explorer, &explorer->next, owner - first)
                                         : NULL;
}

// Among equals, the steadiest hand on the controls gives the path that is easiest to read.
INLINE bool earns_cell(const Explorer *explorer, const Branch *branch, const Visit *visit) {
    if (!visit->cell || branch->sight.rank < visit->rank) return true;
    const Branch *rival = branch->sight.rank == visit->rank ? rival_in(explorer, visit) : NULL;
    return rival && branch->changes < rival->changes;
}

static bool add_branch(Explorer *explorer, const Branch *branch, List *branches, Branch *place) {
    Controller *controller = explorer->controller;
    if (!place) place = list_push(branches, explorer->branch_size);
    if (place) memcpy(place, branch, explorer->branch_size);
    return require(explorer,
                   place && (!controller->keep || controller->keep(controller, place->state)));
}

// Puts a state in the next frame, if it earns its cell.
static bool claim_cell(Explorer *explorer, const Branch *branch) {
    if (!require(explorer, visits_reserve(&explorer->visits, 1))) return false;
    Visit *visit = visits_find(&explorer->visits, branch->sight.cell);
    if (!earns_cell(explorer, branch, visit)) return true;
    Branch *rival = rival_in(explorer, visit);
    size_t owner =
        rival ? (size_t)visit->owner : explorer->reach->positions.count + explorer->next.count;
    if (owner >= explorer->expedition->max_states) return stop(explorer, SEARCH_TOO_LARGE);
    visits_set(&explorer->visits, visit, branch->sight.cell, branch->sight.rank, (int32_t)owner);
    return add_branch(explorer, branch, &explorer->next, rival);
}

// A state that a side of the level has held back waits until all others are done. So a path leans
// on a side only where no other was found, and the rest replay however a game keeps its hero in.
static bool defer(Explorer *explorer, const Branch *branch) {
    uint64_t cell = cell_with(branch->sight.cell, DEFERRED);
    if (!require(explorer, visits_reserve(&explorer->visits, 1))) return false;
    Visit *visit = visits_find(&explorer->visits, cell);
    if (visit->cell && visit->rank <= branch->sight.rank) return true;
    visits_set(&explorer->visits, visit, cell, branch->sight.rank, 0);
    return add_branch(explorer, branch, &explorer->deferred, NULL);
}

static bool has_way_out(const Explorer *explorer, const Branch *branch) {
    const Visit *verdict = explorer->verdicts && branch->sight.is_foothold
                               ? visits_find(explorer->verdicts, branch->sight.cell)
                               : NULL;
    return verdict && verdict->cell && verdict->owner == HAS_WAY_OUT;
}

// Judges a state by what it has touched since `from`, and keeps it if it lives.
static bool admit(Explorer *explorer, const Branch *from, Branch *branch) {
    const Arena *arena = &explorer->expedition->arena;
    Body start = body_of_branch(explorer, from), end = body_of_branch(explorer, branch);
    Touches touches = arena_touches(arena, &start, &end, &explorer->links);
    if (!require(explorer, !explorer->links.failed)) return false;
    // Whatever is behind an exit is out of reach, however thin the exit is.
    bool finishes = touches.at_the_end & MARK_EXIT;
    if ((touches.on_the_way & MARK_HAZARD) || ((touches.on_the_way & MARK_EXIT) && !finishes)) {
        explorer->links.count = 0;
        return escape(explorer, branch->number);
    }
    if (finishes) {
        branch->sight.cell = cell_with(branch->sight.cell, FINISHED);
        branch->is_leaving = false;
        branch->lingered = 0;
        explorer->links.count = 0;
    }
    bool is_over = finishes || arena_has_lost(arena, body_bounds(&end), explorer->controller->sky);
    branch->is_over = is_over;
    if ((is_over || branch->is_leaving || (touches.at_the_end & MARK_GOAL) ||
         has_way_out(explorer, branch)) &&
        !escape(explorer, branch->number))
        return false;
    if (branch->sight.leans && explorer->defers) return defer(explorer, branch);
    return branch->lingered ? add_branch(explorer, branch, &explorer->next, NULL)
                            : claim_cell(explorer, branch);
}

// A link takes no time: the frame that touches it may end at its far side instead.
static bool follow_links(Explorer *explorer, const Branch *branch) {
    Controller *controller = explorer->controller;
    List links = explorer->links;
    explorer->links = (List){0};
    Branch *arrival = explorer->children.items;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < links.count; i++) {
        Vec position = explorer->expedition->arena.arrivals[((const int64_t *)links.items)[i]];
        *arrival =
            (Branch){.number = branch->number, .changes = branch->changes, .input = branch->input};
        StepOutcome outcome =
            controller->start(controller, position, arrival->state, &arrival->sight);
        arrival->sight.leans = branch->sight.leans;
        goes_on = require(explorer, outcome != STEP_FAILED) &&
                  (outcome != STEP_MADE || admit(explorer, arrival, arrival));
        explorer->links.count = 0;
    }
    list_free(&links);
    return goes_on;
}

// A state that is still in its parent's cell goes on with the same input, and tries no other,
// until it gets out. Otherwise a slow hero would be cut off by its own trail.
static bool consider(Explorer *explorer, const Branch *parent, Branch *child) {
    if (!earns_cell(explorer, child, visits_find(&explorer->visits, child->sight.cell))) {
        if (child->sight.cell != parent->sight.cell || !child->sight.lingers ||
            parent->lingered == LONGEST_LINGER)
            return true;
        child->lingered = (uint16_t)(parent->lingered + 1);
    }
    return admit(explorer, parent, child) &&
           (explorer->links.count == 0 || follow_links(explorer, child));
}

// Adds to `children`.
static bool make_steps(Explorer *explorer, const Branch *parent) {
    Controller *controller = explorer->controller;
    const Arena *arena = &explorer->expedition->arena;
    uint16_t *inputs = explorer->inputs.items;
    int count = controller->choose(controller, parent->state, parent->lingered ? parent->input : -1,
                                   inputs);
    bool is_inside = boxes_overlap(bounds_of_branch(explorer, parent), arena->bounds);
    for (int i = 0; i < count; i++) {
        Branch *child = branch_in(explorer, &explorer->children, explorer->children.count);
        *child = (Branch){.number = parent->number,
                          .changes = parent->changes + (inputs[i] != parent->input),
                          .input = inputs[i]};
        StepOutcome outcome =
            controller->step(controller, parent->state, inputs[i], child->state, &child->sight);
        if (!require(explorer, outcome != STEP_FAILED)) return false;
        if (outcome == STEP_KILLS && !escape(explorer, parent->number)) return false;
        if (outcome != STEP_MADE) continue;
        Box bounds = bounds_of_branch(explorer, child);
        if (!box_contains(arena->fence, bounds)) continue;
        child->is_leaving = is_inside && !boxes_overlap(bounds, arena->bounds);
        if (child->is_leaving) child->sight.cell = cell_with(child->sight.cell, LEAVING);
        prefetch_bytes(&explorer->visits.slots[visits_home(&explorer->visits, child->sight.cell)],
                       sizeof(Visit));
        explorer->children.count++;
    }
    explorer->steps += (size_t)count + 1;
    return true;
}

// Plays a frame from some states of the front.
static bool expand(Explorer *explorer, size_t first, size_t count) {
    size_t ends[MOST_PARENTS];
    explorer->children.count = 1;
    for (size_t i = 0; i < count; i++) {
        const Branch *parent = branch_in(explorer, &explorer->front, first + i);
        if (!parent->is_over && !make_steps(explorer, parent)) return false;
        ends[i] = explorer->children.count;
    }
    for (size_t i = 0, child = 1; i < count; i++) {
        const Branch *parent = branch_in(explorer, &explorer->front, first + i);
        for (; child < ends[i]; child++)
            if (!consider(explorer, parent, branch_in(explorer, &explorer->children, child)))
                return false;
    }
    if (explorer->steps < STEPS_BETWEEN_INTERRUPTS) return true;
    explorer->steps = 0;
    return require(explorer, !is_interrupted(explorer->expedition->interrupt));
}

static bool append(List *list, const void *item, size_t size) {
    void *place = list_push(list, size);
    if (place) memcpy(place, item, size);
    return place != NULL;
}

static bool record_branch(Explorer *explorer, Branch *branch) {
    Reach *reach = explorer->reach;
    const Controller *controller = explorer->controller;
    const Sight *sight = &branch->sight;
    int64_t number = (int64_t)reach->positions.count;
    if (!append(&reach->positions, &sight->box.min, sizeof(Vec)) ||
        !append(&reach->parents, &branch->number, sizeof branch->number) ||
        !append(&reach->inputs, &branch->input, sizeof branch->input) ||
        (controller->resizes && !append(&reach->corners, &sight->box.max, sizeof(Vec))) ||
        (branch->is_leaving && !append(&reach->leavers, &number, sizeof number)))
        return false;
    branch->number = (int32_t)number;
    Progress *progress = &explorer->expedition->progress;
    progress->covered = box_union(progress->covered, sight->box);
    if (!sight->is_foothold || branch->is_over || branch->lingered) return true;
    Foothold *foothold = list_push(&reach->footholds, foothold_size(controller));
    if (!foothold) return false;
    *foothold = (Foothold){sight->cell, number, sight->box};
    memcpy(foothold->state, branch->state, controller->state_size);
    return true;
}

INLINE size_t change_class(const Branch *branch, int32_t fewest) {
    return branch->changes - fewest < CHANGE_CLASSES ? (size_t)(branch->changes - fewest)
                                                     : CHANGE_CLASSES - 1;
}

// Numbers the states of `next`, those with the fewest changes first, and makes them the front.
static bool begin_frame(Explorer *explorer) {
    List branches = explorer->next;
    explorer->next = explorer->front;
    explorer->front = branches;
    explorer->next.count = 0;
    if (explorer->reach->positions.count + branches.count > explorer->expedition->max_states)
        return stop(explorer, SEARCH_TOO_LARGE);
    if (!require(explorer, list_reserve(&explorer->order, branches.count, sizeof(size_t))))
        return false;
    int32_t fewest = INT32_MAX;
    size_t places[CHANGE_CLASSES + 1] = {0}, *order = explorer->order.items;
    for (size_t i = 0; i < branches.count; i++)
        if (branch_in(explorer, &branches, i)->changes < fewest)
            fewest = branch_in(explorer, &branches, i)->changes;
    for (size_t i = 0; i < branches.count; i++)
        places[change_class(branch_in(explorer, &branches, i), fewest) + 1]++;
    for (int i = 0; i < CHANGE_CLASSES; i++) places[i + 1] += places[i];
    for (size_t i = 0; i < branches.count; i++)
        order[places[change_class(branch_in(explorer, &branches, i), fewest)]++] = i;
    for (size_t i = 0; i < branches.count; i++)
        if (!record_branch(explorer, branch_in(explorer, &branches, order[i])))
            return stop(explorer, SEARCH_FAILED);
    explorer->expedition->progress.states = explorer->reach->positions.count;
    return true;
}

// A state that must be kept does not outlast the steps of the next parent.
INLINE size_t parents_at_once(const Controller *controller) {
    return controller->keep ? 1 : MOST_PARENTS;
}

static bool play_frames(Explorer *explorer) {
    size_t most = parents_at_once(explorer->controller);
    while (explorer->next.count > 0) {
        if (!begin_frame(explorer)) return false;
        for (size_t first = 0; first < explorer->front.count; first += most) {
            size_t left = explorer->front.count - first;
            if (!expand(explorer, first, left < most ? left : most)) return false;
        }
    }
    return true;
}

static bool play_deferred(Explorer *explorer) {
    explorer->defers = false;
    for (size_t i = 0; i < explorer->deferred.count; i++) {
        const Branch *branch = branch_in(explorer, &explorer->deferred, i);
        if (!(branch->lingered ? add_branch(explorer, branch, &explorer->next, NULL)
                               : claim_cell(explorer, branch)))
            return false;
    }
    return play_frames(explorer);
}

// The place for the first state, or NULL without memory.
static Branch *open_explorer(Explorer *explorer, Expedition *expedition, Reach *reach) {
    Controller *controller = expedition->controller;
    size_t inputs = (size_t)controller->input_count;
    controller->searches++;
    size_t parents = parents_at_once(controller);
    *explorer = (Explorer){expedition, controller, reach,
                           .branch_size = sizeof(Branch) + controller->state_size};
    if (!require(explorer,
                 list_reserve(&explorer->children, 1 + (parents * inputs), explorer->branch_size) &&
                     list_reserve(&explorer->inputs, inputs, sizeof(uint16_t))))
        return NULL;
    Branch *first = explorer->children.items;
    *first = (Branch){.number = 0};
    return first;
}

static void search_from(Explorer *explorer, Branch *first) {
    explorer->expedition->progress.covered = first->sight.box;
    if (!admit(explorer, first, first)) return;
    explorer->links.count = 0;
    if (play_frames(explorer)) play_deferred(explorer);
}

static SearchStatus close_explorer(Explorer *explorer) {
    List *lists[] = {&explorer->front,  &explorer->next,  &explorer->deferred, &explorer->children,
                     &explorer->inputs, &explorer->links, &explorer->order};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
    visits_free(&explorer->visits);
    return explorer->status;
}

SearchStatus explore(Expedition *expedition, Vec position, Reach *reach) {
    Controller *controller = expedition->controller;
    Explorer explorer;
    Branch *first = open_explorer(&explorer, expedition, reach);
    explorer.defers = true;
    StepOutcome outcome =
        first ? controller->start(controller, position, first->state, &first->sight) : STEP_FAILED;
    if (require(&explorer, outcome != STEP_FAILED) && outcome == STEP_MADE)
        search_from(&explorer, first);
    return close_explorer(&explorer);
}

SearchStatus seek_way_out(Expedition *expedition, const Foothold *from, const Visits *verdicts,
                          Reach *reach, int32_t *last) {
    Explorer explorer;
    Branch *first = open_explorer(&explorer, expedition, reach);
    explorer.verdicts = verdicts;
    if (first) {
        first->sight = (Sight){from->box, from->cell, .rank = INT32_MAX, .is_foothold = true};
        memcpy(first->state, from->state, explorer.controller->state_size);
        search_from(&explorer, first);
    }
    *last = explorer.last;
    return close_explorer(&explorer);
}

void reach_free(Reach *reach) {
    List *lists[] = {&reach->positions, &reach->corners, &reach->parents,
                     &reach->inputs,    &reach->leavers, &reach->footholds};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
}

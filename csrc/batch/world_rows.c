#include "batch/body_rows.h"
#include "batch/kernels.h"
#include "batch/look_ahead.h"
#include "mover/reach.h"

static Box query_region(const Block *block, int row, Vec *delta) {
    *delta = (Vec){0, 0};
    Body body = swept_row(block, row, &query_parameters);
    return body_bounds(&body);
}

static Box move_region(const Block *block, int row, Vec *delta) {
    const WorldCall *call = block->context;
    *delta = in_vec(block, 2, row);
    Body body = moved_row(block, row, &move_parameters, 0);
    const double *steps =
        own_values(block, &move_parameters, offsetof(WorldCall, rules.step_height));
    if (USUALLY(!steps)) return move_hint(call->world, &call->rules, &body, *delta);
    MoveRules rules = call->rules;
    rules.step_height = steps[row];
    return move_hint(call->world, &rules, &body, *delta);
}

// Moves one row's ids to the block's first list. False if the rest of the block need not be done.
static bool list_ids(const Block *block, int row, List *ids) {
    // A row can list a whole world, and a block of such rows takes too long to wait for.
    enum { IDS_WORTH_INTERRUPTING = 1024 };
    if (ids->count == 0 && !ids->failed) return true;
    bool long_row = ids->count >= IDS_WORTH_INTERRUPTING;
    List *list = &block->lists[0];
    list->failed |= ids->failed || !list_reserve(list, ids->count, sizeof(ListEntry));
    for (size_t i = 0; !list->failed && i < ids->count; i++)
        ((ListEntry *)list->items)[list->count++] =
            (ListEntry){block->first + row, ((const int64_t *)ids->items)[i], {0, 0}};
    ids->count = 0;
    return !list->failed && !(long_row && worker_is_interrupted(block->worker));
}

static void query_rows(const Block *block, int from) {
    WorldCall call = *(const WorldCall *)block->context;
    List ids = {0};
    Group group;
    for (int row = from; row < block->count; row++) {
        load_options(block, row, &query_parameters, &call);
        call.options.filter.nearby =
            look_ahead_in_world(&group, call.world, block, from, row, query_region);
        Body body = swept_row(block, row, &query_parameters);
        world_query(call.world, &body, call.options.filter, &ids);
        if (!list_ids(block, row, &ids)) break;
    }
    list_free(&ids);
}

static void move_rows(const Block *block, int from) {
    WorldCall call = *(const WorldCall *)block->context;
    Filter *filter = &call.options.filter;
    Group group;
    bool has_options = has_row_options(block, &move_parameters);
    for (int row = from; row < block->count; row++) {
        if (has_options) load_next_options(block, from, row, &move_parameters, &call);
        filter->nearby = look_ahead_in_world(&group, call.world, block, from, row, move_region);
        if (filter->nearby == group.queries) {
            prefetch_shapes(&group, call.world);
            prefetch_outlines(&group, call.world);
        }
        MoveLog log = {&block->lists[CONTACT_LIST], &block->lists[SENSED_LIST],
                       .row = block->first + row};
        MoveRow values;
        values.carried = (Vec){0, 0};
        Body body = moved_row(block, row, &move_parameters, 0);
        world_move(call.world, &call.rules, filter, &body, in_vec(block, 2, row), &log,
                   &values.move);
        store_row(block, row, &move_fields, &values);
    }
}

static void rider_rows(const Block *block, int from) {
    WorldCall call = *(const WorldCall *)block->context;
    for (int row = from; row < block->count; row++) {
        load_options(block, row, &carry_parameters, &call);
        Body body = moved_row(block, row, &carry_parameters, 2);
        call.carry_rows[block->first + row] =
            (CarryRow){{.body = body}, call.options.filter, id_from(call.cling)};
    }
}

static void request_rows(const Block *block, int from) {
    const WorldCall *shared = block->context;
    WorldCall call = *shared;
    bool has_options = has_row_options(block, &together_parameters);
    const MoveRules *rules = &shared->rules;
    for (int row = from; row < block->count; row++) {
        if (has_options) load_next_options(block, from, row, &together_parameters, &call);
        bool crowd = (int)call.rules.response == CROWD_CHOICE;
        if (call.row_rules) {
            MoveRules *own = &call.row_rules[block->first + row];
            *own = call.rules;
            if (crowd) own->response = RESPONSE_SLIDE;
            rules = own;
        }
        call.requests[block->first + row] = (Request){.id = *in_row(block, 0, 1, row),
                                                      .mask = call.options.filter.mask,
                                                      .ignore = call.options.filter.ignore,
                                                      .cling = id_from(call.cling),
                                                      .delta = in_vec(block, 1, row),
                                                      .pivot = call.pivot,
                                                      .turn = call.turn,
                                                      .rules = rules,
                                                      .crowd = crowd || shared->all_crowd};
    }
}

BODY_CHECK(check_riders, moved_row(block, from, &carry_parameters, 2),
           moved_body_fault(block->context, &body))
BODY_CHECK(check_moves, moved_row(block, from, &move_parameters, 0),
           moved_body_fault(block->context, &body))
BODY_CHECK(check_queries, swept_row(block, from, &query_parameters), queried_body_fault(&body))

const Kernel request_kernel = {request_rows, NULL, .grain = 1024 * BLOCK_ROWS};
const Kernel rider_kernel = {rider_rows, NULL, 64 * BLOCK_ROWS, check_riders, 1};
const Kernel query_kernel = {query_rows, NULL, BLOCK_ROWS, check_queries, 0};
const Kernel move_kernel = {move_rows, NULL, BLOCK_ROWS, check_moves, 1};

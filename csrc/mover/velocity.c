// This is a quadratic program in two variables, solved incrementally. It starts from the wish. Each
// piece that the velocity would enter adds a limit, and the new best velocity lies on that limit's
// line. At a sharp corner either facet keeps the body out, so both are tried, and the better result
// is kept. That is why the seams between tiles never hold a body back.
#include "mover/velocity.h"

typedef enum { NONE_YIELD, MOVING_ONE_WAYS_YIELD, ALL_ONE_WAYS_YIELD } Yielding;

// The limits so far, latest first. Each lives in one frame of the recursion.
typedef struct Chain Chain;
struct Chain {
    Limit limit;
    const Chain *before;
};

typedef struct {
    const Moment *now;
    Vec wish;
    Yielding yielding;
    Velocity *best;
} Program;

static Limit limit_of(const Block *block, int index) {
    const Facet *facet = &block->facets[index];
    Vec shift = vec_add(block->shift, vec_scale(facet->normal, facet_depth(facet, block->slop)));
    return (Limit){*facet, block->motion, shift, block->copy, block->slop};
}

static double shortfall(const Limit *limit, Vec way) {
    return vec_dot(limit->facet.normal, vec_sub(limit->shift, way));
}

static bool is_in_chain(const Chain *chain, const Piece *piece) {
    while (chain && chain->limit.facet.piece != piece) chain = chain->before;
    return chain != NULL;
}

static bool yields(const Program *program, const Block *block) {
    return shape_is_one_way(block->facets[0].shape) &&
           program->yielding >= (block->motion ? MOVING_ONE_WAYS_YIELD : ALL_ONE_WAYS_YIELD);
}

// The earlier block goes first. At one time, the one that the body would go deepest into does,
// which keeps the chain short. Last come place and id, so that the order of the search does not
// matter.
static bool goes_before(const Block *a, const Block *b, Vec way) {
    const Limit p = limit_of(a, 0), q = limit_of(b, 0);
    int order = compare_doubles(a->time, b->time);
    if (!order) order = compare_doubles(shortfall(&q, way), shortfall(&p, way));
    if (!order) order = facet_order(&p.facet, &q.facet);
    return order ? order < 0 : p.facet.shape->id < q.facet.shape->id;
}

// False if nothing blocks the way, but for the pieces that it already respects.
static OUT_OF_LINE bool find_first_block(const Program *program, const Chain *chain, Vec way,
                                         Block *first) {
    bool found = false;
    BlockSearch search;
    search_blocks(&search, program->now, way);
    for (const Block *block; (block = next_block(&search));) {
        if (is_in_chain(chain, block->facets[0].piece) ||
            (block->time == 0 && yields(program, block)) ||
            (found && !goes_before(block, first, way)))
            continue;
        *first = *block;
        found = true;
    }
    return found;
}

static bool is_squeezed_too_fast(const Limit *a, const Limit *b, Vec way) {
    Vec m = a->facet.normal, n = b->facet.normal, slip = vec_sub(way, b->shift);
    double closing = vec_length(vec_sub(a->shift, b->shift)) + a->slop + b->slop;
    double speed = lesser(vec_length(slip), vec_length(vec_sub(way, a->shift)));
    return vec_dot(m, n) < 0 && vec_dot(slip, vec_add(m, n)) > 0 && speed > MOST_SQUEEZE * closing;
}

// The best velocity on the line of the chain's latest limit.
static void solve_on_line(const Chain *chain, Vec wish, Velocity *velocity) {
    const Limit *line = &chain->limit;
    Vec tangent = vec_right(line->facet.normal);
    double slip = vec_dot(vec_sub(wish, line->shift), tangent);
    velocity->jammed = false;
    velocity->count = 1;
    velocity->limits[0] = *line;
    // Each earlier limit bounds the slip on one side. It is a jam to be driven back the other way.
    int side = 0;
    for (const Chain *other = chain->before; other;) {
        const Limit *limit = &other->limit;
        Vec way = vec_add(line->shift, vec_scale(tangent, slip));
        double rate = vec_dot(limit->facet.normal, tangent);
        double slop = limit->slop + contact_slop(fabs(slip));
        other = other->before;
        if (shortfall(limit, way) <= slop) continue;
        if (fabs(rate) < PARALLEL || sign_of(rate) == -side) {
            velocity->limits[velocity->count++] = *limit;
            velocity->jammed = true;
            return;
        }
        double bound = shortfall(limit, line->shift) / rate;
        if ((bound - slip) * rate <= 0) continue; // only rounding falls short
        side = sign_of(rate);
        slip = bound;
        velocity->limits[1] = *limit;
        velocity->count = 2;
        other = chain->before;
    }
    velocity->way = vec_add(line->shift, vec_scale(tangent, slip));
}

static bool is_better(const Program *program, const Velocity *velocity) {
    const Velocity *best = program->best;
    if (best->jammed || velocity->jammed) return best->jammed;
    return vec_length(vec_sub(velocity->way, program->wish)) + velocity->limits[0].slop <
           vec_length(vec_sub(best->way, program->wish));
}

// Completes a velocity that respects the chain, and keeps it if it is the best so far.
static void add_limits(const Program *program, const Chain *chain, Velocity *velocity) {
    if (!is_better(program, velocity)) return;
    Block block;
    bool blocked = !velocity->jammed && find_first_block(program, chain, velocity->way, &block);
    for (int i = 0; blocked && block.time == 0 && i < block.count; i++) {
        const Chain longer = {limit_of(&block, i), chain};
        solve_on_line(&longer, program->wish, velocity);
        add_limits(program, &longer, velocity);
    }
    if (blocked && block.time == 0) return;

    velocity->time = blocked ? block.time : 1;

    if (!velocity->jammed && velocity->count == 2)
        velocity->jammed =
            is_squeezed_too_fast(&velocity->limits[0], &velocity->limits[1], velocity->way);
    if (is_better(program, velocity)) *program->best = *velocity;
}

void find_velocity(const Moment *now, Vec wish, Velocity *velocity) {
    velocity->jammed = true;
    for (int yielding = NONE_YIELD; yielding <= ALL_ONE_WAYS_YIELD && velocity->jammed;
         yielding++) {
        Velocity trial = {.way = wish};
        add_limits(&(Program){now, wish, (Yielding)yielding, velocity}, NULL, &trial);
    }
}

#include "mover/blocks.h"

#include "contact/one_way.h"

// The facet that the body is furthest beyond, and then the next one if it is within `depth` of
// being touched. Returns how many that is.
static int nearest_facets(const Body *body, const Shape *shape, const Piece *piece, double depth,
                          Facet facets[2]) {
    if (body_radius(body) + shape_radius(shape) > 0) {
        facets[0] = nearest_convex_facet(body, shape, piece);
        return 1;
    }
    facets[0] = facets[1] = (Facet){.gap = -INFINITY};
    for (int i = 0, count = pair_facet_count(body, shape, piece); i < count; i++) {
        Facet facet = pair_facet(body, shape, piece, i);
        if (facet.gap > facets[0].gap) {
            facets[1] = facets[0];
            facets[0] = facet;
        } else if (facet.gap > facets[1].gap) {
            facets[1] = facet;
        }
    }
    return facets[1].gap >= -depth ? 2 : 1;
}

// The deepest overlap that does not mean that the body began inside the shape.
static double allowed_depth(const Moment *moment, const Block *block, const Shape *shape) {
    double scale = greater(body_scale(&moment->start), box_norm_inf(shape->piece.bounds)) +
                   vec_norm_inf(shift_near(block->motion, &moment->start));
    return lesser(repair_limit(scale) + turn_depth(block->motion, &moment->start),
                  body_safe_shift(&moment->start));
}

// How far the body can go along an arc that it only grazes, as it does at each seam between tiles.
// It is 0 if the body really goes into the facet.
static double grazing_length(const Body *body, const Facet *facet, Vec way, double slop) {
    double radius = body_radius(body) + shape_radius(facet->shape);
    double angle = -vec_dot(vec_unit(way), facet->normal);
    bool grazes = facet_is_arc(body, facet) && facet_depth(facet, slop) == 0 &&
                  radius * angle * angle <= arc_slop(slop);
    return grazes ? (radius * fabs(angle)) + sqrt(radius * slop) : 0;
}

// Conservative advancement: a piece is convex, so the body cannot enter it before it has crossed
// the line of the nearest facet. `way` is relative to the piece. False if the body stays clear.
static bool advance_to_piece(Block *block, const Shape *shape, const Piece *piece, Vec way,
                             double depth, bool exact) {
    for (block->time = 0; block->time < 1;) {
        const Body body = body_shift(block->copy, vec_scale(way, block->time));
        block->count = nearest_facets(&body, shape, piece, depth, block->facets);
        for (int i = 0; i < block->count; i++) {
            const Facet *facet = &block->facets[i];
            double room = greater(facet->gap, 0) - facet_depth(facet, block->slop);
            if (!(exact && facet->gap < 0) &&
                room + (vec_dot(facet->normal, way) * (1 - block->time)) >= -block->slop)
                return false;
        }
        const Facet *nearest = &block->facets[0];
        double time = block->time;
        if (nearest->gap > block->slop) {
            time += nearest->gap / -vec_dot(nearest->normal, way);
        } else if (!vec_is_zero(way)) {
            time += grazing_length(&body, nearest, way, block->slop) / vec_length(way);
        }
        if (time == block->time) return true;
        block->time = time;
    }
    return false;
}

// A body passes freely through a solid that it began in, as it does in a move. A shape that moves
// pushes it unless it began deep inside, since a turn or a bounce may have left it a little behind
// the surface.
static bool began_inside(const BlockSearch *search, double depth) {
    const Body *start = &search->moment->start;
    if (search->block.motion) depth = body_safe_shift(start);
    const Body copy = body_shift(*start, shift_near(search->block.motion, start));
    if (!body_overlaps(&copy, search->shape)) return false;
    bool on_outline = false;
    PieceSearch pieces;
    search_pieces(&pieces, &search->alone, body_bounds(&copy));
    for (const Piece *piece; (piece = next_piece(&pieces));) {
        if (!pair_overlaps(&copy, search->shape, piece)) continue;
        if (shallowest_facet(&copy, search->shape, piece).gap < -depth) return true;
        on_outline = true;
    }
    return !on_outline;
}

// For a one-way piece that the body touches. Its surface is the pieces that move with it.
static bool is_stopped_by_one_way(const Moment *moment, const Block *block, Vec way, double depth) {
    MotionGroup group;
    const Query *query =
        open_group(&group, moment->query, moment->motions, block->motion, &moment->start);
    for (int i = 0; i < block->count; i++) {
        const Facet *facet = &block->facets[i];
        if (facet->gap >= -depth && facet_blocks(facet) &&
            one_way_stops(query, &block->copy, *facet, way, (OneWayEnds){.landing = NULL}))
            return true;
    }
    return false;
}

static bool is_blocked_by(BlockSearch *search, const Piece *piece) {
    const Moment *moment = search->moment;
    const Shape *shape = search->shape;
    Block *block = &search->block;
    double scale = greater(pair_scale(&block->copy, shape, piece), body_scale(&moment->body));
    scale = greater(scale, greater(vec_norm_inf(search->way), vec_norm_inf(block->shift)));
    block->slop = lesser(contact_slop(scale), body_safe_shift(&moment->start));
    Vec way = vec_sub(search->way, block->shift);
    double depth = allowed_depth(moment, block, shape);
    bool exact = moment->exact && !block->motion;
    if (!advance_to_piece(block, shape, piece, way, exact ? 0 : depth, exact)) return false;
    if (!shape_is_one_way(shape)) return !began_inside(search, depth);
    return block->time > 0 || is_stopped_by_one_way(moment, block, way, depth);
}

static Box swept_bounds(const Body *body, Vec way, double margin) {
    Box box = body_cast_by(body, way).reach;
    return box_pad(box, margin + search_margin(box_norm_inf(box)));
}

void search_blocks(BlockSearch *search, const Moment *moment, Vec way) {
    search->moment = moment;
    search->way = way;
    search->shape = NULL;
    search_region(&search->shapes, moment->query,
                  swept_bounds(&moment->body, way, moment->lag * moment->motions->longest));
}

// Starts on the pieces of a shape. False if none of them can block.
static bool open_shape(BlockSearch *search, const Shape *shape) {
    const Moment *moment = search->moment;
    Block *block = &search->block;
    block->motion = moment->motions->motion_of(moment->motions, shape);
    Vec lag = vec_scale(shift_near(block->motion, &moment->start), moment->lag);
    block->shift = moment->frozen ? (Vec){0, 0} : lag;
    block->copy = body_shift(moment->body, lag);
    Vec way = vec_sub(search->way, block->shift);
    Box region = swept_bounds(&block->copy, way, 0);
    if (!boxes_meet(region, shape->piece.bounds) ||
        (vec_is_zero(way) && turn_depth(block->motion, &moment->start) == 0))
        return false;
    query_init_one(&search->alone, moment->query, shape);
    search_pieces(&search->pieces, &search->alone, region);
    return true;
}

const Block *next_block(BlockSearch *search) {
    for (;;) {
        for (const Piece *piece; search->shape && (piece = next_piece(&search->pieces));)
            if (is_blocked_by(search, piece)) return &search->block;
        do {
            search->shape = next_shape(&search->shapes);
            if (!search->shape) return NULL;
        } while (!open_shape(search, search->shape));
    }
}

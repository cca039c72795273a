// The edges of an outline that a cast may meet, in the order that it is likely to meet or leave
// them. Private to the casts against one shape.
#pragma once

#include "geometry/casts/conservative_cast.h"
#include "geometry/casts/ranking.h"
#include "world/shape_casts.h"

// The edges are not ranked if the outline has a tree, or only one edge is near. They then come
// straight from the search.
typedef struct {
    bool leaving; // the last to be left comes first
    bool ranked;  // if not, the next two are not set
    ConservativeCast conservative;
    Ranking ranking;
    EdgeSearch search;
} EdgeQueue;

INLINE void rank_edge(EdgeQueue *queue, const Piece *edge, Span span, bool leaving) {
    rank_if(&queue->ranking, span_exists(span), leaving ? -span.leave : span.enter, edge);
}

// A circle's spans have a closed form, in which neighbouring edges share the work for a vertex.
INLINE void rank_edges_for_circle(EdgeQueue *queue, const Outline *outline, bool leaving) {
    const ConservativeCast conservative = queue->conservative;
    SeenVertex seen[MOST_EDGES_WITHOUT_TREE + 1];
    for (int i = 0; i < outline->count; i++)
        seen[i] = vertex_seen_by_circle(&conservative, outline_point(outline, i));
    seen[outline->count] = seen[0];
    for (int i = 0; i < outline->count; i++)
        rank_edge(queue, &outline->edges[i],
                  span_of_circle_in_edge(&conservative, &seen[i], &seen[i + 1], leaving), leaving);
}

INLINE void queue_edges(EdgeQueue *queue, const Shape *shape, const Cast *cast, bool leaving) {
    const Outline *outline = shape->outline;
    search_edges_on(&queue->search, outline, cast);
    unsigned bits = queue->search.left;
    queue->leaving = leaving;
    queue->ranked = (bits & (bits - 1)) != 0;
    if (!queue->ranked) return;
    queue->conservative =
        conservative_cast_among(conservative_cast_of(cast), shape->piece.bounds, outline->radius);
    queue->ranking.count = 0;
    if (queue->conservative.radius > 0 && vec_is_zero(queue->conservative.half)) {
        rank_edges_for_circle(queue, outline, leaving);
        return;
    }
    const Piece *edges[MOST_EDGES_WITHOUT_TREE];
    Span spans[MOST_EDGES_WITHOUT_TREE];
    int kept = 0;
    for (; bits; bits &= bits - 1) {
        edges[kept] = &outline->edges[lowest_bit(bits)];
        spans[kept] = span_in_box(&queue->conservative, edges[kept]->bounds);
        kept += span_exists(spans[kept]);
    }
    for (int i = 0; i < kept; i++)
        rank_edge(queue, edges[i], span_in_piece(&queue->conservative, edges[i], spans[i], leaving),
                  leaving);
}

// An edge that may be met by the time `t` or, if leaving, be left from then on. NULL if there is
// none. Those that the cast starts in come in their own order.
INLINE const Piece *next_queued_edge(EdgeQueue *queue, double t) {
    if (!queue->ranked) return next_edge(&queue->search);
    return take_least(&queue->ranking, (queue->leaving ? -t : t) * queue->conservative.length);
}

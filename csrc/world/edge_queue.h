// The edges of an outline that a cast may meet, in the order that it is likely to meet or leave
// them. Private to the casts against one shape.
#pragma once

#include "geometry/course.h"
#include "geometry/ranking.h"
#include "world/shape.h"

typedef struct {
    bool leaving;  // the last to be left comes first
    Course course; // if there was no need for it, only its length is set, to 0
    // An outline with a tree is searched, and any other is ranked.
    Ranking ranking;
    EdgeSearch search;
} EdgeQueue;

INLINE void queue_edges(EdgeQueue *queue, const Shape *shape, const Cast *cast, bool leaving) {
    const Outline *outline = shape->outline;
    queue->leaving = leaving;
    queue->course.length = 0;
    search_edges_on(&queue->search, outline, cast);
    if (outline->tree) return;
    Ranking *ranking = &queue->ranking;
    ranking->count = 0;
    for (int i = 0; i < outline->count; i++)
        rank_if(ranking, boxes_meet(outline->edges[i].bounds, queue->search.region), 0,
                &outline->edges[i]);
    int count = ranking->count;
    if (count < 2) return;
    queue->course = course_among(course_of(cast), shape->piece.bounds, outline->radius);
    Span spans[MOST_EDGES_WITHOUT_TREE];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Piece *edge = ranking->items[kept] = ranking->items[i];
        spans[kept] = span_in_box(&queue->course, edge->bounds);
        kept += span_exists(spans[kept]);
    }
    ranking->count = 0;
    for (int i = 0; i < kept; i++) {
        const Piece *edge = ranking->items[i];
        Span span = span_in_piece(&queue->course, edge, spans[i], leaving);
        rank_if(ranking, span_exists(span), leaving ? -span.leave : span.enter, edge);
    }
}

// An edge that may be met by the time `t` or, if leaving, be left from then on. NULL if there is
// none. Those that the cast starts in come in their own order.
INLINE const Piece *next_queued_edge(EdgeQueue *queue, double t) {
    if (queue->search.outline->tree) return next_edge(&queue->search);
    return take_least(&queue->ranking, (queue->leaving ? -t : t) * queue->course.length);
}

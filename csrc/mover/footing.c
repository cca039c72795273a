#include "mover/footing.h"

// A face that is under the body, within the allowance.
typedef struct {
    Surface surface;
    bool holds;   // the body could not move straight down past it
    bool sliver;  // but only by the allowance, at the face's very end
    double until; // direction * x, at which the body's min corner is past it
} Support;

typedef struct {
    Box box;
    int up, direction;
    SlopeLimit limit;
    Support floor, steep, track;
} Survey;

// By place before id, so that the order of the shapes does not matter.
static bool wins_tie(const Surface *a, const Surface *b) {
    int order = compare_doubles(a->normal.x, b->normal.x);
    if (!order && face_is_slope(a->face)) order = piece_order(a->piece, b->piece);
    return order ? order < 0 : a->shape->id < b->shape->id;
}

static bool holds_better(const Support *a, const Support *b) {
    if (!b->surface.shape) return true;
    if (a->sliver != b->sliver) return b->sliver;
    int order = compare_doubles(fabs(a->surface.normal.x), fabs(b->surface.normal.x));
    return order ? order < 0 : wins_tie(&a->surface, &b->surface);
}

static bool leads_better(const Support *a, const Support *b, int direction) {
    if (!b->surface.shape) return true;
    int order = direction * compare_doubles(a->surface.normal.x, b->surface.normal.x);
    if (!order) order = compare_doubles(b->until, a->until);
    if (!order) order = piece_order(a->surface.piece, b->surface.piece);
    return order ? order < 0 : a->surface.shape->id < b->surface.shape->id;
}

INLINE void consider(Survey *survey, const Support *support, double slack) {
    const Shape *shape = support->surface.shape;
    if (shape->one_way != TWO_WAY &&
        (!shape_blocks(shape, support->surface.normal) || shape_overlaps(shape, survey->box)))
        return;
    if (!is_gentle(survey->limit, support->surface.normal)) {
        if (holds_better(support, &survey->steep)) survey->steep = *support;
        return;
    }
    if (support->holds && holds_better(support, &survey->floor)) survey->floor = *support;
    double ahead = support->until - (survey->direction * survey->box.min.x);
    if (ahead > slack && leads_better(support, &survey->track, survey->direction))
        survey->track = *support;
}

// A box's top, or the top end of a slope: a body on a peak walks level for its own width.
INLINE void survey_top(Survey *survey, const Shape *shape, const Piece *piece, double slack) {
    Box box = survey->box;
    Face face = axis_face(AXIS_Y, survey->up);
    if (fabs(face_gap(box, piece, face)) > slack) return;
    Span span = top_span(piece, survey->up);
    double overlap = lesser(box.max.x - span.low, span.high - box.min.x);
    if (overlap < -slack) return;
    double end = survey->direction > 0 ? span.high : span.low - (box.max.x - box.min.x);
    Support support = {{shape, piece, face, {0, survey->up}},
                       overlap > 0,
                       overlap <= slack,
                       survey->direction * end};
    consider(survey, &support, slack);
}

static void survey_slope(Survey *survey, const Shape *shape, const Piece *piece, double slack) {
    Box box = survey->box, bounds = piece->bounds;
    Face face = slope_face(piece->flip_x ? -survey->up : survey->up);
    Vec corner = facing_corner(box, face_outward(piece, face));
    if (!face_is_exposed(piece, face) ||
        !boxes_meet(box_pad(box_of_point(corner), slack), bounds) ||
        fabs(face_gap(box, piece, face)) > slack)
        return;
    double overlap = lesser(box.max.x - bounds.min.x, bounds.max.x - box.min.x);
    double end = (survey->direction > 0 ? bounds.max.x : bounds.min.x) - (corner.x - box.min.x);
    Support support = {{shape, piece, face, face_normal(piece, face)},
                       overlap > 0,
                       overlap <= slack,
                       survey->direction * end};
    consider(survey, &support, slack);
}

void find_footing(const Query *query, int up, SlopeLimit limit, const Body *body, int direction,
                  Footing *footing) {
    Survey survey = {.box = body->box, .up = up, .direction = direction, .limit = limit};
    double own_slack = allowance(box_magnitude(body->box));
    double most_slack = safe_shift(body->box);
    Box soles = body->box;
    soles.min.y = soles.max.y = box_face(soles, axis_face(AXIS_Y, -up));
    PieceSearch search;
    search_pieces(&search, query, box_pad(soles, 16 * own_slack));
    for (const Piece *piece; (piece = next_piece(&search));) {
        double slack =
            lesser(piece->sloped ? piece_allowance(piece, body->box) : own_slack, most_slack);
        survey_top(&survey, search.shape, piece, slack);
        if (piece->sloped) survey_slope(&survey, search.shape, piece, slack);
    }
    *footing = (Footing){survey.floor.surface, survey.steep.surface, survey.track.surface};
    // Where the pieces of a steep slope join, a corner lies under it that is no ledge.
    if (survey.steep.surface.shape && survey.floor.sliver) footing->floor.shape = NULL;
}

bool is_wedged(const Query *query, const Body *body, const Surface *steep, Surface *stop) {
    Vec downhill = tangent_toward(steep->normal, sign_of(steep->normal.x));
    Leg leg;
    trace_by(query, body, vec_scale(downhill, vec_magnitude(body->size)), guide_along(steep, body),
             &leg);
    if (leg.outcome != LEG_BLOCKED || leg.t > 0) return false;
    *stop = leg.surface;
    return true;
}

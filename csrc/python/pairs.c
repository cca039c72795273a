// The functions for pairs of shapes.
#include "python/driver.h"
#include "python/records.h"

#include "batch/kernels.h"
#include "geometry/pairs/round_pairs.h"

typedef struct {
    Segment path, segment;
    Vec origin, normal;
    Box box, other;
    ExactVec motion;
    double radius, other_radius;
} PairCall;

// clang-format off
#define PATH_PARAMETERS                                                                            \
    PARAMETER(PairCall, "start", VALUE_POINT, path.a, REQUIRED | PER_ROW),                         \
    PARAMETER(PairCall, "end", VALUE_POINT, path.b, REQUIRED | PER_ROW)

#define RADIUS_PARAMETER PARAMETER(PairCall, "radius", VALUE_RADIUS, radius, PER_ROW)

PARAMETER_TABLE(plane_parameters,
    PATH_PARAMETERS,
    PARAMETER(PairCall, "origin", VALUE_POINT, origin, REQUIRED | PER_ROW),
    PARAMETER(PairCall, "normal", VALUE_NORMAL, normal, REQUIRED | PER_ROW));

PARAMETER_TABLE(segment_parameters,
    PATH_PARAMETERS,
    PARAMETER(PairCall, "segment", VALUE_SEGMENT, segment, REQUIRED | PER_ROW),
    RADIUS_PARAMETER);

PARAMETER_TABLE(box_parameters,
    PATH_PARAMETERS,
    PARAMETER(PairCall, "box", VALUE_CORE, box, REQUIRED | PER_ROW),
    RADIUS_PARAMETER);

PARAMETER_TABLE(box_box_parameters,
    PARAMETER(PairCall, "box", VALUE_CORE, box, REQUIRED | PER_ROW),
    PARAMETER(PairCall, "delta", VALUE_POINT, motion.to, REQUIRED | PER_ROW),
    PARAMETER(PairCall, "other", VALUE_CORE, other, REQUIRED | PER_ROW),
    PARAMETER(PairCall, "other_delta", VALUE_POINT, motion.from, POSITIONAL | PER_ROW),
    RADIUS_PARAMETER,
    PARAMETER(PairCall, "other_radius", VALUE_RADIUS, other_radius, PER_ROW));
// clang-format on

METHOD(call_segment_plane, "segment_plane", plane_parameters, 0,
       "Where the segment from start to end meets an endless line: a RayHit, or None.\n\n"
       "The line goes through origin, square to normal, which may have any length but 0.\n"
       "Touching is a hit. The hit's normal faces the side that the segment came from.") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_plane(&a.path, a.origin, a.normal, &hit) ? new_ray_hit(state, &hit, NO_ID)
                                                            : Py_NewRef(Py_None);
}

METHOD(call_segment_segment, "segment_segment", segment_parameters, 0,
       "Where the segment from start to end meets another: a RayHit, or None.\n\n"
       "segment is (x0, y0, x1, y1) or two points. Touching is a hit. The normal is\n"
       "(0, 0) if start lies on it, or the two are collinear. radius makes it a capsule.") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_round_segment(&a.path, &a.segment, a.radius, &hit)
               ? new_ray_hit(state, &hit, NO_ID)
               : Py_NewRef(Py_None);
}

METHOD(call_segment_box, "segment_box", box_parameters, 0,
       "Where the segment from start to end meets a box: a RayHit, or None.\n\n"
       "box is (xmin, ymin, xmax, ymax) or a Rect. Touching is a hit. From inside, t is\n"
       "0 and the normal is (0, 0). radius grows the box, which may be a point (x, y).") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_round_box(&a.path, &a.box, a.radius, &hit) ? new_ray_hit(state, &hit, NO_ID)
                                                              : Py_NewRef(Py_None);
}

METHOD(call_box_box_sweep, "box_box_sweep", box_box_parameters, 0,
       "Where box, moving by delta, first meets other: a SweepHit, or None.\n\n"
       "Sliding along a face, leaving it or grazing a corner is a miss. If they begin\n"
       "overlapping, t is 0 and normal, depth and box give the shortest way out.\n\n"
       "Each box may be a point (x, y), and is grown by its radius. The hit's box is not.") {
    State *state = state_of_module(self);
    PairCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    // The hit is written directly into the result, since this is the most frequent call.
    PyObject *result = pooled_record(state->sweep_hit_type, state->sweep_hit_pool);
    if (!result) return NULL;
    SweepRow *row = row_of(result);
    row->id = NO_ID;
    if (round_box_sweep(&a.box, a.radius, &a.motion, &a.other, a.other_radius, &row->hit))
        return result;
    Py_DECREF(result);
    Py_RETURN_NONE;
}

static PyObject *pair_batch(PyObject *module, const Method *method, Call call, Pair pair) {
    State *state = state_of_module(module);
    PairCall a;
    Batch batch = {.kernel = pair_kernel(pair, state->isa),
                   .context = &a,
                   .layout = pair == PAIR_BOX_BOX ? &sweep_layout : &ray_layout};
    if (!read_batch(state, method, call, &batch)) return NULL;
    if (has_radii(&batch)) batch.kernel.lanes = NULL; // the vector kernels are for sharp shapes
    return run_batch(state, &batch);
}

METHOD(call_segment_plane_batch, "segment_plane_batch", plane_parameters, BATCH,
       BATCH_DOC("segment_plane", "RayHits")) {
    return pair_batch(self, method, call, PAIR_SEGMENT_PLANE);
}

METHOD(call_segment_segment_batch, "segment_segment_batch", segment_parameters, BATCH,
       BATCH_DOC("segment_segment", "RayHits")) {
    return pair_batch(self, method, call, PAIR_SEGMENT_SEGMENT);
}

METHOD(call_segment_box_batch, "segment_box_batch", box_parameters, BATCH,
       BATCH_DOC("segment_box", "RayHits")) {
    return pair_batch(self, method, call, PAIR_SEGMENT_BOX);
}

METHOD(call_box_box_sweep_batch, "box_box_sweep_batch", box_box_parameters, BATCH,
       BATCH_DOC("box_box_sweep", "SweepHits")) {
    return pair_batch(self, method, call, PAIR_BOX_BOX);
}

MethodList pair_functions = {
    &call_segment_plane,     &call_segment_segment,     &call_segment_box,
    &call_box_box_sweep,     &call_segment_plane_batch, &call_segment_segment_batch,
    &call_segment_box_batch, &call_box_box_sweep_batch, NULL};

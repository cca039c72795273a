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
       "Find where the segment from `start` to `end` meets an endless line.\n\n"
       "Returns a `RayHit`, or None for a miss. The line goes through `origin`, at right\n"
       "angles to `normal`, which may have any length but 0. Touching is a hit. The hit's\n"
       "normal faces the side that the segment came from.\n\n"
       "Examples:\n"
       "    >>> swept.segment_plane((0, 8), (8, 0), origin=(0, 2), normal=(0, 1)).point\n"
       "    (6.0, 2.0)") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_plane(&a.path, a.origin, a.normal, &hit) ? new_ray_hit(state, &hit, NO_ID)
                                                            : Py_NewRef(Py_None);
}

METHOD(call_segment_segment, "segment_segment", segment_parameters, 0,
       "Find where the segment from `start` to `end` meets another segment.\n\n"
       "Returns a `RayHit`, or None for a miss. `segment` is (x0, y0, x1, y1) or two points,\n"
       "and `radius` thickens it into a capsule. Touching is a hit. The normal is (0, 0) if\n"
       "`start` lies on the other segment, or if both lie on one line.\n\n"
       "Examples:\n"
       "    >>> swept.segment_segment((0, 0), (8, 8), (0, 4, 4, 0)).point\n"
       "    (2.0, 2.0)") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_round_segment(&a.path, &a.segment, a.radius, &hit)
               ? new_ray_hit(state, &hit, NO_ID)
               : Py_NewRef(Py_None);
}

METHOD(call_segment_box, "segment_box", box_parameters, 0,
       "Find where the segment from `start` to `end` meets a box.\n\n"
       "Returns a `RayHit`, or None for a miss. `box` is (xmin, ymin, xmax, ymax) or a Rect.\n"
       "Touching is a hit. If `start` is inside the box, `t` is 0 and the normal is (0, 0).\n"
       "`radius` grows the box on every side. The box may be a point (x, y), which gives a\n"
       "circle.\n\n"
       "Examples:\n"
       "    >>> hit = swept.segment_box((0, 10), (16, 2), (4, 3, 10, 9))\n"
       "    >>> hit.t, hit.point, hit.normal\n"
       "    (0.25, (4.0, 8.0), (-1.0, 0.0))") {
    State *state = state_of_module(self);
    PairCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    return segment_round_box(&a.path, &a.box, a.radius, &hit) ? new_ray_hit(state, &hit, NO_ID)
                                                              : Py_NewRef(Py_None);
}

METHOD(call_box_box_sweep, "box_box_sweep", box_box_parameters, 0,
       "Find where `box`, moving by `delta`, first meets the box `other`.\n\n"
       "Returns a `SweepHit`, or None for a miss. `other` moves by `other_delta` at the same\n"
       "time. Sliding along a side, leaving it or grazing a corner is a miss. If the boxes\n"
       "overlap at the start, `t` is 0, and `normal`, `depth` and `box` give the shortest way\n"
       "out.\n\n"
       "Each box is grown by its radius, and may be a point (x, y), which gives a circle. The\n"
       "hit's `box` does not include the radius.\n\n"
       "Examples:\n"
       "    >>> hit = swept.box_box_sweep((0, 5, 4, 9), (32, 0), (12, 0, 20, 6))\n"
       "    >>> hit.t, hit.box\n"
       "    (0.25, (8.0, 5.0, 12.0, 9.0))") {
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

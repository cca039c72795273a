// The functions for pairs of shapes.
#include "python/arguments.h"
#include "python/driver.h"
#include "python/records.h"

#include "batch/kernels.h"

static const Parameters plane_parameters = {4, 4, {"start", "end", "origin", "normal"}};
static const Parameters segment_parameters = {3, 3, {"start", "end", "segment"}};
static const Parameters box_parameters = {3, 3, {"start", "end", "box"}};
static const Parameters sweep_parameters = {3, 4, {"box", "delta", "other", "other_delta"}};

static PyObject *call_segment_plane(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    Segment path;
    Vec origin = {0, 0}, normal = {0, 0};
    RayHit hit;
    if (!bind_call("segment_plane", &plane_parameters, 0, THIS_CALL, &a) ||
        !read_path(state, &a, &path) || !read_point(state, a.at[2], "origin", &origin) ||
        !read_pair(state, a.at[3], "normal", VALUE_NORMAL, NULL, &normal))
        return NULL;
    return segment_plane(&path, origin, normal, &hit) ? new_ray_hit(state, &hit, -1)
                                                      : Py_NewRef(Py_None);
}

static PyObject *call_segment_segment(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    Segment path, segment;
    RayHit hit;
    if (!bind_call("segment_segment", &segment_parameters, 0, THIS_CALL, &a) ||
        !read_path(state, &a, &path) || !read_segment(state, a.at[2], "segment", &segment))
        return NULL;
    return segment_segment(&path, &segment, &hit) ? new_ray_hit(state, &hit, -1)
                                                  : Py_NewRef(Py_None);
}

static PyObject *call_segment_box(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    Segment path;
    Box box;
    RayHit hit;
    if (!bind_call("segment_box", &box_parameters, 0, THIS_CALL, &a) ||
        !read_path(state, &a, &path) || !read_box(state, a.at[2], "box", VALUE_BOX, &box))
        return NULL;
    return segment_box(&path, &box, &hit) ? new_ray_hit(state, &hit, -1) : Py_NewRef(Py_None);
}

static PyObject *call_box_box_sweep(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    Box box, other;
    Motion motion = {{0, 0}, {0, 0}};
    if (!bind_call("box_box_sweep", &sweep_parameters, 0, THIS_CALL, &a) ||
        !read_box(state, a.at[0], "box", VALUE_BOX, &box) ||
        !read_point(state, a.at[1], "delta", &motion.to) ||
        !read_box(state, a.at[2], "other", VALUE_BOX, &other) ||
        !read_point(state, a.at[3], "other_delta", &motion.from))
        return NULL;
    // Straight into the object, for this is the most used call of all.
    PyObject *result = recycled(state->sweep_hit_type, state->spare_sweep_hits);
    if (!result) return NULL;
    SweepRow *row = row_of(result);
    row->id = NO_ID;
    if (box_box_sweep(&box, &motion, &other, &row->hit)) return result;
    Py_DECREF(result);
    Py_RETURN_NONE;
}

static PyObject *pair_batch(PyObject *module, Pair pair, Call call) {
    static const struct {
        const char *function;
        const Parameters *parameters;
        ValueKind kinds[4];
    } pairs[PAIR_COUNT] = {
        {"segment_plane_batch",
         &plane_parameters,
         {VALUE_POINT, VALUE_POINT, VALUE_POINT, VALUE_NORMAL}},
        {"segment_segment_batch", &segment_parameters, {VALUE_POINT, VALUE_POINT, VALUE_SEGMENT}},
        {"segment_box_batch", &box_parameters, {VALUE_POINT, VALUE_POINT, VALUE_BOX}},
        {"box_box_sweep_batch",
         &sweep_parameters,
         {VALUE_BOX, VALUE_POINT, VALUE_BOX, VALUE_POINT}},
    };
    State *state = state_of_module(module);
    const Parameters *parameters = pairs[pair].parameters;
    Arguments a;
    if (!bind_call(pairs[pair].function, parameters, BATCH, call, &a)) return NULL;
    Batch batch = {.kernel = pair_kernel(pair, state->isa),
                   .layout = pair == PAIR_BOX_BOX ? &sweep_layout : &ray_layout,
                   .out = a.out,
                   .threads = a.threads};
    for (int i = 0; i < parameters->positional && a.at[i]; i++)
        batch.operands[i] = (Operand){parameters->names[i], pairs[pair].kinds[i], a.at[i], {0, 0}};
    return run_batch(state, &batch);
}

static PyObject *call_segment_plane_batch(PyObject *module, CALL_PARAMETERS) {
    return pair_batch(module, PAIR_SEGMENT_PLANE, THIS_CALL);
}

static PyObject *call_segment_segment_batch(PyObject *module, CALL_PARAMETERS) {
    return pair_batch(module, PAIR_SEGMENT_SEGMENT, THIS_CALL);
}

static PyObject *call_segment_box_batch(PyObject *module, CALL_PARAMETERS) {
    return pair_batch(module, PAIR_SEGMENT_BOX, THIS_CALL);
}

static PyObject *call_box_box_sweep_batch(PyObject *module, CALL_PARAMETERS) {
    return pair_batch(module, PAIR_BOX_BOX, THIS_CALL);
}

PyMethodDef pair_functions[] = {
    FAST_METHOD("segment_plane", call_segment_plane,
                "segment_plane($module, start, end, origin, normal)\n--\n\n"
                "Where the segment from start to end meets an endless line: a RayHit, or None.\n\n"
                "The line goes through origin, square to normal, which may have any length but 0.\n"
                "Touching is a hit. The hit's normal faces the side that the segment came from."),
    FAST_METHOD("segment_segment", call_segment_segment,
                "segment_segment($module, start, end, segment)\n--\n\n"
                "Where the segment from start to end meets another: a RayHit, or None.\n\n"
                "segment is (x0, y0, x1, y1) or two points. Touching is a hit. The normal is\n"
                "(0, 0) if start lies on it, or the two are collinear."),
    FAST_METHOD("segment_box", call_segment_box,
                "segment_box($module, start, end, box)\n--\n\n"
                "Where the segment from start to end meets a box: a RayHit, or None.\n\n"
                "box is (xmin, ymin, xmax, ymax) or a Rect. Touching is a hit. From inside, t is\n"
                "0 and the normal is (0, 0)."),
    FAST_METHOD("box_box_sweep", call_box_box_sweep,
                "box_box_sweep($module, box, delta, other, other_delta=(0, 0))\n--\n\n"
                "Where box, moving by delta, first meets other: a SweepHit, or None.\n\n"
                "Sliding along a face, leaving it or grazing a corner is a miss. If they begin\n"
                "overlapping, t is 0 and normal, depth and box give the shortest way out."),
    FAST_METHOD("segment_plane_batch", call_segment_plane_batch,
                "segment_plane_batch($module, start, end, origin, normal, *, out=None, "
                "threads=None)\n--\n\n" BATCH_DOC("segment_plane", "RayHits")),
    FAST_METHOD("segment_segment_batch", call_segment_segment_batch,
                "segment_segment_batch($module, start, end, segment, *, out=None, "
                "threads=None)\n--\n\n" BATCH_DOC("segment_segment", "RayHits")),
    FAST_METHOD(
        "segment_box_batch", call_segment_box_batch,
        "segment_box_batch($module, start, end, box, *, out=None, threads=None)\n--\n\n" BATCH_DOC(
            "segment_box", "RayHits")),
    FAST_METHOD("box_box_sweep_batch", call_box_box_sweep_batch,
                "box_box_sweep_batch($module, box, delta, other, other_delta=(0, 0), *, out=None, "
                "threads=None)\n--\n\n" BATCH_DOC("box_box_sweep", "SweepHits")),
    END_OF_METHODS,
};

// Giving shapes their tracks, and reading them. World.advance is in world_together.c.
#include "python/pickles.h"
#include "python/world.h"

static const char *const loops[] = {[LOOP_BOUNCE] = "bounce", [LOOP_CYCLE] = "cycle", NULL};

typedef struct {
    void *ids, *points;
    TrackTiming timing;
    void *start, *period, *origins;
} TrackCall;

// clang-format off
#define TRACK_PARAMETERS                                                                           \
    PARAMETER(TrackCall, "ids", VALUE_OBJECT, ids, REQUIRED),                                      \
    PARAMETER(TrackCall, "points", VALUE_OBJECT, points, REQUIRED),                                \
    PARAMETER(TrackCall, "speed", VALUE_NUMBER, timing.speed, POSITIONAL | OR_NONE, {LEFT_OUT}),   \
    PARAMETER(TrackCall, "loop", VALUE_CHOICE, timing.loop, 0, .choices = loops),                  \
    PARAMETER(TrackCall, "wait", VALUE_AMOUNT, timing.wait, 0),                                    \
    PARAMETER(TrackCall, "phase", VALUE_NUMBER, timing.phase, 0)

PARAMETER_TABLE(set_track_parameters, TRACK_PARAMETERS);

PARAMETER_TABLE(add_track_parameters,
    TRACK_PARAMETERS,
    PARAMETER(TrackCall, "start", VALUE_OBJECT, start, OR_NONE),
    PARAMETER(TrackCall, "period", VALUE_OBJECT, period, OR_NONE),
    PARAMETER(TrackCall, "origins", VALUE_OBJECT, origins, OR_NONE));
// clang-format on

bool check_untracked(const World *world, int64_t id) {
    return USUALLY(tracked_count(world) == 0 || !find_tracked(world, id)) ||
           raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                    "shape %lld follows a track, so only advance moves it; set_track(%lld, None) "
                    "takes the track away",
                    (long long)id, (long long)id);
}

static bool check_speed(double speed) {
    const Origin origin = {.name = "speed"};
    if (speed == LEFT_OUT)
        return raise_at(PyExc_TypeError, origin, "a track needs one, in pixels a frame");
    if (speed > 0) return true;
    PyObject *shown = PyFloat_FromDouble(speed);
    if (shown) raise_at(PyExc_ValueError, origin, "must be above 0, got %R", shown);
    Py_XDECREF(shown);
    return false;
}

// Release the track whatever the outcome.
static bool read_track(State *state, const TrackCall *a, Track **track) {
    const Origin origin = {.name = "points"};
    Table points;
    bool read = read_table(state, a->points, origin.name, VALUE_POINT, &points);
    if (read && (points.extent.ndim != 1 || points.count < 2))
        read = raise_at(PyExc_ValueError, origin,
                        "a track needs a list of two or more points, of shape (K, 2)");
    if (read && points.count > MOST_TRACK_POINTS)
        read = raise_at(PyExc_ValueError, origin, "a track has at most %d", MOST_TRACK_POINTS);
    read = read && check_speed(a->timing.speed);
    if (read) *track = track_new((const Vec *)points.values, (int32_t)points.count, a->timing);
    table_free(&points);
    if (!read || !*track) return read && PyErr_NoMemory();
    return (*track)->leg_count > 0 ||
           raise_at(PyExc_ValueError, origin, "they are all the same, so the track has no length");
}

static Vec joint_centre(const World *world, const Selection *selection) {
    Box bounds = EMPTY_BOX;
    for (int32_t i = 0; i < selection->count; i++)
        bounds = box_union(bounds, world_shape(world, selection->slots[i])->piece.bounds);
    return vec_scale(vec_add(bounds.min, bounds.max), 0.5);
}

// `origins` is NULL, or has one for each shape, which then stands in for `anchor`.
static bool put_on_track(World *world, const Selection *selection, Track *track, Vec anchor,
                         const Translation *origins) {
    TrackedShape *added = memory_new((size_t)selection->count, sizeof *added);
    bool done = added || PyErr_NoMemory();
    for (int32_t i = 0; done && i < selection->count; i++) {
        const Shape *shape = world_shape(world, selection->slots[i]);
        added[i] = shape_on_track(world, shape, track, anchor);
        if (origins) added[i].origin = origins[i];
        if (shape_is_body(shape)) {
            done = raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                            "shape %lld is a body, and only other shapes can follow a track",
                            (long long)shape->id);
        } else if (!tracked_fits(world, &added[i])) {
            done = raise_at(PyExc_ValueError, (Origin){.name = "points"},
                            "would move shape %lld beyond 1e100", (long long)shape->id);
        }
    }
    done = done && (world_add_tracks(world, added, selection->count) || PyErr_NoMemory());
    memory_free(added);
    if (done) world_compact(world, selection->count);
    return done;
}

METHOD(set_track, "set_track", set_track_parameters, 0,
       "Put shapes on a track, along which `advance` moves them as one platform.\n\n"
       "The centre of their joint bounds follows the polyline `points`, at `speed` pixels a\n"
       "frame. With `loop=\"bounce\"` it goes there and back, and with `\"cycle\"` on from the\n"
       "last point to the first. It rests for `wait` frames at each point, the first\n"
       "included. It is put at the first point at once, or where it would be `phase` frames\n"
       "later. `points=None` takes the track away, and leaves the shapes where they are.\n\n"
       "Examples:\n"
       "    >>> world = swept.World(up=(0, 1))\n"
       "    >>> lift = world.add_box((0, 0, 32, 8))\n"
       "    >>> world.set_track(lift, [(16, 4), (16, 104)], 2)\n"
       "    >>> for _ in range(10):\n"
       "    ...     moves = world.advance()\n"
       "    >>> world.frame, world.bounds\n"
       "    (10, (0.0, 20.0, 32.0, 28.0))") {
    State *state = state_of_instance(self);
    World *world = &as_world(self)->world;
    TrackCall a = {0};
    Selection selection = {0};
    Track *track = NULL;
    Change change = {0};
    bool done = read_call(state, method, call, &a) &&
                read_table(state, a.ids, "ids", VALUE_ID, &selection.ids) &&
                (a.points == Py_None || read_track(state, &a, &track)) &&
                begin_change(as_world(self), &change) &&
                find_selection(as_world(self), &selection, NULL);
    if (done && track) {
        track->timing.start = world->frame; // Nothing shares the track yet.
        done = put_on_track(world, &selection, track, joint_centre(world, &selection), NULL);
    } else if (done) {
        world_drop_tracks(world, selection.slots, selection.count);
    }
    end_change(&change);
    track_release(track);
    selection_free(&selection);
    return done ? Py_NewRef(Py_None) : NULL;
}

// Each is four numbers, which may be beyond the limit for coordinates as a pose's may.
static bool read_origins(State *state, PyObject *object, const Table *ids, Table *origins) {
    bool read = pack_table(state, object, "origins", VALUE_SEGMENT, origins);
    bool legal = read && origins->count == ids->count;
    for (int64_t i = 0; legal && i < origins->count * origins->width; i++)
        legal = fabs(origins->values[i]) <= MAX_OFFSET;
    return legal || (read && raise_at(PyExc_ValueError, (Origin){.name = "origins"},
                                      "expected a finite translation for each id"));
}

METHOD(add_track, "_add_track", add_track_parameters, 0,
       "Give shapes a track as `_tracks` describes it. `period` is ignored. Without\n"
       "`origins`, the shapes follow it from where they are.") {
    State *state = state_of_instance(self);
    World *world = &as_world(self)->world;
    TrackCall a = {0};
    Selection selection = {0};
    Table origins = {0};
    Track *track = NULL;
    Change change = {0};
    bool done = read_call(state, method, call, &a) &&
                read_table(state, a.ids, "ids", VALUE_ID, &selection.ids) &&
                read_integer(a.start, "start", 0, MAX_FRAME, &a.timing.start) &&
                (!a.origins || read_origins(state, a.origins, &selection.ids, &origins)) &&
                read_track(state, &a, &track) && begin_change(as_world(self), &change) &&
                find_selection(as_world(self), &selection, a.origins ? &origins : NULL) &&
                put_on_track(world, &selection, track, track_point(track, world->frame),
                             (const Translation *)origins.values);
    end_change(&change);
    track_release(track);
    table_free(&origins);
    selection_free(&selection);
    return done ? Py_NewRef(Py_None) : NULL;
}

typedef struct {
    void *frame;
} FrameArguments;

PARAMETER_TABLE(set_frame_parameters,
                PARAMETER(FrameArguments, "frame", VALUE_OBJECT, frame, REQUIRED));

METHOD(set_frame, "_set_frame", set_frame_parameters, 0,
       "Put the tracked shapes where they are at a frame. No body is carried or pushed.") {
    FrameArguments a;
    int64_t frame = 0;
    Change change;
    if (!read_call(state_of_instance(self), method, call, &a) ||
        !read_integer(a.frame, "frame", 0, MAX_FRAME, &frame) ||
        !begin_change(as_world(self), &change))
        return NULL;
    world_set_frame(&as_world(self)->world, frame);
    end_change(&change);
    Py_RETURN_NONE;
}

// Steals `item`, which may be NULL after an error.
static bool append(PyObject *list, PyObject *item) {
    bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

// With no ids or origins yet.
static PyObject *describe_track(const Track *track) {
    PyObject *points = PyList_New(0);
    for (int32_t i = 0; points && i < track->point_count; i++)
        if (!append(points, vec_tuple(track->points[i]))) Py_CLEAR(points);
    const TrackTiming *timing = &track->timing;
    PyObject *fields = points ? PyDict_New() : NULL;
    fields = with_field(fields, "points", points);
    if (fields) fields = with_field(fields, "ids", PyList_New(0));
    if (fields) fields = with_field(fields, "origins", PyList_New(0));
    if (fields) fields = with_field(fields, "speed", PyFloat_FromDouble(timing->speed));
    if (fields) fields = with_field(fields, "loop", PyUnicode_FromString(loops[timing->loop]));
    if (fields) fields = with_field(fields, "wait", PyFloat_FromDouble(timing->wait));
    if (fields) fields = with_field(fields, "phase", PyFloat_FromDouble(timing->phase));
    if (fields) fields = with_field(fields, "start", PyLong_FromLongLong(timing->start));
    if (fields) fields = with_field(fields, "period", PyFloat_FromDouble(track->period));
    return fields;
}

// Adds a shape to its track's description in `described`, a dict by the track's address.
static bool describe_shape(PyObject *described, const TrackedShape *tracked) {
    PyObject *key = PyLong_FromVoidPtr(tracked->track);
    PyObject *fields = key ? Py_XNewRef(PyDict_GetItemWithError(described, key)) : NULL;
    if (!fields && !PyErr_Occurred()) fields = describe_track(tracked->track);
    const Vec offset = tracked->origin.offset, remainder = tracked->origin.remainder;
    PyObject *ids, *origins;
    bool done =
        fields && PyDict_SetItem(described, key, fields) == 0 && find_field(fields, "ids", &ids) &&
        find_field(fields, "origins", &origins) && append(ids, PyLong_FromLongLong(tracked->id)) &&
        append(origins, float_tuple((double[]){offset.x, offset.y, remainder.x, remainder.y}, 4));
    Py_XDECREF(fields);
    Py_XDECREF(key);
    return done;
}

// Copies the shapes that matter to a picture of `box`, or all of them, into empty `tracks`.
static void copy_tracked(const World *world, const Box *box, Tracks *tracks) {
    for (int32_t i = 0; i < tracked_count(world); i++) {
        const TrackedShape *tracked = tracked_at(world, i);
        if (box &&
            !boxes_meet(*box, box_union(tracked_reach(world, tracked), tracked->track->bounds)))
            continue;
        TrackedShape *copy = list_push(&tracks->shapes, sizeof *copy);
        if (copy) *copy = (TrackedShape){tracked->id, track_share(tracked->track), tracked->origin};
    }
}

typedef struct {
    void *box;
} ListCall;

PARAMETER_TABLE(list_parameters,
                PARAMETER(ListCall, "box", VALUE_OBJECT, box, POSITIONAL | OR_NONE));

METHOD(list_tracks, "_tracks", list_parameters, 0,
       "Return a dict for each track, with the arguments of `_add_track`. With `box`, it\n"
       "leaves out the shapes that never come near it, unless their polyline does.") {
    State *state = state_of_instance(self);
    ListCall a;
    Box box;
    if (!read_call(state, method, call, &a) ||
        (a.box && !read_value(state, a.box, "box", VALUE_BOX, NULL, (double *)&box)))
        return NULL;
    Tracks tracks = {0};
    copy_tracked(begin_read(as_world(self)), a.box ? &box : NULL, &tracks);
    end_read(as_world(self));
    PyObject *described = !tracks.shapes.failed ? PyDict_New() : PyErr_NoMemory();
    for (size_t i = 0; described && i < tracks.shapes.count; i++)
        if (!describe_shape(described, (const TrackedShape *)tracks.shapes.items + i))
            Py_CLEAR(described);
    tracks_free(&tracks);
    PyObject *list = described ? PyDict_Values(described) : NULL;
    Py_XDECREF(described);
    return list;
}

MethodList track_methods = {&set_track, &add_track, &set_frame, &list_tracks, NULL};

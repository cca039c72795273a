// move, touching, resize and carry.
#include "python/records.h"
#include "python/world.h"

// For use in a read.
static bool settle_up(PyObject *self, const Method *method, bool may_be_circles, WorldCall *call) {
    Vec *up = &call->rules.up;
    call->circles_only = false;
    if (up->x != LEFT_OUT) {
        *up = vec_clear_negative_zero(*up);
        if (!may_be_circles || suits_every_body(*up)) return check_up(*up);
        call->circles_only = true;
        *up = vec_unit(*up);
        return true;
    }
    *up = as_world(self)->up;
    return as_world(self)->has_up || raise_missing_up(method->name);
}

bool choose_up(PyObject *self, const Method *method, bool may_be_circles, WorldCall *call) {
    begin_read(as_world(self));
    bool chosen = settle_up(self, method, may_be_circles, call);
    end_read(as_world(self));
    return chosen;
}

INLINE bool check_body(const WorldCall *a, const Body *body, const char *name) {
    Fault fault = moved_body_fault(a, body);
    return USUALLY(!fault) || raise_fault((Origin){.name = name}, VALUE_SIZE, fault,
                                          (double[]){body->size.x, body->size.y});
}

INLINE void end_mover_call(PyObject *self, const Method *method, WorldCall *a) {
    end_read(as_world(self));
    release_arguments(method, a);
}

// Reads the arguments, and begins to read the world. End the call only if this succeeds.
INLINE bool begin_mover_call(PyObject *self, const Method *method, Call call, WorldCall *a,
                             Body *body) {
    if (!read_call(state_of_instance(self), method, call, a)) return false;
    *body = moved_body(a, a->position, a->size);
    a->circles_only = false;
    a->world = begin_read(as_world(self));
    if (check_body(a, body, "size") && (method->parameters == &touching_parameters ||
                                        settle_up(self, method, body_is_circle(body), a)))
        return true;
    end_mover_call(self, method, a);
    return false;
}

METHOD(move_body, "move", move_parameters, 0,
       "Work out where a box ends up if it tries to move by `delta`. Returns a `Move`.\n\n"
       "The world is not changed, so keep the new position yourself. `position` is the box's\n"
       "corner with the smallest x and y, and `size` is (width, height).\n\n"
       "- `response` is what it does at a surface: 'slide', 'stop' or 'bounce'.\n"
       "- `max_slope` is the steepest slope that counts as a floor, in degrees.\n"
       "- `step_height` is the highest step that it climbs.\n"
       "- `stick` keeps it on a floor that goes downhill.\n"
       "- `drop_through` lets it fall through one-way floors.\n"
       "- `restitution` is the share of its speed into a surface that a bounce keeps.\n"
       "- `nudge` is the most that it is shifted, on each axis, to get round a corner.\n"
       "- `rest_speed` is the speed into a surface at or below which it does not bounce.\n"
       "- `up` replaces the world's. For a circle it may be any direction.\n"
       "- `radius` grows the box. With size (0, 0) it is a circle round `position`.\n"
       "- `hull` is a convex polygon in place of `size`, as offsets from `position`.\n"
       "- `mask` and `ignore` choose the shapes that count, as in `raycast`.\n\n"
       "Examples:\n"
       "    >>> world = swept.World([(0, 100, 400, 116)], up=(0, -1))\n"
       "    >>> move = world.move((10, 80), (12, 16), (3, 9))\n"
       "    >>> move.position, move.on_floor\n"
       "    ((13.0, 84.0), True)") {
    State *state = state_of_instance(self);
    WorldCall a;
    Body body;
    if (!begin_mover_call(self, method, call, &a, &body)) return NULL;
    ListEntry first_contacts[8], first_sensed[8];
    List lists[MAX_LISTS] = {[CONTACT_LIST] = LIST_ON(first_contacts),
                             [SENSED_LIST] = LIST_ON(first_sensed)};
    MoveLog log = {&lists[CONTACT_LIST], .sensed = &lists[SENSED_LIST]};
    Move move;
    world_move(a.world, &a.rules, &a.options.filter, &body, a.delta, &log, &move);
    end_mover_call(self, method, &a);
    PyObject *result = new_move(state, &move, lists);
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return result;
}

METHOD(move_body_batch, "move_batch", move_parameters, BATCH, BATCH_DOC("move", "Moves")) {
    State *state = state_of_instance(self);
    WorldCall a = {.world = &as_world(self)->world};
    Batch batch = {.kernel = move_kernel,
                   .layout = &move_layout,
                   .context = &a,
                   .guard = &as_world(self)->guard};
    return read_batch(state, method, call, &batch) && choose_up(self, method, has_radii(&batch), &a)
               ? run_batch(state, &batch)
               : NULL;
}

METHOD(touching_body, "touching", touching_parameters, 0,
       "Return (id, normal) for each surface that a box rests against, the widest first.\n\n"
       "The arguments are as in `move`.") {
    WorldCall a;
    Body body;
    if (!begin_mover_call(self, method, call, &a, &body)) return NULL;
    ListEntry first_few[8];
    List contacts = LIST_ON(first_few);
    world_touching(a.world, a.options.filter, &body, &contacts);
    end_mover_call(self, method, &a);
    PyObject *answer = entry_tuple(&contacts, true);
    list_free(&contacts);
    return answer;
}

METHOD(resize_body, "resize", resize_parameters, 0,
       "Return the position of a box at `new_size`, or None if there is no room for it.\n\n"
       "The point `anchor`, given as shares of the size, stays in place if it can. By default\n"
       "that is the feet, or the centre in a top-down world. Otherwise the box shifts as\n"
       "little as it must. The other arguments are as in `move`.") {
    WorldCall a;
    Body body;
    if (!begin_mover_call(self, method, call, &a, &body)) return NULL;
    Vec up = a.rules.up;
    if (a.anchor.x == LEFT_OUT) a.anchor = (Vec){0.5 - (0.5 * up.x), 0.5 - (0.5 * up.y)};
    Body wanted = moved_body(&a, a.position, a.new_size);
    bool legal = check_body(&a, &wanted, "new_size");
    bool fits = legal && world_resize(a.world, up, a.options.filter, &body, a.new_size, a.anchor);
    end_mover_call(self, method, &a);
    if (!legal) return NULL;
    return fits ? vec_tuple(body_position(&body)) : Py_NewRef(Py_None);
}

// A carry changes the world, so it cannot run as a batch. It uses one only to read its bodies.
typedef struct {
    WorldCall call; // first, for the kernel
    Extent extent;
    int64_t count;
    Table deltas;
} Bodies;

static bool make_room_for_bodies(Batch *batch, const Input *inputs, const Extent *extent) {
    Bodies *bodies = batch->context;
    bodies->extent = *extent;
    bodies->count = extent_rows(extent);
    bodies->call.carry_rows = memory_new((size_t)bodies->count, sizeof(CarryRow));
    return bodies->call.carry_rows || PyErr_NoMemory();
}

static bool carry(WorldObject *self, Selection *selection, Bodies *bodies) {
    const Vec *deltas = (const Vec *)bodies->deltas.values;
    int stride = bodies->deltas.count != 1;
    Change change;
    bool carried =
        begin_change(self, &change) &&
        find_selection(self, selection, stride ? &bodies->deltas : NULL) &&
        check_translation(self, selection, deltas, stride) &&
        (world_carry(&self->world, &bodies->call.rules, selection->slots, selection->count, deltas,
                     stride, bodies->call.carry_rows, bodies->count) ||
         PyErr_NoMemory());
    end_change(&change);
    return carried;
}

// The answers are made before the carry and filled in after it, when nothing may fail any more.
static PyObject *carry_one(WorldObject *self, Selection *selection, Bodies *bodies) {
    PyObject *position = vec_tuple((Vec){0, 0});
    PyObject *answer = position ? PyTuple_Pack(2, position, Py_False) : NULL;
    Py_XDECREF(position);
    if (answer && !carry(self, selection, bodies)) Py_CLEAR(answer);
    if (!answer) return NULL;
    const Rider *rider = &bodies->call.carry_rows->rider;
    ((PyFloatObject *)PyTuple_GET_ITEM(position, 0))->ob_fval = body_position(&rider->body).x;
    ((PyFloatObject *)PyTuple_GET_ITEM(position, 1))->ob_fval = body_position(&rider->body).y;
    PyTuple_SetItem(answer, 1, PyBool_FromLong(rider->crushed));
    return answer;
}

static PyObject *carry_many(State *state, WorldObject *self, Selection *selection, Bodies *bodies) {
    Py_buffer places = {0}, flags = {0};
    PyObject *position = new_array(state, &bodies->extent, 2, "d", &places);
    PyObject *crushed = position ? new_array(state, &bodies->extent, 0, "?", &flags) : NULL;
    PyObject *answer = crushed ? PyTuple_Pack(2, position, crushed) : NULL;
    if (answer && !carry(self, selection, bodies)) Py_CLEAR(answer);
    for (int64_t i = 0; answer && i < bodies->count; i++) {
        ((Vec *)places.buf)[i] = body_position(&bodies->call.carry_rows[i].rider.body);
        ((uint8_t *)flags.buf)[i] = bodies->call.carry_rows[i].rider.crushed;
    }
    PyBuffer_Release(&places);
    PyBuffer_Release(&flags);
    Py_XDECREF(position);
    Py_XDECREF(crushed);
    return answer;
}

METHOD(carry_bodies, "carry", carry_parameters, 0,
       "Move the shapes `ids` by `delta`, and carry or push the boxes at `position`.\n\n"
       "Returns (position, crushed). Give one delta for all the shapes, or one for each. Each\n"
       "call moves the shapes, so pass all your boxes in one call, as arrays. A box rides its\n"
       "floor, or the shape that `cling` names. The other arguments are as in `move`.") {
    State *state = state_of_instance(self);
    Bodies bodies = {0};
    Batch batch = {.kernel = rider_kernel,
                   .context = &bodies,
                   .may_be_scalar = true,
                   .prepare = make_room_for_bodies};
    if (!read_batch(state, method, call, &batch)) return NULL;
    Selection selection = {0};
    PyObject *answer =
        choose_up(self, method, has_radii(&batch), &bodies.call) &&
                read_table(state, bodies.call.ids, "ids", VALUE_ID, &selection.ids) &&
                read_values(state, bodies.call.deltas, "delta", VALUE_POINT, &selection.ids,
                            &bodies.deltas)
            ? run_batch(state, &batch)
            : NULL;
    if (answer)
        Py_SETREF(answer, bodies.extent.ndim == 0
                              ? carry_one(as_world(self), &selection, &bodies)
                              : carry_many(state, as_world(self), &selection, &bodies));
    selection_free(&selection);
    table_free(&bodies.deltas);
    memory_free(bodies.call.carry_rows);
    release_arguments(method, &bodies.call);
    return answer;
}

MethodList moving_methods = {&move_body,   &move_body_batch, &touching_body,
                             &resize_body, &carry_bodies,    NULL};

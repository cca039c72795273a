#include "python/foreign.h"

#include "batch/source.h"

typedef struct {
    PyObject_HEAD
    int32_t x, y, w, h;
} PygameRect;

typedef struct {
    PyObject_HEAD
    float x, y, w, h;
} PygameFRect;

typedef struct {
    PyObject_HEAD
    double xy[2];
} PygameVector;

// The original pygame keeps the coordinates behind a pointer, unlike pygame-ce.
typedef struct {
    PyObject_HEAD
    const double *xy;
    Py_ssize_t count;
    double epsilon;
} PygameIndirectVector;

// The first members of these two are the same in numpy 1 and 2.
typedef struct {
    PyObject_HEAD
    PyTypeObject *scalar_type;
    char kind, code, byte_order, unused;
    int number;
} NumpyDtype;

typedef struct {
    PyObject_HEAD
    char *data;
    int ndim;
    Py_ssize_t *shape, *strides;
    PyObject *base;
    NumpyDtype *dtype;
    int flags;
} NumpyArray;

// An array is read-only unless its flags have the first of these and lack the second.
#define WRITEABLE 0x400U
#define WARNS_ON_WRITE 0x80000000U

#if defined(_WIN32)
#define WIDEST_FLOAT sizeof(double) // as numpy is built with MSVC, whatever builds this
#else
#define WIDEST_FLOAT sizeof(long double)
#endif

// By the number of the dtype. Those that are not real numbers have no format.
static const struct {
    const char *format;
    CellType type;
    int size;
} dtypes[] = {
    {"?", CELL_BOOL, 1},
    {"b", CELL_SIGNED, 1},
    {"B", CELL_UNSIGNED, 1},
    {"h", CELL_SIGNED, 2},
    {"H", CELL_UNSIGNED, 2},
    {"i", CELL_SIGNED, 4},
    {"I", CELL_UNSIGNED, 4},
    {"l", CELL_SIGNED, sizeof(0L)},   // NOLINT(bugprone-sizeof-expression)
    {"L", CELL_UNSIGNED, sizeof(0L)}, // NOLINT(bugprone-sizeof-expression)
    {"q", CELL_SIGNED, 8},
    {"Q", CELL_UNSIGNED, 8},
    {"f", CELL_FLOAT, 4},
    {"d", CELL_FLOAT, 8},
    {"g", CELL_FLOAT, WIDEST_FLOAT},
    [23] = {"e", CELL_FLOAT, 2},
};

INLINE bool is_trusted(const State *state, PyObject *object, ForeignType which) {
    return (PyObject *)Py_TYPE(object) == lazy_member(&state->trusted_types[which]);
}

INLINE bool put_sides(double left, double top, double right, double bottom, double *box) {
    box[0] = left;
    box[1] = top > bottom ? bottom : top;
    box[2] = right;
    box[3] = top > bottom ? top : bottom;
    return true;
}

// False if a far side overflows, so that pygame's own attributes decide its value.
INLINE bool read_rect(PyObject *object, double *box) {
    const PygameRect *r = (const PygameRect *)object;
    int64_t right = (int64_t)r->x + r->w, bottom = (int64_t)r->y + r->h;
    return right == (int32_t)right && bottom == (int32_t)bottom &&
           put_sides(r->x, r->y, (double)right, (double)bottom, box);
}

INLINE bool read_frect(PyObject *object, double *box) {
    const PygameFRect *r = (const PygameFRect *)object;
    return put_sides(r->x, r->y, (double)r->x + r->w, (double)r->y + r->h, box);
}

// Some releases round the far sides to float32.
INLINE bool read_rounding_frect(PyObject *object, double *box) {
    const PygameFRect *r = (const PygameFRect *)object;
    float right = r->x + r->w, bottom = r->y + r->h;
    return put_sides(r->x, r->y, right, bottom, box);
}

bool parse_foreign_rect(const State *state, PyObject *object, double *box) {
    if (is_trusted(state, object, PYGAME_RECT)) return read_rect(object, box);
    if (is_trusted(state, object, PYGAME_FRECT)) return read_frect(object, box);
    return is_trusted(state, object, PYGAME_ROUNDING_FRECT) && read_rounding_frect(object, box);
}

INLINE bool holds_reals(const NumpyDtype *dtype) {
    return dtype->number >= 0 && dtype->number < COUNT_OF(dtypes) && dtypes[dtype->number].format;
}

INLINE bool is_swapped(const NumpyDtype *dtype) {
    return dtype->byte_order == (PY_LITTLE_ENDIAN ? '>' : '<');
}

INLINE int read_vector(const double *xy, double *numbers) {
    memcpy(numbers, xy, 2 * sizeof *numbers);
    return 2;
}

int parse_foreign_row(const State *state, PyObject *object, int width, double *numbers) {
    if (is_trusted(state, object, PYGAME_VECTOR))
        return read_vector(((const PygameVector *)object)->xy, numbers);
    if (is_trusted(state, object, PYGAME_INDIRECT_VECTOR))
        return read_vector(((const PygameIndirectVector *)object)->xy, numbers);
    if (!is_trusted(state, object, NUMPY_ARRAY)) return 0;
    const NumpyArray *array = (const NumpyArray *)object;
    const NumpyDtype *dtype = array->dtype;
    Py_ssize_t count = array->ndim == 1 ? array->shape[0] : 0;
    if ((count != 2 && count != width) || !holds_reals(dtype)) return 0;
    read_cells(array->data, array->strides[0], (int)count, dtypes[dtype->number].type,
               dtypes[dtype->number].size, is_swapped(dtype), numbers);
    return (int)count;
}

// The view holds no reference.
static bool view_struct(PyObject *object, Py_buffer *view) {
    const NumpyArray *array = (const NumpyArray *)object;
    if (!holds_reals(array->dtype) || is_swapped(array->dtype)) return false;
    int size = dtypes[array->dtype->number].size;
    *view = (Py_buffer){
        .buf = array->data,
        .len = size,
        .itemsize = size,
        .readonly = ((unsigned)array->flags & (WRITEABLE | WARNS_ON_WRITE)) != WRITEABLE,
        .ndim = array->ndim,
        .format = (char *)dtypes[array->dtype->number].format,
        .shape = array->shape,
        .strides = array->strides,
    };
    for (int axis = 0; axis < array->ndim; axis++) view->len *= array->shape[axis];
    return true;
}

bool view_array(State *state, PyObject *array, Py_buffer *view) {
    if (RARELY(!is_trusted(state, array, NUMPY_ARRAY))) probe_foreign_type(state, array);
    if (!is_trusted(state, array, NUMPY_ARRAY) || !view_struct(array, view))
        return PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) == 0;
    view->obj = Py_NewRef(array);
    return true;
}

// Each probe makes a sample, and compares its struct with what its public interface says. One that
// fails may leave an exception set.

// Steals `number`, which may be NULL.
static bool has_value(PyObject *number, double value) {
    bool same = number && PyFloat_AsDouble(number) == value;
    Py_XDECREF(number);
    return same;
}

// NULL unless the result has exactly that type. Steals `arguments`, which may be NULL.
static PyObject *new_sample(PyObject *type, PyObject *arguments) {
    PyObject *sample = arguments ? PyObject_Call(type, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    if (sample && (PyObject *)Py_TYPE(sample) != type) Py_CLEAR(sample);
    return sample;
}

// The sample's width is negative, and in float32 both of its sums are rounded.
static bool verify_sides(const State *state, PyObject *type, bool (*read)(PyObject *, double *)) {
    PyObject *rect = new_sample(type, Py_BuildValue("((dddd))", 3.1, -5.3, -1100.7, 1300.9));
    double box[4];
    bool same = rect && read(rect, box);
    for (int i = 0; same && i < 4; i++)
        same = has_value(PyObject_GetAttr(rect, state->side_names[i]), box[i]);
    Py_XDECREF(rect);
    return same;
}

static bool verify_rect(const State *state, PyObject *type) {
    return verify_sides(state, type, read_rect);
}

static bool verify_frect(const State *state, PyObject *type) {
    return verify_sides(state, type, read_frect);
}

static bool verify_rounding_frect(const State *state, PyObject *type) {
    return verify_sides(state, type, read_rounding_frect);
}

static PyObject *new_vector(PyObject *type) {
    return new_sample(type, Py_BuildValue("((dd))", 3.1, -5.3));
}

static bool has_items(PyObject *vector, const double *xy) {
    return PySequence_Size(vector) == 2 && has_value(PySequence_GetItem(vector, 0), xy[0]) &&
           has_value(PySequence_GetItem(vector, 1), xy[1]);
}

static bool verify_vector(const State *state, PyObject *type) {
    PyObject *vector = new_vector(type);
    bool same = vector && has_items(vector, ((const PygameVector *)vector)->xy);
    Py_XDECREF(vector);
    return same;
}

// The pointer is followed only once every other byte of the struct is accounted for.
static bool verify_indirect_vector(const State *state, PyObject *type) {
    PyObject *vector = new_vector(type);
    const PygameIndirectVector *sample = (const PygameIndirectVector *)vector;
    bool same = vector && Py_TYPE(vector)->tp_basicsize == sizeof *sample && sample->count == 2 &&
                has_value(PyObject_GetAttrString(vector, "epsilon"), sample->epsilon) &&
                has_items(vector, sample->xy);
    Py_XDECREF(vector);
    return same;
}

// No pointer in the struct is followed until those on both sides of it have proved right.
static bool views_agree(PyObject *sample) {
    const NumpyArray *array = (const NumpyArray *)sample;
    PyObject *dtype = PyObject_GetAttrString(sample, "dtype");
    Py_buffer theirs = {0}, ours;
    bool same = dtype && PyObject_GetBuffer(sample, &theirs, PyBUF_RECORDS_RO) == 0 &&
                array->data == theirs.buf && array->ndim == 2 &&
                (PyObject *)array->dtype == dtype && view_struct(sample, &ours) &&
                ours.itemsize == theirs.itemsize && ours.readonly == theirs.readonly &&
                strcmp(ours.format, theirs.format) == 0;
    for (int axis = 0; same && axis < 2; axis++)
        same = ours.shape[axis] == theirs.shape[axis] && ours.strides[axis] == theirs.strides[axis];
    PyBuffer_Release(&theirs);
    Py_XDECREF(dtype);
    return same;
}

static bool verify_array(const State *state, PyObject *type) {
    const PyBufferProcs *buffers = ((PyTypeObject *)type)->tp_as_buffer;
    bool same =
        buffers && !buffers->bf_releasebuffer; // it would have to release views that we made
    for (int i = 0; same && i < COUNT_OF(dtypes); i++) {
        if (!dtypes[i].format) continue;
        PyObject *sample = new_sample(type, Py_BuildValue("(ii)s", 3, 5, dtypes[i].format));
        same = sample && views_agree(sample);
        Py_XDECREF(sample);
    }
    PyObject *swapped =
        same ? new_sample(type, Py_BuildValue("is", 1, PY_LITTLE_ENDIAN ? ">d" : "<d")) : NULL;
    same = swapped && is_swapped(((const NumpyArray *)swapped)->dtype);
    Py_XDECREF(swapped);
    return same;
}

void probe_foreign_type(State *state, PyObject *object) {
    static const struct {
        const char *name;
        Py_ssize_t size;
        bool (*verify)(const State *state, PyObject *type);
    } probes[FOREIGN_TYPES] = {
        [PYGAME_RECT] = {"pygame.rect.Rect", sizeof(PygameRect), verify_rect},
        [PYGAME_FRECT] = {"pygame.rect.FRect", sizeof(PygameFRect), verify_frect},
        [PYGAME_ROUNDING_FRECT] = {"pygame.rect.FRect", sizeof(PygameFRect), verify_rounding_frect},
        [PYGAME_VECTOR] = {"pygame.math.Vector2", sizeof(PygameVector), verify_vector},
        [PYGAME_INDIRECT_VECTOR] = {"pygame.math.Vector2", sizeof(PygameIndirectVector),
                                    verify_indirect_vector},
        [NUMPY_ARRAY] = {"numpy.ndarray", sizeof(NumpyArray), verify_array},
    };
    PyTypeObject *type = Py_TYPE(object);
    // A class that is written in Python can take any name, but is never immutable.
    if (!PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE)) return;
    for (int i = 0; i < FOREIGN_TYPES; i++) {
        if (lazy_member(&state->probed_types[i]) || type->tp_name[0] != probes[i].name[0] ||
            strcmp(type->tp_name, probes[i].name) != 0)
            continue;
        set_lazy_member(&state->probed_types[i], Py_NewRef(type));
        if (type->tp_basicsize >= probes[i].size && probes[i].verify(state, (PyObject *)type))
            set_lazy_member(&state->trusted_types[i], Py_NewRef(type));
        PyErr_Clear();
    }
}

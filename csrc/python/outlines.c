#include "python/outlines.h"

#include "python/rectangles.h"
#include "world/simplicity.h"

// `advice` is the whole message for a polygon that is not simple.
static Outline *simple_outline(const Table *points, Origin origin, const char *advice) {
    Outline *outline = outline_new(points->values, (int32_t)points->count);
    Simplicity simplicity = outline ? outline_simplicity(outline) : SIMPLICITY_OUT_OF_MEMORY;
    if (simplicity == SIMPLE) return outline;
    outline_free(outline);
    if (simplicity == SIMPLICITY_OUT_OF_MEMORY)
        PyErr_NoMemory();
    else
        raise_at(PyExc_ValueError, origin, "%s", advice);
    return NULL;
}

static bool is_point_list(const Table *points) {
    return points->extent.ndim == 1 && points->count >= 3 && points->count <= TREE_MAX_ITEMS;
}

Outline *read_outline(State *state, PyObject *points, const char *name) {
    const Origin origin = {.name = name};
    Table table;
    bool read =
        read_table(state, points, name, VALUE_POINT, &table) &&
        (is_point_list(&table) ||
         raise_at(PyExc_ValueError, origin, "expected three or more points, of shape (K, 2)"));
    Outline *outline = read ? simple_outline(&table, origin,
                                             "the polygon crosses or touches itself, or has no "
                                             "area; split it, or add its outline with add_segments")
                            : NULL;
    table_free(&table);
    return outline;
}

bool read_hit_box(State *state, PyObject *object, Origin origin, Outline **outline) {
    static const char advice[] = "the sprite's hit box crosses or touches itself, or has no area; "
                                 "give it a simpler one, or add its bounds with from_xywh(sprite)";
    *outline = NULL;
    PyObject *points = hit_polygon(state, object);
    if (!points) return false;
    bool is_box = points == Py_None;
    if (!is_box) {
        Table table;
        if (read_table(state, points, origin.name, VALUE_POINT, &table) &&
            (is_point_list(&table) || raise_at(PyExc_ValueError, origin, "%s", advice)))
            *outline = simple_outline(&table, origin, advice);
        table_free(&table);
    }
    Py_DECREF(points);
    return is_box || *outline;
}

typedef struct {
    State *state;
    List *hit_boxes;
} HitBoxSearch;

static bool collect_hit_box(void *context, PyObject *item, Origin origin) {
    const HitBoxSearch *search = context;
    Outline *outline;
    if (!read_hit_box(search->state, item, origin, &outline)) return false;
    if (!outline) return true;
    HitBox *place = list_push(search->hit_boxes, sizeof *place);
    if (!place) {
        outline_free(outline);
        return PyErr_NoMemory() != NULL;
    }
    *place = (HitBox){origin.row, outline};
    return true;
}

bool read_boxes_and_hit_boxes(State *state, PyObject *object, Table *table, List *hit_boxes) {
    RowVisitor visitor = {collect_hit_box, &(HitBoxSearch){state, hit_boxes}};
    return visit_table(state, object, "boxes", VALUE_BOX, &visitor, table);
}

void free_hit_boxes(List *hit_boxes) {
    for (size_t i = 0; i < hit_boxes->count; i++)
        outline_free(((HitBox *)hit_boxes->items)[i].outline);
    list_free(hit_boxes);
}

// The fields of every result. One row here gives a field its attribute, its place in the repr and
// in pickles, its batch column, and the kernel's store into that column.
#pragma once

#include "geometry/pairs/pairs.h"
#include "ground/ground.h"
#include "mover/mover.h"

typedef enum {
    FIELD_NUMBER, // double
    FIELD_VEC,
    FIELD_BOX,
    FIELD_ID,   // int64_t, where -1 stands for none
    FIELD_FLAG, // bool
    // The rest are pointers, which a scalar result owns and a kernel never touches.
    FIELD_OBJECT,
    FIELD_CONTACTS, // from a list of ListEntry: ids with their normals, or in a batch with rows
    FIELD_IDS,      // from such a list: ids, in a batch with their rows
    FIELD_ID_LIST,  // from such a list: the ids alone
    FIELD_NORMALS,  // from such a list: the normals alone
} FieldKind;

typedef enum {
    EVERYWHERE,
    BATCHES_ONLY,
    NOT_IN_PAIR_BATCHES, // a column only if the batch ran on a World
} FieldScope;

typedef struct {
    const char *name;
    FieldKind kind;
    size_t offset; // in the result's row
    const char *doc;
    FieldScope scope;
    int list; // for the kinds that come from one
} Field;

typedef struct {
    const Field *rows;
    int count;
} Fields;

// An upper bound on a table's length, with plenty to spare. Only arrays of pointers depend on it.
enum { MAX_FIELDS = 24 };

#define FIELD(Row, name_, kind_, member, ...)                                                      \
    {.name = (name_), .kind = (kind_), .offset = offsetof(Row, member), .doc = __VA_ARGS__}
#define FIELD_TABLE(name, rows)                                                                    \
    _Static_assert(sizeof(rows) <= MAX_FIELDS * sizeof(Field), "raise MAX_FIELDS");                \
    static const Fields name = {rows, COUNT_OF(rows)}

// The bytes of a value of the kind, or 0 for the pointers.
INLINE size_t field_bytes(FieldKind kind) {
    switch (kind) {
    case FIELD_NUMBER:
        return sizeof(double);
    case FIELD_VEC:
        return sizeof(Vec);
    case FIELD_BOX:
        return sizeof(Box);
    case FIELD_ID:
        return sizeof(int64_t);
    case FIELD_FLAG:
        return sizeof(bool);
    default:
        return 0;
    }
}

// The vector kernels write the columns of hits directly, so those have names.
enum { OUT_HIT, OUT_T, OUT_T_EXIT, OUT_NORMAL, OUT_PLACE, OUT_DEPTH, OUT_RAY_ID = OUT_DEPTH };

typedef struct {
    RayHit hit;
    int64_t id;
    bool found;
} RayRow;

static const Field ray_field_rows[] = {
    [OUT_HIT] = FIELD(RayRow, "hit", FIELD_FLAG, found, NULL, .scope = BATCHES_ONLY),
    [OUT_T] = FIELD(RayRow, "t", FIELD_NUMBER, hit.t,
                    "How far along the segment the hit is: 0 at its start, and 1 at its end."),
    [OUT_T_EXIT] = FIELD(RayRow, "t_exit", FIELD_NUMBER, hit.t_exit,
                         "How far along the segment it last touches the shape, from 0 to 1."),
    [OUT_NORMAL] = FIELD(
        RayRow, "normal", FIELD_VEC, hit.normal,
        "The unit vector that points out of the surface, toward where the segment came from.\n\n"
        "It is (0, 0) if the segment starts inside the shape, or runs along it."),
    [OUT_PLACE] = FIELD(RayRow, "point", FIELD_VEC, hit.point,
                        "The point of the hit. It is never past the surface."),
    [OUT_RAY_ID] =
        FIELD(RayRow, "id", FIELD_ID, id,
              "The id of the shape that was hit. It is None if the hit is not from a `World`.",
              .scope = NOT_IN_PAIR_BATCHES),
};
FIELD_TABLE(ray_fields, ray_field_rows);

typedef struct {
    SweepHit hit;
    int64_t id;
    bool found;
} SweepRow;

static const Field sweep_field_rows[] = {
    [OUT_HIT] = FIELD(SweepRow, "hit", FIELD_FLAG, found, NULL, .scope = BATCHES_ONLY),
    [OUT_T] = FIELD(SweepRow, "t", FIELD_NUMBER, hit.t,
                    "How much of the move is made before the hit, from 0 to 1."),
    [OUT_T_EXIT] =
        FIELD(SweepRow, "t_exit", FIELD_NUMBER, hit.t_exit,
              "How much of the move would be made when it came out of the shape, from 0 to 1."),
    [OUT_NORMAL] = FIELD(SweepRow, "normal", FIELD_VEC, hit.normal,
                         "The unit vector that points out of the obstacle, toward the moving box."),
    [OUT_PLACE] =
        FIELD(SweepRow, "box", FIELD_BOX, hit.box,
              "The moving box at the hit, as (xmin, ymin, xmax, ymax). It does not overlap."),
    [OUT_DEPTH] =
        FIELD(SweepRow, "depth", FIELD_NUMBER, hit.depth,
              "The length of the shortest way out if the two overlap at the start, or else 0."),
    FIELD(SweepRow, "id", FIELD_ID, id,
          "The id of the shape that was hit. It is None if the hit is not from a `World`.",
          .scope = NOT_IN_PAIR_BATCHES),
};
FIELD_TABLE(sweep_fields, sweep_field_rows);

typedef struct {
    Step step;
    int64_t index;
    bool hit;
} StepRow;

INLINE StepRow step_row(Step step) { return (StepRow){step, step.index, step.index >= 0}; }

static const Field step_field_rows[] = {
    FIELD(StepRow, "position", FIELD_VEC, step.position, "The object's position after the move."),
    FIELD(StepRow, "hit", FIELD_FLAG, hit,
          "Whether a line stopped the object or changed its direction."),
    FIELD(StepRow, "t", FIELD_NUMBER, step.t, "How much of the move was made, from 0 to 1."),
    FIELD(StepRow, "normal", FIELD_VEC, step.normal,
          "The unit normal of the last line touched, on the anchor's side, or else (0, 0)."),
    FIELD(StepRow, "index", FIELD_ID, index, "The index of the last line touched, or None."),
};
FIELD_TABLE(step_fields, step_field_rows);

// The lists that a move fills. Other kernels use the first alone.
enum { CONTACT_LIST, SENSED_LIST, CRUSHED_LIST, MAX_LISTS };

typedef struct {
    Move move;
    Vec carried;
    void *contacts, *sensed;
} MoveRow;

static const Field move_field_rows[] = {
    FIELD(MoveRow, "position", FIELD_VEC, move.position,
          "The position after the move: the corner with the smallest x and y."),
    FIELD(MoveRow, "next_delta", FIELD_VEC, move.next_delta,
          "The velocity for the next frame: `delta`, cut or reflected by what was hit.\n\n"
          "Landing on a floor does not change the horizontal part."),
    FIELD(MoveRow, "on_floor", FIELD_FLAG, move.on_floor,
          "Whether it stands on a floor after the move, even if `delta` was zero."),
    FIELD(MoveRow, "on_wall", FIELD_FLAG, move.on_wall, "Whether a wall blocked this move."),
    FIELD(MoveRow, "on_ceiling", FIELD_FLAG, move.on_ceiling,
          "Whether a ceiling blocked this move."),
    FIELD(MoveRow, "stuck", FIELD_FLAG, move.stuck,
          "Whether it began inside a solid and could not be pushed out. It has not moved."),
    FIELD(MoveRow, "floor_normal", FIELD_VEC, move.floor_normal,
          "The unit normal of the floor that it stands on, or else (0, 0)."),
    FIELD(MoveRow, "floor_id", FIELD_ID, move.floor_id,
          "The id of the shape that it stands on, or None."),
    FIELD(MoveRow, "contacts", FIELD_CONTACTS, contacts,
          "(id, normal) for each surface that blocked it, in the order met.\n\n"
          "A floor counts if it stopped a fall or turned the move uphill.",
          .list = CONTACT_LIST),
    FIELD(MoveRow, "contact_normals", FIELD_NORMALS, contacts, NULL, .scope = BATCHES_ONLY,
          .list = CONTACT_LIST),
    FIELD(MoveRow, "sensed", FIELD_IDS, sensed,
          "The ids of the sensors that it overlapped at the start or on its way, in order.",
          .list = SENSED_LIST),
    FIELD(MoveRow, "carried", FIELD_VEC, carried, NULL, .scope = BATCHES_ONLY),
    FIELD(MoveRow, "crushed", FIELD_ID_LIST, sensed, NULL, .scope = BATCHES_ONLY,
          .list = CRUSHED_LIST),
};
FIELD_TABLE(move_fields, move_field_rows);

// A libFuzzer target. The input is a script of edits, casts and moves in a closed room of thin
// walls, and the guarantees are the checks. With SWEPT_TRACE set, it prints the script as Python.
#include "judge.h"
#include "support.h"

#include "cast/hits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROOM_WALLS = 4, ROOM_UNITS = 34, MOST_SHAPES = 200 };

// For say().
#define PAIR "(%.17g, %.17g)"
#define QUAD "(%.17g, %.17g, %.17g, %.17g)"
#define XY(v) (v).x, (v).y

typedef struct {
    const uint8_t *next, *end;
    bool traced;
    double unit, offset;
    int up;
    Isa isa;
    World world;
    Box room;
    Vec position, size; // of the body
} Script;

__attribute__((format(printf, 2, 3))) static void say(const Script *s, const char *format, ...) {
    if (!s->traced) return;
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static int take(Script *s, int choices) { return s->next < s->end ? *s->next++ % choices : 0; }

// Mostly a whole number of units, for ties; else a few last places off one, or in between.
static double take_number(Script *s, int low, double offset) {
    int byte = take(s, 256);
    double x = offset + ((low + (byte % 32)) * s->unit);
    if (byte / 32 == 7) return x + (take(s, 256) * s->unit / 255);
    if (byte / 32 == 6) return x + ((take(s, 25) - 12) * ulp(x));
    return x;
}

static Vec take_vec(Script *s, int low, double offset) {
    double x = take_number(s, low, offset);
    return (Vec){x, take_number(s, low, offset)};
}

static Vec take_point(Script *s) { return take_vec(s, 0, s->offset); }

// Now and then a tiny box, barely wide enough to be a body anywhere in the room.
static Vec take_size(Script *s) {
    Vec size = take_vec(s, 1, 0);
    if (take(s, 16) < 15) return vec_scale(size, 0.25);
    Vec floats = {16 + (size.x / s->unit), 16 + (size.y / s->unit)};
    return vec_scale(floats, ulp(box_norm_inf(s->room)));
}

static Vec take_delta(Script *s) {
    static const double speeds[] = {0.25, 0.25, 0.25, 1, 1, 1000, 1e-9, 1e-16};
    double speed = speeds[take(s, COUNT_OF(speeds))];
    return vec_scale(take_vec(s, -16, 0), speed);
}

static Box take_box(Script *s) {
    Vec corner = take_point(s);
    return box_at(corner, take_size(s));
}

// Any shape but the room's walls, or -1.
static int32_t take_slot(Script *s) {
    return world_find(&s->world, ROOM_WALLS + take(s, (int)s->world.next_id));
}

static long long id_at(const Script *s, int32_t slot) { return world_shape(&s->world, slot)->id; }

static void add(Script *s) {
    static const char *const sides[] = {"None", "(1, 0)", "(-1, 0)", "(0, 1)", "(0, -1)"};
    int kind = take(s, 3), role = take(s, 16);
    ShapeOptions options = {1, role > 11 ? role - 11 : TWO_WAY, role == 11};
    if (s->world.next_id >= MOST_SHAPES) return;
    if (kind == SHAPE_BOX) {
        Box box = take_box(s);
        say(s, "world.add_box(" QUAD, XY(box.min), XY(box.max));
        CHECK(add_shape(&s->world, shape_of_box(box, options)));
    } else if (kind == SHAPE_SEGMENT) {
        Segment line = {.a = take_point(s)};
        line.b = take_point(s);
        say(s, "world.add_segment(" QUAD, XY(line.a), XY(line.b));
        CHECK(add_shape(&s->world, shape_of_segment(line, options)));
    } else {
        Vec points[8];
        int count = 3 + take(s, COUNT_OF(points) - 2);
        for (int i = 0; i < count; i++) points[i] = take_point(s);
        Outline *outline = outline_new((const double *)points, count);
        bool simple = outline_simplicity(outline) == SIMPLE;
        outline_free(outline);
        if (!simple) return;
        say(s, "world.add_polygon([");
        for (int i = 0; i < count; i++) say(s, PAIR ", ", XY(points[i]));
        say(s, "]");
        CHECK(add_polygon(&s->world, points, count, options));
    }
    say(s, ", one_way=%s, sensor=%d)\n", sides[options.one_way], options.sensor);
}

static void add_tiles(Script *s) {
    Box tiles[24];
    int count = 1 + take(s, COUNT_OF(tiles));
    if (s->world.next_id >= MOST_SHAPES) return;
    Vec corner = take_point(s), size = take_size(s);
    for (int i = 0; i < count; i++) {
        tiles[i] = box_at(corner, size);
        corner.x = tiles[i].max.x;
        say(s, "world.add_box(" QUAD ")\n", XY(tiles[i].min), XY(tiles[i].max));
    }
    CHECK(add_boxes(&s->world, tiles, count, SOLID));
}

static void remove_one(Script *s) {
    int32_t slot = take_slot(s);
    if (slot < 0) return;
    say(s, "world.remove(%lld)\n", id_at(s, slot));
    CHECK(world_remove(&s->world, &slot, 1));
    world_compact(&s->world, 1);
}

static void translate(Script *s) {
    int32_t slot = take_slot(s);
    Vec delta = take_delta(s);
    if (slot < 0) return;
    say(s, "world.translate(%lld, " PAIR ")\n", id_at(s, slot), XY(delta));
    CHECK(world_translate(&s->world, &slot, 1, &delta, 0));
}

static int64_t first_of_all_shapes(const World *world, Cast cast, bool ray) {
    ShapeHit first = {.shape = NULL}, next;
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;) {
        const Shape *shape = world_shape(world, slot);
        if (shape->traits & IS_SENSOR) continue;
        if (meet(shape, &cast, ray, &next) && (!first.shape || hit_order(&next, &first, &cast) < 0))
            first = next;
    }
    return first.shape ? first.shape->id : -1;
}

// A batch has shortcuts of its own, and must give the same bits: `hit` is its outputs from t on.
static void check_batch(const Script *s, Kernel kernel, Operand first, Vec second,
                        const Fields *outputs, const void *hit, int64_t id) {
    WorldCall batch = {.world = &s->world, .options = {EVERYTHING, false}};
    Operand inputs[] = {first, {VALUE_POINT, &second}, {VALUE_IGNORED, &(double){-1}}, {0}};
    Job job = open_job(kernel, &batch, 1, inputs, outputs);
    job.isa = s->isa;
    CHECK(run_job(&job) == JOB_DONE);
    const char *field = hit;
    for (int i = OUT_T; i < job.output_count - 1; field += job.output_row_bytes[i++])
        CHECK(memcmp(job.outputs[i], field, (size_t)job.output_row_bytes[i]) == 0);
    CHECK(memcmp(job.outputs[job.output_count - 1], &id, sizeof id) == 0);
    close_job(&job);
}

static void raycast(Script *s) {
    Segment path = {.a = take_point(s)};
    for (int bounces = 0; bounces < 2; bounces++) {
        path.b = take_point(s);
        say(s, "world.raycast(" PAIR ", " PAIR ")\n", XY(path.a), XY(path.b));
        RayHit hit;
        int64_t id = world_raycast(&s->world, &path, &(CastOptions){EVERYTHING, false}, &hit);
        CHECK(id == first_of_all_shapes(&s->world, cast_of_ray(path), true));
        CHECK(id < 0 || (hit.t >= 0 && hit.t <= hit.t_exit && hit.t_exit <= 1));
        CHECK(stays_clear(&s->world, box_of_point(path.a), box_of_point(hit.point)));
        check_batch(s, raycast_kernel, (Operand){VALUE_POINT, &path.a}, path.b, &ray_fields, &hit,
                    id);
        path.a = hit.point;
    }
}

// Never inside and never through.
static void check_travel(const Script *s, Box start, Box end) {
    CHECK(box_norm_inf(end) <= MAX_COORDINATE);
    CHECK(stays_clear(&s->world, start, end));
    CHECK(!box_contains(s->room, start) || box_contains(s->room, end));
}

static void sweep(Script *s) {
    Box box = take(s, 2) ? take_box(s) : box_at(s->position, s->size);
    Vec delta = take_delta(s);
    say(s, "world.sweep(" QUAD ", " PAIR ")\n", XY(box.min), XY(box.max), XY(delta));
    SweepHit hit;
    Body body = body_of_box(box);
    int64_t id = world_sweep(&s->world, &body, delta, &(CastOptions){EVERYTHING, false}, &hit);
    CHECK(id == first_of_all_shapes(&s->world, cast_of_box(box, delta), false));
    CHECK(id < 0 || (hit.t >= 0 && hit.t <= hit.t_exit && hit.t_exit <= 1));
    check_travel(s, box, hit.box);
    check_batch(s, sweep_kernel, (Operand){VALUE_CORE, &box}, delta, &sweep_fields, &hit, id);
}

static void query(Script *s) {
    Box box = take(s, 2) ? take_box(s) : box_at(s->position, s->size);
    say(s, "world.query(" QUAD ")\n", XY(box.min), XY(box.max));
    List ids = {0};
    Body body = body_of_box(box);
    CHECK(world_query(&s->world, &body, EVERYTHING, &ids));
    const int64_t *listed = ids.items;
    for (size_t i = 1; i < ids.count; i++) CHECK(listed[i - 1] < listed[i]);
    size_t found = 0;
    for (int32_t slot = -1; (slot = world_next_slot(&s->world, slot)) >= 0;) {
        const Shape *shape = world_shape(&s->world, slot);
        if (!overlaps(shape, box)) continue;
        size_t i = 0;
        while (i < ids.count && listed[i] != shape->id) i++;
        CHECK(i < ids.count);
        found++;
    }
    CHECK(found == ids.count);
    list_free(&ids);
}

static void place_body(Script *s) {
    s->position = take_point(s);
    s->size = take_size(s);
}

static void move(Script *s) {
    static const char *const responses[] = {"slide", "stop", "bounce"};
    static const double slopes[] = {45, 0, 60, 90};
    int flags = take(s, 256), response = take(s, 5);
    MoveRules rules = {.up = {0, s->up},
                       .response = response < 3 ? response : RESPONSE_SLIDE,
                       .limit = slope_limit(slopes[flags % 4]),
                       .step_height = (flags / 4 % 4) * s->unit,
                       .restitution = 0.5 * (flags / 16 % 4),
                       .stick = flags & 64,
                       .drop_through = flags & 128};
    Vec delta = take_delta(s);
    for (int frames = 1 + take(s, 4); frames > 0 && is_movable(s->position, s->size); frames--) {
        say(s,
            "world.move(" PAIR ", " PAIR ", " PAIR ", response='%s', max_slope=%g, "
            "step_height=%.17g, restitution=%g, stick=%d, drop_through=%d)\n",
            XY(s->position), XY(s->size), XY(delta), responses[rules.response], slopes[flags % 4],
            rules.step_height, rules.restitution, rules.stick, rules.drop_through);
        List contacts = {0}, sensed = {0};
        Move result;
        Body body = body_at(s->position, s->size);
        world_move(&s->world, &rules, &EVERYTHING, &body, delta,
                   &(MoveLog){&contacts, .sensed = &sensed}, &result);
        list_free(&contacts);
        list_free(&sensed);
        Box start = box_at(s->position, s->size), end = box_at(result.position, s->size);
        check_travel(s, start, end);
        CHECK(result.stuck ? vec_equal(end.min, start.min) && !is_clear(&s->world, start)
                           : is_clear(&s->world, end));
        CHECK(isfinite(result.next_delta.x) && isfinite(result.next_delta.y));
        s->position = result.position;
    }
}

static void resize(Script *s) {
    Vec size = take_size(s), anchor = {.x = 0.5 * take(s, 3)};
    anchor.y = 0.5 * take(s, 3);
    say(s, "world.resize(" PAIR ", " PAIR ", " PAIR ", anchor=" PAIR ")\n", XY(s->position),
        XY(s->size), XY(size), XY(anchor));
    Box start = box_at(s->position, s->size);
    Body body = body_at(s->position, s->size);
    if (!world_resize(&s->world, (Vec){0, s->up}, EVERYTHING, &body, size, anchor)) return;
    s->position = body_position(&body);
    s->size = size;
    check_travel(s, start, box_at(s->position, size));
}

static void carry(Script *s) {
    int32_t slot = take_slot(s);
    Vec delta = take_delta(s);
    if (slot < 0) return;
    say(s, "world.carry(%lld, " PAIR ", " PAIR ", " PAIR ")\n", id_at(s, slot), XY(delta),
        XY(s->position), XY(s->size));
    Box start = box_at(s->position, s->size);
    bool was_clear = is_clear(&s->world, start);
    CarryRow body = {{.body = body_at(s->position, s->size)}, EVERYTHING, -1};
    CHECK(world_carry(&s->world, &(MoveRules){.up = {0, s->up}}, &slot, 1, &delta, 0, &body, 1));
    Box end = body_bounds(&body.rider.body);
    // A body that is pinched is crushed, unless rounding has made its cage one float too small.
    CHECK(!was_clear || body.rider.pinched || is_clear(&s->world, end));
    // Even a crushed body keeps out of the shapes that stood still.
    Shape *carrier = dynamic_shape(&s->world.dynamic, slot - first_dynamic_slot(&s->world));
    uint32_t category = carrier->category;
    carrier->category = 0;
    check_travel(s, start, end);
    carrier->category = category;
    s->position = body_position(&body.rider.body);
}

static void build_room(Script *s) {
    double low = s->offset - s->unit, high = low + (ROOM_UNITS * s->unit);
    Vec corners[] = {{low, low}, {high, low}, {high, high}, {low, high}};
    s->room = (Box){corners[0], corners[2]};
    say(s, "world = swept.World(up=(0, %d))\n", s->up);
    for (int i = 0; i < ROOM_WALLS; i++) {
        Segment wall = {corners[i], corners[(i + 1) % ROOM_WALLS]};
        say(s, "world.add_segment(" QUAD ")\n", XY(wall.a), XY(wall.b));
        CHECK(add_shape(&s->world, shape_of_segment(wall, SOLID)));
    }
}

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(Script *) = {add,       add,     add,   add_tiles, remove_one,
                                              translate, raycast, sweep, query,     place_body,
                                              move,      move,    move,  resize,    carry};
    static const Vec scales[] = {{1, 0},       {0.1, 0},  {16, -256},  {1.0 / 30, 1e6},
                                 {0.7, -11.2}, {1e80, 0}, {1e-160, 0}, {0x1p-1060, 0}};
    Script s = {.next = data, .end = data + size, .traced = getenv("SWEPT_TRACE") != NULL};
    Vec scale = scales[take(&s, COUNT_OF(scales))];
    s.unit = scale.x;
    s.offset = scale.y;
    s.up = 1 - take(&s, 3);
    s.isa = (Isa)take(&s, ISA_COUNT);
    if (!isa_available(s.isa)) s.isa = ISA_SCALAR;
    build_room(&s);
    place_body(&s);
    while (s.next < s.end) {
        // The library refuses a body so far off that its size is lost.
        if (!is_movable(s.position, s.size)) break;
        steps[take(&s, COUNT_OF(steps))](&s);
        CHECK(!world_check(&s.world));
    }
    world_free(&s.world);
    return 0;
}

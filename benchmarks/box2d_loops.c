// Loops over Box2D v3, so that no Python is in its times. box2d.py builds and calls them.
// They take pixels and frames. Box2D gets metres from the scene's centre, and seconds.
#include <box2d/box2d.h>

#include <float.h>
#include <math.h>

enum { PIXELS_PER_METRE = 16, FRAMES_PER_SECOND = 60, SUB_STEPS = 4 };
// As in Box2D's own sample of a character.
enum { MOVER_ROUNDS = 5, MOVER_PLANES = 8 };
#define MOVER_TOLERANCE 0.01F

typedef struct {
    double x, y;
} Pixels;

typedef struct {
    Pixels centre;
    b2WorldId id;
} Scene;

static float metres(double pixels) { return (float)(pixels / PIXELS_PER_METRE); }
static b2Vec2 vector(Pixels v) { return (b2Vec2){metres(v.x), metres(v.y)}; }

static b2Vec2 point(const Scene *scene, Pixels p) {
    return vector((Pixels){p.x - scene->centre.x, p.y - scene->centre.y});
}

static Pixels pixels(const Scene *scene, b2Vec2 p) {
    return (Pixels){scene->centre.x + ((double)p.x * PIXELS_PER_METRE),
                    scene->centre.y + ((double)p.y * PIXELS_PER_METRE)};
}

// `points` has `count` outlines of `sides` points each. Two points are a segment.
void open_scene(Scene *scene, const Pixels *points, int count, int sides, const Pixels *gravity,
                bool sleep) {
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = b2MulSV(FRAMES_PER_SECOND * FRAMES_PER_SECOND, vector(*gravity));
    world.enableSleep = sleep;
    world.restitutionThreshold = 0;
    scene->id = b2CreateWorld(&world);
    b2BodyDef body = b2DefaultBodyDef();
    b2BodyId level = b2CreateBody(scene->id, &body);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.updateBodyMass = shape.invokeContactCreation = false;
    for (int i = 0; i < count; i++) {
        b2Hull hull = {.count = sides};
        for (int k = 0; k < sides; k++) hull.points[k] = point(scene, *points++);
        if (sides == 2) {
            b2CreateSegmentShape(level, &shape, &(b2Segment){hull.points[0], hull.points[1]});
        } else {
            b2Polygon polygon = b2MakePolygon(&hull, 0);
            b2CreatePolygonShape(level, &shape, &polygon);
        }
    }
    b2World_RebuildStaticTree(scene->id);
}

void close_scene(const Scene *scene) { b2DestroyWorld(scene->id); }

typedef struct {
    b2Vec2 delta;
    bool head_on_only;
    double t;
} Cast;

static float keep_nearest(b2ShapeId shape, b2Vec2 at, b2Vec2 normal, float t, void *context) {
    Cast *cast = context;
    if (cast->head_on_only && b2Dot(normal, cast->delta) >= 0) return -1;
    cast->t = t;
    return t;
}

void cast_rays(const Scene *scene, const Pixels *starts, const Pixels *deltas, int count,
               double *times) {
    b2QueryFilter filter = b2DefaultQueryFilter();
    for (int i = 0; i < count; i++) {
        b2RayResult result =
            b2World_CastRayClosest(scene->id, point(scene, starts[i]), vector(deltas[i]), filter);
        times[i] = result.hit ? result.fraction : INFINITY;
    }
}

// Squares of `size` from their min corners, or if that is 0, circles from their centres.
void cast_shapes(const Scene *scene, const Pixels *positions, const Pixels *deltas, int count,
                 double size, double radius, bool head_on_only, double *times) {
    b2QueryFilter filter = b2DefaultQueryFilter();
    for (int i = 0; i < count; i++) {
        b2Vec2 min = point(scene, positions[i]), max = b2Add(min, vector((Pixels){size, size}));
        b2Vec2 corners[] = {min, {max.x, min.y}, max, {min.x, max.y}};
        b2ShapeProxy shape = b2MakeProxy(corners, size > 0 ? 4 : 1, metres(radius));
        Cast cast = {vector(deltas[i]), head_on_only, INFINITY};
        b2World_CastShape(scene->id, &shape, cast.delta, filter, keep_nearest, &cast);
        times[i] = cast.t;
    }
}

typedef struct {
    b2CollisionPlane items[MOVER_PLANES];
    int count;
} Planes;

static bool keep_plane(b2ShapeId shape, const b2PlaneResult *result, void *context) {
    Planes *planes = context;
    if (planes->count < MOVER_PLANES)
        planes->items[planes->count++] = (b2CollisionPlane){result->plane, FLT_MAX, 0, true};
    return true;
}

void move_capsules(const Scene *scene, const Pixels *positions, const Pixels *deltas, int count,
                   double height, double radius, Pixels *ends) {
    b2QueryFilter filter = b2DefaultQueryFilter();
    for (int i = 0; i < count; i++) {
        b2Vec2 at = point(scene, positions[i]), target = b2Add(at, vector(deltas[i]));
        for (int round = 0; round < MOVER_ROUNDS; round++) {
            b2Capsule capsule = {at, {at.x, at.y + metres(height)}, metres(radius)};
            Planes planes;
            planes.count = 0;
            b2World_CollideMover(scene->id, &capsule, filter, keep_plane, &planes);
            b2Vec2 step = b2SolvePlanes(b2Sub(target, at), planes.items, planes.count).translation;
            step = b2MulSV(b2World_CastMover(scene->id, &capsule, step, filter), step);
            at = b2Add(at, step);
            if (b2LengthSquared(step) < MOVER_TOLERANCE * MOVER_TOLERANCE) break;
        }
        ends[i] = pixels(scene, at);
    }
}

static void add_shape(b2BodyId body, b2Vec2 size, float radius, float restitution) {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = restitution;
    if (size.x == 0 && size.y == 0) {
        b2CreateCircleShape(body, &shape, &(b2Circle){size, radius});
    } else if (size.x == 0 || size.y == 0) {
        b2CreateCapsuleShape(body, &shape, &(b2Capsule){{0, 0}, size, radius});
    } else {
        b2Vec2 half = b2MulSV(0.5F, size);
        b2Polygon box = b2MakeOffsetRoundedBox(half.x, half.y, half, b2Rot_identity, radius);
        b2CreatePolygonShape(body, &shape, &box);
    }
}

void add_bodies(const Scene *scene, const Pixels *positions, const Pixels *sizes,
                const Pixels *deltas, int count, double radius, double restitution, bool kinematic,
                b2BodyId *ids) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = kinematic ? b2_kinematicBody : b2_dynamicBody;
    body.fixedRotation = true;
    for (int i = 0; i < count; i++) {
        body.position = point(scene, positions[i]);
        body.linearVelocity = b2MulSV(FRAMES_PER_SECOND, vector(deltas[i]));
        ids[i] = b2CreateBody(scene->id, &body);
        add_shape(ids[i], vector(sizes[i]), metres(radius), (float)restitution);
    }
}

void set_velocities(const b2BodyId *ids, const Pixels *deltas, int count) {
    for (int i = 0; i < count; i++)
        b2Body_SetLinearVelocity(ids[i], b2MulSV(FRAMES_PER_SECOND, vector(deltas[i])));
}

void step_scene(const Scene *scene) {
    b2World_Step(scene->id, 1.0F / FRAMES_PER_SECOND, SUB_STEPS);
}

void read_positions(const Scene *scene, const b2BodyId *ids, int count, Pixels *positions) {
    for (int i = 0; i < count; i++) positions[i] = pixels(scene, b2Body_GetPosition(ids[i]));
}

// A group of casts goes forward in rounds. In each, one walk of the tree lists the shapes along the
// next stretch of every cast. A cast leaves once its first hit lies within the stretches that it
// has covered, and another takes its place.
#include "cast/long_casts.h"

#include "cast/hits.h"

// These only set the speed. A first stretch should list about WORTH_A_WALK shapes, since trying
// that many costs as much as another walk.
enum { WORTH_A_WALK = 4, GROWTH = 2, GROWTH_IN_THE_OPEN = 6, SHRINKAGE = 16, MOST_SETBACKS = 2 };

typedef struct {
    int index;
    int setbacks; // how often a stretch has had too many shapes to list
    Cast cast;
    CastOptions options;
    Course course;
    double from, to; // the stretch; the first one starts before 0
    ShapeHit first;  // so far
} Runner;

typedef struct {
    const World *world;
    const LongCasts *casts;
    Runner *runners[GROUP_SIZE]; // those of the group come first
    double first_stretch;
    Band bands[GROUP_SIZE];
    Group group;
} Race;

static void start_runner(Race *race, int place, int index) {
    Runner *runner = race->runners[place];
    race->casts->read(race->casts->context, index, &runner->cast, &runner->options);
    runner->index = index;
    runner->setbacks = 0;
    runner->course = course_of(&runner->cast);
    runner->from = -1;
    runner->to = lesser(race->first_stretch, runner->course.length);
    runner->first.shape = NULL;
}

// The lists have twice the course's margin, so they hold whatever it meets in the stretch.
static void list_stretches(Race *race, Isa isa) {
    Group *group = &race->group;
    for (int i = 0; i < group->size; i++) {
        const Runner *runner = race->runners[i];
        Course wide = runner->course;
        wide.margin *= 2;
        Box region = box_union(course_bounds_at(&wide, greater(runner->from, 0)),
                               course_bounds_at(&wide, runner->to));
        group->queries[i] = (Nearby){region, NULL, 0};
        race->bands[i] = band_of(wide.centre, course_extent(&wide), wide.along);
    }
    world_group_gather_on(group, race->bands, race->world, isa);
    prefetch_shapes(group, race->world);
}

// Among sparse shapes, the casts that come next start with a longer stretch.
static void tune_first_stretch(Race *race, int first_new) {
    int casts = race->group.size - first_new, shapes = 0;
    double lengths = 0;
    for (int i = first_new; i < race->group.size; i++) {
        int count = race->group.queries[i].count;
        shapes += count < 0 ? GATHER_CAPACITY : count;
        lengths += race->runners[i]->to;
    }
    if (casts < GROUP_SIZE / 4) return;
    double wanted = lengths * WORTH_A_WALK / (shapes + (0.25 * casts));
    race->first_stretch = greater(wanted, world_short_path(race->world) / SHRINKAGE);
}

INLINE bool takes_part(const Runner *runner, const Shape *shape) {
    return filter_admits(&runner->options.filter, shape) &
           !(shape->traits & excluded_traits(&runner->options));
}

// A shape may be listed for several stretches, and is tried in the one where its bounds are met.
INLINE bool is_due(const Runner *runner, Span span) {
    return (runner->from < span.enter) & (span.enter <= runner->to);
}

INLINE void try_stretch(const World *world, Runner *runner, const Nearby *listed, bool ray) {
    Candidates all;
    all.count = 0;
    for (int k = 0; k < listed->count; k++) {
        const Shape *shape = world_shape(world, listed->items[k]);
        Span span = span_in_box(&runner->course, shape->piece.bounds);
        add_candidate(&all, shape, span, takes_part(runner, shape) & is_due(runner, span));
    }
    meet_candidates(&all, &runner->cast, &runner->course, ray, &runner->first);
}

// How far the cast gets, unless a later stretch has a hit that comes sooner.
INLINE double way_of(const Runner *runner) {
    return runner->course.length * time_so_far(&runner->first);
}

// Without a list, the cast starts again by itself.
INLINE void finish(const Race *race, const Runner *runner, const Nearby *listed, bool ray) {
    const LongCasts *casts = race->casts;
    const Cast *cast = &runner->cast;
    Query query;
    ShapeHit alone;
    const ShapeHit *first = &runner->first;
    if (USUALLY(listed)) {
        // The last list holds all that is around the cast's end, which is where placing looks.
        query_init_from(&query, race->world, &runner->options.filter,
                        excluded_traits(&runner->options),
                        course_bounds_at(&runner->course, way_of(runner)), listed);
    } else {
        query_for_cast(&query, race->world, &runner->options, cast);
        first_hit(&query, cast, ray, &alone);
        first = &alone;
    }
    if (ray) {
        RayHit hit;
        int64_t id = ray_result(&query, cast, first, &hit);
        casts->write_ray(casts->context, runner->index, &hit, id);
    } else {
        SweepHit hit;
        Body body = body_of_cast(cast);
        int64_t id = sweep_result(&query, &body, cast, first, &hit);
        casts->write_sweep(casts->context, runner->index, &hit, id);
    }
}

// False once the cast is done.
INLINE bool run_stretch(const Race *race, Runner *runner, const Nearby *listed, bool ray) {
    double start = greater(runner->from, 0), stretch = runner->to - start;
    if (RARELY(listed->count < 0)) {
        runner->to = start + (stretch / SHRINKAGE);
        if (runner->setbacks++ < MOST_SETBACKS) return true;
        finish(race, runner, NULL, ray);
        return false;
    }
    if (listed->count > 0) try_stretch(race->world, runner, listed, ray);
    double way = way_of(runner);
    if (way <= runner->to) {
        finish(race, runner, listed, ray);
        return false;
    }
    // A stretch within the margin would list the same shapes again.
    stretch = greater(stretch, runner->course.margin);
    runner->from = runner->to;
    runner->to =
        lesser(runner->to + (stretch * (listed->count ? GROWTH : GROWTH_IN_THE_OPEN)), way);
    return true;
}

INLINE void run_race(Race *race, Isa isa, bool ray) {
    Group *group = &race->group;
    for (int next = 0, running = 0; next < race->casts->count || running > 0;) {
        int first_new = running;
        while (running < GROUP_SIZE && next < race->casts->count)
            start_runner(race, running++, next++);
        group->size = running;
        list_stretches(race, isa);
        tune_first_stretch(race, first_new);
        prefetch_outlines(group, race->world);
        running = 0;
        for (int i = 0; i < group->size; i++) {
            Runner *runner = race->runners[i];
            if (!run_stretch(race, runner, &group->queries[i], ray)) continue;
            race->runners[i] = race->runners[running];
            race->runners[running++] = runner;
        }
    }
}

void world_long_casts(const World *world, const LongCasts *casts, Isa isa) {
    Runner runners[GROUP_SIZE];
    Race race;
    race.world = world;
    race.casts = casts;
    // A small tree that was never built in bulk has no measure of its leaves.
    race.first_stretch = world_short_path(world) > 0 ? world_short_path(world) / 2 : INFINITY;
    for (int i = 0; i < GROUP_SIZE; i++) race.runners[i] = &runners[i];
    if (casts->write_ray) {
        run_race(&race, isa, true);
    } else {
        run_race(&race, isa, false);
    }
}

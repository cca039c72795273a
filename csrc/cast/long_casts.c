// Packet traversal. A packet of casts advances in rounds. In each, one traversal of the tree lists
// the shapes along the next stretch of every cast. A cast leaves the packet once its first hit lies
// within the stretches that it has covered, and another takes its place.
#include "cast/long_casts.h"

#include "cast/hits.h"

// These only affect speed. A first stretch should list about WORTH_A_WALK shapes, since testing
// that many costs as much as another traversal.
enum { WORTH_A_WALK = 4, GROWTH = 2, GROWTH_IN_THE_OPEN = 6, SHRINKAGE = 16, MOST_OVERFLOWS = 2 };

typedef struct {
    int index;
    int overflows; // how often a stretch has had too many shapes to list
    Cast cast;
    CastOptions options;
    ConservativeCast conservative;
    double from, to; // the stretch; the first one starts before 0
    ShapeHit first;  // so far
} PacketRay;

typedef struct {
    const World *world;
    const LongCasts *casts;
    PacketRay *members[GROUP_SIZE]; // those of the group come first
    double first_stretch;
    Band bands[GROUP_SIZE];
    Group group;
} RayPacket;

static void start_member(RayPacket *packet, int place, int index) {
    PacketRay *member = packet->members[place];
    packet->casts->read(packet->casts->context, index, &member->cast, &member->options);
    member->index = index;
    member->overflows = 0;
    member->conservative = conservative_cast_of(&member->cast);
    member->from = -1;
    member->to = lesser(packet->first_stretch, member->conservative.length);
    member->first.shape = NULL;
}

// The lists use twice the conservative cast's margin, so they hold whatever it meets in the
// stretch.
static void list_stretches(RayPacket *packet, Isa isa) {
    Group *group = &packet->group;
    for (int i = 0; i < group->size; i++) {
        const PacketRay *member = packet->members[i];
        ConservativeCast wide = member->conservative;
        wide.margin *= 2;
        Box region = box_union(conservative_bounds_at(&wide, greater(member->from, 0)),
                               conservative_bounds_at(&wide, member->to));
        group->queries[i] = (Nearby){region, NULL, 0};
        packet->bands[i] = band_of(wide.centre, conservative_extent(&wide), wide.along);
    }
    world_group_gather_on(group, packet->bands, packet->world, isa);
    prefetch_shapes(group, packet->world);
}

// Among sparse shapes, the casts that come next start with a longer stretch.
static void tune_first_stretch(RayPacket *packet, int first_new) {
    int casts = packet->group.size - first_new, shapes = 0;
    double lengths = 0;
    for (int i = first_new; i < packet->group.size; i++) {
        int count = packet->group.queries[i].count;
        shapes += count < 0 ? GATHER_CAPACITY : count;
        lengths += packet->members[i]->to;
    }
    if (casts < GROUP_SIZE / 4) return;
    double wanted = lengths * WORTH_A_WALK / (shapes + (0.25 * casts));
    packet->first_stretch = greater(wanted, world_short_path(packet->world) / SHRINKAGE);
}

INLINE bool takes_part(const PacketRay *member, const Shape *shape) {
    return filter_admits(&member->options.filter, shape) &
           !(shape->traits & excluded_traits(&member->options));
}

// A shape may be listed for several stretches, and is tried in the one where its bounds are met.
INLINE bool is_due(const PacketRay *member, Span span) {
    return (member->from < span.enter) & (span.enter <= member->to);
}

INLINE void try_stretch(const World *world, PacketRay *member, const Nearby *listed, bool ray) {
    Candidates all;
    all.count = 0;
    for (int k = 0; k < listed->count; k++) {
        const Shape *shape = world_shape(world, listed->items[k]);
        Span span = span_in_box(&member->conservative, shape->piece.bounds);
        add_candidate(&all, shape, span, takes_part(member, shape) & is_due(member, span));
    }
    meet_candidates(&all, &member->cast, &member->conservative, ray, &member->first);
}

// How far the cast gets, unless a later stretch has a hit that comes sooner.
INLINE double distance_so_far(const PacketRay *member) {
    return member->conservative.length * time_so_far(&member->first);
}

// Writes a cast's result. With no list of shapes, it is first cast again by itself.
INLINE void finish(const RayPacket *packet, const PacketRay *member, const Nearby *listed,
                   bool ray) {
    const LongCasts *casts = packet->casts;
    const Cast *cast = &member->cast;
    Query query;
    ShapeHit alone;
    const ShapeHit *first = &member->first;
    if (USUALLY(listed)) {
        // The last list holds all that is around the cast's end, which is where placing looks.
        query_init_from(
            &query, packet->world, &member->options.filter, excluded_traits(&member->options),
            conservative_bounds_at(&member->conservative, distance_so_far(member)), listed);
    } else {
        query_for_cast(&query, packet->world, &member->options, cast);
        first_hit(&query, cast, ray, &alone);
        first = &alone;
    }
    if (ray) {
        RayHit hit;
        int64_t id = ray_result(&query, cast, first, &hit);
        casts->write_ray(casts->context, member->index, &hit, id);
    } else {
        SweepHit hit;
        Body body = body_of_cast(cast);
        int64_t id = sweep_result(&query, &body, cast, first, &hit);
        casts->write_sweep(casts->context, member->index, &hit, id);
    }
}

// False once the cast is done.
INLINE bool run_stretch(const RayPacket *packet, PacketRay *member, const Nearby *listed,
                        bool ray) {
    double start = greater(member->from, 0), stretch = member->to - start;
    if (RARELY(listed->count < 0)) {
        member->to = start + (stretch / SHRINKAGE);
        if (member->overflows++ < MOST_OVERFLOWS) return true;
        finish(packet, member, NULL, ray);
        return false;
    }
    if (listed->count > 0) try_stretch(packet->world, member, listed, ray);
    double way = distance_so_far(member);
    if (way <= member->to) {
        finish(packet, member, listed, ray);
        return false;
    }
    // A stretch within the margin would list the same shapes again.
    stretch = greater(stretch, member->conservative.margin);
    member->from = member->to;
    member->to =
        lesser(member->to + (stretch * (listed->count ? GROWTH : GROWTH_IN_THE_OPEN)), way);
    return true;
}

INLINE void cast_packet(RayPacket *packet, Isa isa, bool ray) {
    Group *group = &packet->group;
    for (int next = 0, running = 0; next < packet->casts->count || running > 0;) {
        int first_new = running;
        while (running < GROUP_SIZE && next < packet->casts->count)
            start_member(packet, running++, next++);
        group->size = running;
        list_stretches(packet, isa);
        tune_first_stretch(packet, first_new);
        prefetch_outlines(group, packet->world);
        running = 0;
        for (int i = 0; i < group->size; i++) {
            PacketRay *member = packet->members[i];
            if (!run_stretch(packet, member, &group->queries[i], ray)) continue;
            packet->members[i] = packet->members[running];
            packet->members[running++] = member;
        }
    }
}

void world_long_casts(const World *world, const LongCasts *casts, Isa isa) {
    ASSERT(!casts->write_ray != !casts->write_sweep);
    PacketRay members[GROUP_SIZE];
    RayPacket packet;
    packet.world = world;
    packet.casts = casts;
    // A small tree that was never built in bulk has no measure of its leaves.
    packet.first_stretch = world_short_path(world) > 0 ? world_short_path(world) / 2 : INFINITY;
    for (int i = 0; i < GROUP_SIZE; i++) packet.members[i] = &members[i];
    if (casts->write_ray) {
        cast_packet(&packet, isa, true);
    } else {
        cast_packet(&packet, isa, false);
    }
}

#include "ground/anchor.h"

Step ground_step(const GroundRules *rules, Vec position, Vec delta, Vec offset, Vec new_offset) {
    ASSERT(rules->up == 1 || rules->up == -1);
    Vec end = vec_add(position, delta);
    Segment path = {vec_add(position, offset), vec_add(end, new_offset)};
    Anchor anchor;
    anchor_init(&anchor, rules, new_offset, box_of_segment(path));
    Blocker blocker;
    if (!find_blocker(&anchor, path, true, -1, &blocker)) return (Step){end, 1, {0, 0}, -1};

    Vec normal = interval_normal(&blocker.interval);
    if (!rules->reset) {
        return (Step){stop_at(&anchor, path, &blocker, position), blocker.interval.enter.t, normal,
                      blocker.index};
    }
    Vec back = position_for(&anchor, path.a, normal, position);
    return (Step){settle_resized(&anchor, path.a, back, normal), 0, normal, blocker.index};
}

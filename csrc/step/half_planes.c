#include "step/half_planes.h"

// The forces count as balanced when those left over could change the bound on the amount by no more
// than this share of it.
#define BALANCE 0x1p-7

// How many constraints are evaluated between two polls of the interrupt.
enum { WORK_BETWEEN_POLLS = 1 << 20 };

// The state of the constraints at the displacements `ahead`.
typedef struct {
    double energy;       // the sum of the squared violations
    double least_slack;  // among the constraints with a margin
    double press_force;  // the sum of the forces of the presses
    double work;         // the sum of force times slack
    double relief;       // the sum of force times the depth by which each press is to be relieved
    bool gained_margins; // so this energy cannot be compared with the last
} Evaluation;

INLINE double starting_gap(const HalfPlaneSystem *system, const Constraint *constraint, int i) {
    double gap = constraint->planes[i].gap;
    return constraint->is_press ? greater(gap, -system->amount) : gap;
}

// A constraint gets its margin only when a displacement acts on it. So a crate in a pit of its own
// width, which has no margin to spare, is no obstacle to a solution.
static void give_margin(const HalfPlaneSystem *system, Constraint *constraint) {
    constraint->has_margin = true;
    // This bounds the curvature of the energy, and so makes each step of the descent a safe one.
    double stiffness = constraint->other == IMMOVABLE ? 1 : 2;
    system->unknowns[constraint->body].stiffness += stiffness;
    system->unknowns[constraint->other].stiffness += stiffness;
}

static Evaluation evaluate(const HalfPlaneSystem *system) {
    Unknown *unknowns = system->unknowns;
    for (size_t i = 0; i < system->unknown_count; i++) unknowns[i].force = (Vec){0, 0};
    Evaluation state = {.least_slack = INFINITY};
    for (size_t k = 0; k < system->constraint_count; k++) {
        Constraint *constraint = &system->constraints[k];
        Unknown *a = &unknowns[constraint->body], *b = &unknowns[constraint->other];
        Vec relative = vec_sub(a->ahead, b->ahead);
        int best = 0;
        double slack = -INFINITY;
        for (int i = 0; i < constraint->count; i++) {
            double value = starting_gap(system, constraint, i) +
                           vec_dot(constraint->planes[i].normal, relative);
            if (value > slack) best = i;
            slack = greater(value, slack);
        }
        constraint->force = 0;
        if (slack >= system->margin) continue;
        Vec normal = constraint->planes[best].normal;
        if (!constraint->has_margin) {
            if (!constraint->is_press && slack >= 0 && vec_dot(normal, a->ahead) == 0 &&
                vec_dot(normal, b->ahead) == 0)
                continue;
            give_margin(system, constraint);
            state.gained_margins = true;
        }
        double force = constraint->force = system->margin - slack;
        a->force = vec_add(a->force, vec_scale(normal, force));
        b->force = vec_sub(b->force, vec_scale(normal, force));
        state.energy += force * force;
        state.least_slack = lesser(state.least_slack, slack);
        state.work += force * slack;
        if (!constraint->is_press) continue;
        state.press_force += force;
        state.relief -= force * lesser(starting_gap(system, constraint, best), 0);
    }
    return state;
}

INLINE Vec within(Vec v, Box range) { return vec_min(vec_max(v, range.min), range.max); }

// The work that the net forces could still do, if each body went to the end of its range.
static double unbalanced_work(const HalfPlaneSystem *system) {
    double work = 0;
    for (size_t i = 1; i < system->unknown_count; i++) {
        const Unknown *unknown = &system->unknowns[i];
        const Vec force = unknown->force, low = unknown->range.min, high = unknown->range.max;
        Vec end = {force.x > 0 ? high.x : low.x, force.y > 0 ? high.y : low.y};
        work += vec_dot(force, vec_sub(end, unknown->ahead));
    }
    return work;
}

// One step down the gradient from `ahead`, and the look ahead from there. True if the step has
// turned against the momentum.
static bool descend_gradient(const HalfPlaneSystem *system, double momentum) {
    double agreement = 0;
    for (size_t i = 1; i < system->unknown_count; i++) {
        Unknown *unknown = &system->unknowns[i];
        if (unknown->stiffness == 0) continue;
        Vec next =
            within(vec_add(unknown->ahead, vec_scale(unknown->force, 1 / unknown->stiffness)),
                   unknown->range);
        Vec stride = vec_sub(next, unknown->displacement);
        agreement += vec_dot(unknown->force, stride);
        unknown->displacement = next;
        unknown->ahead = within(vec_add(next, vec_scale(stride, momentum)), unknown->range);
    }
    return agreement < 0;
}

// What is only the solver's error is dropped, so that a body with no margin stays exactly in line.
static SolverVerdict accept_displacements(const HalfPlaneSystem *system) {
    double error = system->margin / 16;
    for (size_t i = 0; i < system->unknown_count; i++) {
        Vec ahead = system->unknowns[i].ahead;
        system->unknowns[i].displacement =
            (Vec){fabs(ahead.x) > error ? ahead.x : 0, fabs(ahead.y) > error ? ahead.y : 0};
    }
    return SOLVED;
}

static void start_from_rest(const HalfPlaneSystem *system) {
    for (size_t i = 0; i < system->unknown_count; i++)
        system->unknowns[i] = (Unknown){.range = system->unknowns[i].range};
    for (size_t k = 0; k < system->constraint_count; k++) system->constraints[k].has_margin = false;
}

static void drop_momentum(const HalfPlaneSystem *system) {
    for (size_t i = 1; i < system->unknown_count; i++)
        system->unknowns[i].ahead = system->unknowns[i].displacement;
}

// The verdict once the energy can fall no further.
static SolverVerdict judge_minimum(const HalfPlaneSystem *system, const Evaluation *state,
                                   double unbalanced, double *most_amount) {
    // A slack of about 0 is a tight fit, which has room but none for the margin.
    if (state->least_slack >= -system->margin / 16) return accept_displacements(system);
    double spare_work = state->work + state->relief + unbalanced;
    if (most_amount) *most_amount = state->press_force > 0 ? spare_work / state->press_force : 0;
    return INFEASIBLE;
}

SolverVerdict solve_half_planes(const HalfPlaneSystem *system, const Interrupt *interrupt,
                                double *most_amount) {
    start_from_rest(system);

    // A run is the steps since the momentum was last dropped. Each ends lower than the one before,
    // until rounding prevents that, so the loop ends.
    double run_length = 0, energy_at_start = INFINITY;
    for (size_t work = 0;; work += system->constraint_count) {
        if (work > WORK_BETWEEN_POLLS && is_interrupted(interrupt)) return SOLVER_INTERRUPTED;
        if (work > WORK_BETWEEN_POLLS) work = 0;
        Evaluation state = evaluate(system);
        if (state.least_slack >= system->margin / 2) return accept_displacements(system);
        if (state.gained_margins) energy_at_start = INFINITY;
        double unbalanced = unbalanced_work(system);
        if (!most_amount && state.work + unbalanced < 0) return INFEASIBLE;
        bool stalled = run_length == 0 && state.energy >= energy_at_start;
        bool balanced =
            unbalanced <= BALANCE * system->margin * (state.press_force + system->margin);
        if (stalled || balanced) return judge_minimum(system, &state, unbalanced, most_amount);
        if (run_length == 0) energy_at_start = state.energy;
        run_length++;
        if (!descend_gradient(system, (run_length - 1) / (run_length + 2))) continue;
        run_length = 0;
        drop_momentum(system);
    }
}

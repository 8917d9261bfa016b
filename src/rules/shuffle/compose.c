/* Moves that feed each other become the cheapest that do the same. route.h shows such moves. */
#include "analysis/lanes/activity.h"
#include "analysis/lanes/fusion.h"
#include "analysis/lanes/scalar_faults.h"
#include "analysis/lanes/usage.h"
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/route.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/move_names.h"
#include "rules/shuffle/selection/search.h"
#include "target/registers.h"

static bool may_end_route(Facts *facts, const Call *call)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    LLVMValueRef old = has_operand(call, ROLE_OLD) ? operand(call, ROLE_OLD) : NULL;
    return old == source || (old && move_behind(facts, old).intrinsic) ||
           move_behind(facts, source).intrinsic;
}

static bool goes_through_lds(const Route *route)
{
    for (unsigned i = 0; i < route->count; i++)
        if (in_families(route->calls[i].intrinsic, LDS_SHUFFLES))
            return true;
    return false;
}

/* For termination: fewer moves, or as many without the copy. */
static bool makes_progress(const Route *route, const Sequence *sequence)
{
    bool copies = false;
    for (unsigned i = 0; i < sequence->count; i++)
        copies |= sequence->steps[i].fill == FROM_SOURCE;
    return sequence->count < route->count || (copies_root(route) && !copies);
}

/* Whether a lone move copies its source for nothing. Where fusing would go wrong, its author may
 * have named the source as `old` to prevent that. */
static bool has_needless_copy(Facts *facts, const Route *route)
{
    return copies_root(route) && !estimate_fusion(facts, route->calls[0].value, route->root).faults;
}

static const Sequence *find_shortcut(Rewriter *rw, const Call *last, const Route *route)
{
    Facts *facts = facts_of(rw);
    Lanes used = used_lanes(facts, last->value);
    /* A poison root is also every `old` that is left out, so its copy would never go. */
    if (!used || LLVMIsPoison(route->root) || (used & route->map.unknown) ||
        (route->count == 1 && !has_needless_copy(facts, route)))
        return NULL;
    Request request = request_at(rw, last->value);
    request.repeats = (uint8_t)(registers_for(result_type(last)) > 1 ? 2 : 1);
    request.may_use_lds = goes_through_lds(route);
    request.guards_scalar = may_fail_as_scalar(facts, last->value);
    request_map(&request, &route->map, used);
    foresee_fusion(rw, last, &request);
    Cost present = cost_of_route(rw, route, &request);
    limit_size(&request, present);
    request.max_steps = (uint8_t)(route->count < MAX_STEPS ? route->count : MAX_STEPS);
    const Sequence *sequence = find_sequence(facts, &request);
    return sequence && is_cheaper(sequence->cost, present) && makes_progress(route, sequence)
               ? sequence
               : NULL;
}

static void replace_route(Rewriter *rw, const Call *last, const Route *route, Sequence sequence)
{
    char moves[160] = "";
    if (settings_of(rw)->remark_kinds & WAVEFOLD_REMARK_APPLIED)
        name_sequence(&sequence, moves, sizeof moves);
    describe(rw, "%u %s %s", route->count,
             route->count == 1 ? "move and its copy become" : "moves become", moves);
    Edit *edit = begin_edit_of_lanes(rw, last->value);
    if (edit)
        replace_move(rw, edit, last->value,
                     build_sequence(rw, edit, &sequence, route->root, NULL, last->value));
}

/* The longest route first: that whose root lies furthest back. */
static void compose_at(Rewriter *rw, const Call *last)
{
    Facts *facts = facts_of(rw);
    if (!may_end_route(facts, last) || active_lanes(facts, last->value) != all_lanes(facts) ||
        !can_move_as_words(result_type(last)))
        return;
    LLVMValueRef roots[MAX_ROUTE_CALLS];
    unsigned count = 0;
    for (Call move = *last; move.intrinsic && count < MAX_ROUTE_CALLS; count++) {
        roots[count] = operand(&move, ROLE_SOURCE);
        move = move_behind(facts, roots[count]);
    }
    while (count-- > 0) {
        Route route;
        const Sequence *sequence =
            read_route(rw, last, roots[count], &route) ? find_shortcut(rw, last, &route) : NULL;
        if (sequence) {
            replace_route(rw, last, &route, *sequence);
            return;
        }
    }
}

/* update.dpp(update.dpp(x, x, row_shr:8, 0xC), x, row_shl:8, 0x3)  =>  update.dpp(x, row_ror:8) */
static void compose_moves(Rewriter *rw, const Call *calls, size_t count)
{
    for (size_t i = count; i-- > 0 && target_of(rw)->wave_size && !is_explaining(rw);)
        if (focus_on_entry(rw, i))
            compose_at(rw, &calls[i]);
}

const Rule rule_lane_compose = {
    .info = {"lane.compose", "join moves that feed each other",
             "Where every lane is active, up to eight moves of one value become the cheapest that "
             "give the used lanes the same. Triton writes most shuffles as such pairs of DPP "
             "moves. A move that overwrites its own source loses the copy that this takes."},
    .phase = PHASE_SHUFFLES,
    .families = SELECTED_SHUFFLES,
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_FULL_WAVES,
    .apply_to_function = compose_moves,
};

#include "rules/shuffle/selection/selection.h"

#include "analysis/lanes/activity.h"
#include "analysis/lanes/scalar_faults.h"
#include "analysis/lanes/usage.h"
#include "rules/lane/move_guard.h"
#include "rules/shuffle/half_word.h"
#include "rules/shuffle/selection/build.h"
#include "rules/shuffle/selection/search.h"

/* Whether a call is plainly as good as it can be, which saves most of them any analysis. */
static bool is_settled(Rewriter *rw, const Call *call)
{
    if (call->intrinsic->family == FAMILY_DPP) {
        bool moves_nothing = immediate(call, ROLE_SELECT) == DPP_IDENTITY;
        bool fuses =
            (immediate(call, ROLE_ROW_MASK) & immediate(call, ROLE_BANK_MASK)) == FULL_MASK &&
            immediate(call, ROLE_BOUND_CONTROL);
        if (moves_nothing || fuses)
            return !moves_nothing;
        if (!has_operand(call, ROLE_OLD) || is_undefined(operand(call, ROLE_OLD)) ||
            LLVMIsNull(operand(call, ROLE_OLD)))
            return false;
    } else if (call->intrinsic->id != INTR_PERMLANEX16) {
        return false;
    }
    /* No other move gives the same from an inactive source. */
    return !active_lanes(facts_of(rw), call->value);
}

Survey survey_shuffle(Rewriter *rw, const Call *call)
{
    if (is_settled(rw, call) || !can_move_as_words(result_type(call)))
        return (Survey){0};
    return (Survey){used_lanes(facts_of(rw), call->value), sharing_of(rw, call)};
}

/* The same move in the form that fuses, so that the code stays as its author knows it. It costs
 * less only where fusing is safe: elsewhere the author's form may be a guard. */
static bool reform_dpp(const Call *call, const Request *request, Sequence *sequence)
{
    bool gives_zeros;
    *sequence = one_move(plain_move(MOVE_DPP, immediate(call, ROLE_SELECT)), FROM_NOWHERE);
    sequence->cost = cost_of_sequence(request, sequence);
    return immediate(call, ROLE_SELECT) != DPP_IDENTITY &&
           confirm_sequence(request, sequence, &gives_zeros);
}

bool find_better_sequence(Rewriter *rw, const Call *call, Request *request, Cost present,
                          Sequence *better)
{
    if (call->intrinsic->family == FAMILY_DPP && reform_dpp(call, request, better))
        return better->cost.total < present.total;
    if (!in_families(call->intrinsic, INDEXED_SHUFFLES)) {
        request->may_use_lds = false;
        if (call->intrinsic->family != FAMILY_SWIZZLE)
            request->max_steps = 1;
    }
    limit_size(request, present);
    const Sequence *sequence = find_sequence(facts_of(rw), request);
    /* may_fail_as_scalar is slow, so it is asked only once a readlane has been chosen. */
    if (sequence &&
        (uses_move(sequence, MOVE_READLANE) || uses_move(sequence, MOVE_READLANE_OR_ZERO)) &&
        may_fail_as_scalar(facts_of(rw), call->value)) {
        request->guards_scalar = true;
        sequence = find_sequence(facts_of(rw), request);
    }
    if (sequence)
        *better = *sequence;
    return sequence && sequence->cost.total < present.total;
}

bool select_moves(Rewriter *rw, const Call *call, Survey survey, Selection *selection)
{
    LaneMap *map = &selection->map;
    selection->index.form = INDEX_NO_FORM;
    if (!survey.used || !read_lane_map(facts_of(rw), call->value, call->intrinsic, map))
        return false;
    Request request = request_at(rw, call->value);
    request.repeats = survey.sharing.repeats;
    request.if_inactive = (int8_t)required_if_inactive(rw, call, map);
    bool has_sequence = false;
    if (!(survey.used & map->unknown)) {
        request_map(&request, map, survey.used);
        if (!presume_fusion(rw, call, survey.sharing, &request))
            foresee_fusion(rw, call, &request);
        Cost present = cost_of_call(rw, call, &request, survey.sharing);
        has_sequence = find_better_sequence(rw, call, &request, present, &selection->sequence);
    }
    if (in_families(call->intrinsic, INDEXED_SHUFFLES) &&
        (!has_sequence || uses_move(&selection->sequence, MOVE_SWIZZLE)))
        selection->index = plan_varying_index(rw, call, survey.used, &request);
    return has_sequence || selection->index.form;
}

/* A half word that was widened for the shuffle, where the moves can do without that. */
static LLVMValueRef half_word_source(Rewriter *rw, const Call *call, const Sequence *sequence)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    if (opcode_of(source) != LLVMZExt && opcode_of(source) != LLVMSExt)
        return NULL;
    LLVMValueRef narrow = LLVMGetOperand(source, 0);
    return element_bits(LLVMTypeOf(narrow)) == 16 && is_used_as_half_word(call->value) &&
                   !uses_fill(sequence) && moves_natively(rw, sequence, LLVMTypeOf(narrow))
               ? narrow
               : NULL;
}

static void replace_half_word(Rewriter *rw, Edit *edit, const Call *call, LLVMValueRef moved)
{
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(call->value));
    if (has_one_use(call->value) && LLVMTypeOf(user) == LLVMTypeOf(moved))
        replace_move(rw, edit, user, moved);
    else
        replace_move(rw, edit, call->value,
                     LLVMBuildZExt(builder_of(edit), moved, result_type(call), ""));
}

void replace_with_selection(Rewriter *rw, Edit *edit, const Call *call, const Selection *selection)
{
    if (selection->index.form) {
        replace_move(rw, edit, call->value, build_varying_index(rw, edit, call, &selection->index));
        return;
    }
    LLVMValueRef half_word = half_word_source(rw, call, &selection->sequence);
    LLVMValueRef fill =
        selection->map.fill && !is_undefined(selection->map.fill) ? selection->map.fill : NULL;
    LLVMValueRef moved =
        build_sequence(rw, edit, &selection->sequence,
                       half_word ? half_word : operand(call, ROLE_SOURCE), fill, call->value);
    if (half_word)
        replace_half_word(rw, edit, call, moved);
    else
        replace_move(rw, edit, call->value, moved);
}

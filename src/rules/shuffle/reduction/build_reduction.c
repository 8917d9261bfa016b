/* Turning a planned reduction into IR. */
#include "rules/shuffle/reduction/reduction.h"
#include "rules/shuffle/selection/build.h"
#include "rules/wave/ballots.h"

typedef struct KeptShuffle {
    Edit *edit;
    const Call *call;
} KeptShuffle;

static LLVMValueRef repeat_shuffle(const void *context, LLVMValueRef word, LLVMValueRef fill)
{
    (void)fill;
    const KeptShuffle *kept = context;
    CallPlan plan = plan_copy(kept->call);
    plan.result_type = LLVMTypeOf(word);
    plan.new_result = true;
    plan_replace(&plan, ROLE_SOURCE, word);
    return emit_plan(kept->edit, &plan);
}

static LLVMValueRef build_exchange(Rewriter *rw, Edit *edit, const Reduction *reduction,
                                   const Exchange *exchange, LLVMValueRef value)
{
    LLVMValueRef moved = exchange->shuffle ? build_in_words(edit, value, NULL, repeat_shuffle,
                                                            &(KeptShuffle){edit, exchange->shuffle})
                                           : build_sequence(rw, edit, &exchange->moves, value,
                                                            reduction->fill, reduction->original);
    if (exchange->form == EXCHANGE_MOVE)
        return moved;
    LLVMValueRef own = value;
    if (exchange->form == EXCHANGE_SWAP) {
        /* The back end makes one swap of the two. */
        Sequence lower = exchange->moves;
        lower.steps[0].move.control = swap_control(swap_distance(&lower.steps[0].move), false);
        own = build_sequence(rw, edit, &lower, value, NULL, reduction->original);
    }
    LLVMValueRef combined = build_operator(edit, reduction->op, own, moved, reduction->flags);
    if (exchange->form != EXCHANGE_SELECTED)
        return combined;
    return LLVMBuildSelect(builder_of(edit), build_lane_condition(rw, edit, exchange->combining),
                           combined, value, "");
}

/* An inactive lane counts, since its 0 is a number. */
static LLVMValueRef build_some_lane_lacks(Rewriter *rw, Edit *edit, LLVMValueRef condition)
{
    LLVMValueRef lanes = emit_ballot(rw, edit, condition);
    return LLVMBuildICmp(builder_of(edit), LLVMIntNE, lanes, LLVMConstAllOnes(LLVMTypeOf(lanes)),
                         "");
}

LLVMValueRef build_reduction(Rewriter *rw, Edit *edit, const Reduction *reduction)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef input =
        reduction->valid.key ? build_valid_input(rw, edit, reduction) : reduction->input;
    LLVMValueRef value = input;
    LLVMValueRef has_number = NULL;
    if (reduction->sets_nans_aside) {
        LLVMValueRef is_nan = LLVMBuildFCmp(builder, LLVMRealUNO, input, input, "");
        has_number = build_some_lane_lacks(rw, edit, is_nan);
        value = LLVMBuildSelect(builder, is_nan, identity_of(reduction->op, LLVMTypeOf(input)),
                                input, "");
    }
    for (unsigned i = 0; i < reduction->count; i++)
        value = build_exchange(rw, edit, reduction, &reduction->exchanges[i], value);
    if (reduction->restored)
        value = LLVMBuildSelect(builder, build_lane_condition(rw, edit, reduction->restored), input,
                                value, "");
    if (reduction->valid.key)
        return build_valid_result(edit, reduction, value);
    return has_number ? LLVMBuildSelect(builder, has_number, value, input, "") : value;
}

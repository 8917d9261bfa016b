/* HIP shuffles a float as an integer. Where a select feeds both the shuffle and a sum, InstCombine
 * makes two selects of it, which the back end keeps and which hide the chain from lane.reduce. */
#include "analysis/origin.h"
#include "engine/edit.h"
#include "rules/catalogue.h"

enum {
    MAX_TWIN_DISTANCE = 24 /* in instructions */
};

static bool is_twin(LLVMValueRef select, LLVMValueRef other)
{
    if (opcode_of(other) != LLVMSelect || LLVMGetOperand(other, 0) != LLVMGetOperand(select, 0))
        return false;
    for (unsigned arm = 1; arm <= 2; arm++)
        if (LLVMGetOperand(LLVMGetOperand(select, arm), 0) != LLVMGetOperand(other, arm))
            return false;
    return true;
}

static LLVMValueRef find_twin(LLVMValueRef select, LLVMValueRef (*step)(LLVMValueRef))
{
    LLVMValueRef other = step(select);
    for (unsigned distance = 0; other && distance < MAX_TWIN_DISTANCE; distance++) {
        if (is_twin(select, other))
            return other;
        other = step(other);
    }
    return NULL;
}

/* The source, or what it is a word of. */
static LLVMValueRef selected_source(Facts *facts, const Call *call)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    LLVMOpcode opcode = opcode_of(source);
    if (opcode == LLVMTrunc || opcode == LLVMExtractElement)
        source = source_of_bits(facts, source, 0, total_bits(LLVMTypeOf(source))).value;
    bool selects_casts = opcode_of(source) == LLVMSelect &&
                         opcode_of(LLVMGetOperand(source, 1)) == LLVMBitCast &&
                         opcode_of(LLVMGetOperand(source, 2)) == LLVMBitCast;
    return selects_casts ? source : NULL;
}

/* shuffle(select c, bitcast a, bitcast b), select c, a, b  =>  s = select c, a, b; shuffle(bitcast
 * s) */
static Outcome join_selects(Rewriter *rw, const Call *call)
{
    LLVMValueRef select = selected_source(facts_of(rw), call);
    if (!select || is_vector_type(LLVMTypeOf(LLVMGetOperand(select, 0))))
        return UNCHANGED;
    LLVMValueRef earlier = find_twin(select, LLVMGetPreviousInstruction);
    LLVMValueRef twin = earlier ? earlier : find_twin(select, LLVMGetNextInstruction);
    if (!twin || !is_reachable(facts_of(rw), LLVMGetInstructionParent(select)))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMBuilderRef builder = builder_of(edit);
    build_before(edit, earlier ? twin : select);
    LLVMValueRef joint = LLVMBuildSelect(builder, LLVMGetOperand(twin, 0), LLVMGetOperand(twin, 1),
                                         LLVMGetOperand(twin, 2), "");
    LLVMValueRef bits = LLVMBuildBitCast(builder, joint, LLVMTypeOf(select), "");
    replace(edit, twin, joint);
    return replace(edit, select, bits);
}

const Rule rule_lane_twin_select = {
    .info = {"lane.twin-select", "select a shuffled value once, not once for each type",
             "Where a shuffle's source is a select between the bits of two values, and a select "
             "nearby chooses between those values on the same condition, one select serves both."},
    .families = FAMILY(BPERMUTE),
    .apply = join_selects,
};

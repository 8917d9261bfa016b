/* A condition is a mask of lanes in a scalar register. Comparing it as a number takes it through a
 * vector register and back, as each step of Triton's sort does. */
#include "analysis/known_bits.h"
#include "engine/edit.h"
#include "rules/catalogue.h"

static bool is_extended_flag(LLVMValueRef value)
{
    return opcode_of(value) == LLVMZExt && has_one_use(value) &&
           element_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) == 1;
}

/* The back end folds a comparison with a constant itself. */
static bool compares_a_flag(Facts *facts, LLVMValueRef comparison)
{
    (void)facts;
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    if (!LLVMIsAInstruction(right) ||
        (!is_extended_flag(right) && !is_extended_flag(LLVMGetOperand(comparison, 0))))
        return false;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    return (predicate == LLVMIntEQ || predicate == LLVMIntNE) && !is_vector_type(LLVMTypeOf(right));
}

/* icmp eq (zext c), bit  =>  c ^ (bit == 0) */
static Outcome compare_as_masks(Rewriter *rw, LLVMValueRef comparison)
{
    unsigned side = is_extended_flag(LLVMGetOperand(comparison, 1));
    LLVMValueRef flag = LLVMGetOperand(comparison, side);
    LLVMValueRef other = LLVMGetOperand(comparison, 1 - side);
    if (!compares_a_flag(facts_of(rw), comparison) || !target_of(rw)->generation ||
        known_bits(facts_of(rw), other).max > 1 ||
        !is_reachable(facts_of(rw), LLVMGetInstructionParent(comparison)))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef flips = LLVMBuildICmp(builder, LLVMGetICmpPredicate(comparison), other,
                                       LLVMConstNull(LLVMTypeOf(other)), "");
    return replace(edit, comparison, LLVMBuildXor(builder, LLVMGetOperand(flag, 0), flips, ""));
}

const Rule rule_wave_flag_compare = {
    .info = {"wave.flag-compare", "compare a condition with a bit as masks of lanes",
             "Whether an extended condition equals a number that is 0 or 1 becomes the xor of two "
             "conditions, which is one scalar instruction for the whole wave. The extension must "
             "have no other use."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(ICmp),
    .is_candidate = compares_a_flag,
    .apply_to_instruction = compare_as_masks,
};

#include "analysis/lanes/scalar_faults.h"

#include "analysis/lanes/divergence.h"
#include "analysis/lanes/fusion.h"
#include "analysis/varying.h"
#include "ir/assembly.h"

enum {
    MAX_VALUES = 32,
    MAX_USES = 128 /* of them all */
};

/* The values that may become uniform. */
typedef struct Spread {
    unsigned count;
    LLVMValueRef values[MAX_VALUES];
} Spread;

static bool holds(const Spread *spread, LLVMValueRef value)
{
    for (unsigned i = 0; i < spread->count; i++)
        if (spread->values[i] == value)
            return true;
    return false;
}

bool stays_in_vector_register(Facts *facts, LLVMValueRef user, LLVMValueRef origin)
{
    const Intrinsic *intrinsic = intrinsic_of(facts, user);
    if (LLVMGetTypeKind(LLVMTypeOf(user)) == LLVMVoidTypeKind || is_assembly_call(user) ||
        (intrinsic && in_families(intrinsic, LANE_MOVES)))
        return true;
    for (int i = LLVMGetNumOperands(user); i-- > 0;)
        if (varies_without(facts, LLVMGetOperand(user, (unsigned)i), origin))
            return true;
    return false;
}

static bool may_join_parted_lanes(Facts *facts, LLVMValueRef phi, bool counts_wave_ids)
{
    for (unsigned i = LLVMCountIncoming(phi); i-- > 0;)
        if (!seems_reached_together(facts, LLVMGetIncomingBlock(phi, i), counts_wave_ids))
            return true;
    return false;
}

bool may_leave_parted_loop(Facts *facts, LLVMValueRef value, LLVMValueRef user,
                           bool counts_wave_ids)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
    return may_repeat(facts, home) && !in_same_loop(facts, home, LLVMGetInstructionParent(user)) &&
           !seems_reached_together(facts, home, counts_wave_ids);
}

Faults faults_of_scalar_user(Facts *facts, LLVMValueRef user, bool counts_wave_ids)
{
    if (LLVMIsAPHINode(user))
        return may_join_parted_lanes(facts, user, counts_wave_ids) ? FAULT_BIT(SCALAR_PHI) : 0;
    IntrinsicId id = intrinsic_id_of(facts, user);
    if ((id == INTR_UBFE || id == INTR_SBFE) && !LLVMIsConstant(LLVMGetOperand(user, 2)))
        return FAULT_BIT(SCALAR_FIELD);
    bool computes = LLVMIsABinaryOperator(user) || LLVMIsACallInst(user);
    return computes && element_kind(LLVMTypeOf(user)) == LLVMHalfTypeKind ? FAULT_BIT(SCALAR_HALF)
                                                                          : 0;
}

bool may_fail_as_scalar(Facts *facts, LLVMValueRef value)
{
    Spread spread = {1, {value}};
    unsigned uses = 0;
    for (unsigned next = 0; next < spread.count; next++) {
        FOR_EACH_USE(use, spread.values[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (++uses > MAX_USES || may_leave_parted_loop(facts, spread.values[next], user, false))
                return true;
            if (holds(&spread, user) || stays_in_vector_register(facts, user, value))
                continue;
            if (spread.count == MAX_VALUES ||
                (faults_of_scalar_user(facts, user, false) & facts->faults))
                return true;
            spread.values[spread.count++] = user;
        }
    }
    return false;
}

bool may_hide_scalar_fault(Facts *facts, LLVMValueRef vote)
{
    return !seems_reached_together(facts, LLVMGetInstructionParent(vote), false) &&
           may_fail_as_scalar(facts, vote);
}

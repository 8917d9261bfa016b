#include "analysis/element_flow.h"

#include "analysis/effects.h"
#include "support/bits.h"

static uint64_t all_elements(LLVMValueRef value)
{
    return low_bits(tracked_elements(LLVMTypeOf(value)));
}

/* A scalar operand of a vector operation, such as a select's condition, reaches all of it. */
static uint64_t through_elementwise(LLVMValueRef value, unsigned element, LLVMValueRef user)
{
    return is_vector_type(LLVMTypeOf(value)) ? bit(element) : all_elements(user);
}

uint64_t flow_through_insert(LLVMValueRef value, unsigned element, LLVMValueRef user)
{
    unsigned count = tracked_elements(LLVMTypeOf(user));
    uint64_t index;
    if (count == 1 || !constant_index(LLVMGetOperand(user, 2), &index) || index >= count)
        return through_elementwise(value, element, user);
    if (LLVMGetOperand(user, 0) != value)
        return bit((unsigned)index);
    return index == element ? 0 : bit(element);
}

static uint64_t through_shuffle(LLVMValueRef value, unsigned element, LLVMValueRef user)
{
    LLVMTypeRef source_type = LLVMTypeOf(value);
    unsigned count = LLVMGetNumMaskElements(user);
    if (!is_vector_type(source_type) || count > MAX_TRACKED_ELEMENTS ||
        LLVMGetVectorSize(source_type) > MAX_TRACKED_ELEMENTS)
        return all_elements(user);
    const int absent = -2; /* -1 marks an undefined mask element */
    int as_first = LLVMGetOperand(user, 0) == value ? (int)element : absent;
    int as_second =
        LLVMGetOperand(user, 1) == value ? (int)(element + LLVMGetVectorSize(source_type)) : absent;
    uint64_t reached = 0;
    for (unsigned i = 0; i < count; i++) {
        int picked = LLVMGetMaskValue(user, i);
        if (picked == as_first || picked == as_second)
            reached |= bit(i);
    }
    return reached;
}

/* One poison element poisons every wider element that it is part of, so flow is by element
 * and not by bit. */
uint64_t flow_through_bitcast(LLVMValueRef value, unsigned element, LLVMValueRef user)
{
    unsigned from = tracked_elements(LLVMTypeOf(value));
    unsigned to = tracked_elements(LLVMTypeOf(user));
    if (from == to)
        return bit(element);
    unsigned first = element * to / from;
    unsigned end = ((element + 1) * to + from - 1) / from;
    return low_bits(end) & ~low_bits(first);
}

/* A poison divisor, or a poison dividend of a signed division, is undefined behaviour for the
 * whole vector. */
static uint64_t through_division(LLVMValueRef value, unsigned element, LLVMValueRef user)
{
    LLVMOpcode opcode = opcode_of(user);
    LLVMValueRef divisor = LLVMGetOperand(user, 1);
    if (divisor == value || tracked_elements(LLVMTypeOf(user)) == 1)
        return all_elements(user);
    if (opcode == LLVMUDiv || opcode == LLVMURem)
        return bit(element);
    LLVMValueRef by = LLVMIsConstant(divisor) ? LLVMGetAggregateElement(divisor, element) : NULL;
    uint64_t number;
    bool safe = by && constant_integer(by, &number) && LLVMConstIntGetSExtValue(by) != -1;
    return safe ? bit(element) : all_elements(user);
}

static bool is_elementwise_call(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic)
{
    if (!intrinsic ||
        !((intrinsic->traits & TRAIT_ELEMENTWISE) ||
          in_families(intrinsic, FAMILY(READFIRSTLANE) | FAMILY(READLANE) | FAMILY(PERMLANE64))))
        return false;
    for (LLVMAttributeIndex at = ON_RESULT; at <= LLVMGetNumArgOperands(call); at++)
        if (call_site_attribute(&facts->attribute_kinds, call, at, ATTRIBUTE_NOUNDEF))
            return false;
    return true;
}

bool flow_through_call(Facts *facts, LLVMValueRef value, unsigned element, LLVMValueRef call,
                       uint64_t *reached)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (!is_removable_call(facts, call, intrinsic))
        return false;
    *reached = all_elements(call);
    if (*reached != 1 && is_vector_type(LLVMTypeOf(value)) &&
        is_elementwise_call(facts, call, intrinsic))
        *reached = bit(element);
    return true;
}

bool may_be_taken_for_nan(LLVMValueRef instruction)
{
    return opcode_of(instruction) == LLVMFMul && has_undefined_operand(instruction);
}

bool follow_element_through(LLVMOpcode opcode, Facts *facts, LLVMValueRef value, unsigned element,
                            LLVMValueRef user, uint64_t *reached)
{
    switch (opcode) {
    case LLVMShuffleVector:
        *reached = through_shuffle(value, element, user);
        return true;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        *reached = through_division(value, element, user);
        return true;
    case LLVMSelect:
    case LLVMGetElementPtr:
        *reached = through_elementwise(value, element, user);
        return true;
    default:
        *reached = all_elements(user);
        return is_removable(facts, user);
    }
}

static bool is_whole_access(Facts *facts, LLVMValueRef alloca, LLVMValueRef user)
{
    LLVMTypeRef type = LLVMGetAllocatedType(alloca);
    switch (opcode_of(user)) {
    case LLVMLoad:
        /* Metadata such as !noundef would make a poison element undefined behaviour. */
        return LLVMTypeOf(user) == type && is_removable(facts, user) &&
               !(LLVMHasMetadata(user) &&
                 LLVMGetMetadata(user, LLVMGetMDKindIDInContext(facts->context, "noundef",
                                                                sizeof "noundef" - 1)));
    case LLVMStore:
        return LLVMGetOperand(user, 0) != alloca && LLVMTypeOf(LLVMGetOperand(user, 0)) == type &&
               !LLVMGetVolatile(user) && LLVMGetOrdering(user) == LLVMAtomicOrderingNotAtomic;
    default:
        return intrinsic_id_of(facts, user) == INTR_LLVM_LIFETIME_START ||
               intrinsic_id_of(facts, user) == INTR_LLVM_LIFETIME_END;
    }
}

bool is_private_slot(Facts *facts, LLVMValueRef alloca)
{
    if (!LLVMIsConstant(LLVMGetOperand(alloca, 0)))
        return false;
    FOR_EACH_USE(use, alloca)
        if (!is_whole_access(facts, alloca, LLVMGetUser(use)))
            return false;
    return true;
}

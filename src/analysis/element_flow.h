/* One step of demand: which elements of a user an element of its operand reaches. */
#ifndef WAVEFOLD_ANALYSIS_ELEMENT_FLOW_H
#define WAVEFOLD_ANALYSIS_ELEMENT_FLOW_H

#include "analysis/facts.h"

enum {
    MAX_TRACKED_ELEMENTS = 64
};

/* How many separately tracked elements a value of this type has. */
static inline unsigned tracked_elements(LLVMTypeRef type)
{
    unsigned count = element_count(type);
    return count <= MAX_TRACKED_ELEMENTS ? count : 1;
}

/* For follow_element, which keeps the commonest users away from the general case. */
uint64_t flow_through_insert(LLVMValueRef value, unsigned element, LLVMValueRef user);
uint64_t flow_through_bitcast(LLVMValueRef value, unsigned element, LLVMValueRef user);
bool flow_through_call(Facts *facts, LLVMValueRef value, unsigned element, LLVMValueRef call,
                       uint64_t *reached);
bool follow_element_through(LLVMOpcode opcode, Facts *facts, LLVMValueRef value, unsigned element,
                            LLVMValueRef user, uint64_t *reached);

static inline bool has_undefined_operand(LLVMValueRef binary)
{
    return is_undefined(LLVMGetOperand(binary, 1)) || is_undefined(LLVMGetOperand(binary, 0));
}

/* Whether each element of the result depends on the same element of the operands, and no other. */
static inline bool keeps_elements_apart(LLVMOpcode opcode)
{
    static const bool listed[OPCODE_LIMIT] = {
        [LLVMFAdd] = true,     [LLVMFSub] = true,          [LLVMFDiv] = true,
        [LLVMFRem] = true,     [LLVMFNeg] = true,          [LLVMAdd] = true,
        [LLVMSub] = true,      [LLVMMul] = true,           [LLVMShl] = true,
        [LLVMLShr] = true,     [LLVMAShr] = true,          [LLVMAnd] = true,
        [LLVMOr] = true,       [LLVMXor] = true,           [LLVMTrunc] = true,
        [LLVMZExt] = true,     [LLVMSExt] = true,          [LLVMFPToUI] = true,
        [LLVMFPToSI] = true,   [LLVMUIToFP] = true,        [LLVMSIToFP] = true,
        [LLVMFPTrunc] = true,  [LLVMFPExt] = true,         [LLVMPtrToInt] = true,
        [LLVMIntToPtr] = true, [LLVMAddrSpaceCast] = true, [LLVMICmp] = true,
        [LLVMFCmp] = true,     [LLVMPHI] = true,           [LLVMFreeze] = true};
    return listed[opcode % OPCODE_LIMIT];
}

static inline bool extracts_element(LLVMValueRef vector, unsigned element, LLVMValueRef extract)
{
    uint64_t index;
    return !constant_index(LLVMGetOperand(extract, 1), &index) || index == element ||
           (element == 0 && tracked_elements(LLVMTypeOf(vector)) == 1);
}

/* Sets `reached` to the elements of `user` that could change, or turn to poison, with
 * `element` of `value`. Returns false if `user` observes the element by an effect. */
static inline __attribute__((always_inline)) bool
follow_element(Facts *facts, LLVMValueRef value, unsigned element, LLVMValueRef user,
               LLVMOpcode opcode, uint64_t *reached)
{
    if (keeps_elements_apart(opcode))
        *reached = (uint64_t)1 << element;
    else if (opcode == LLVMExtractElement)
        *reached = extracts_element(value, element, user);
    else if (opcode == LLVMBitCast)
        *reached =
            is_vector_type(LLVMTypeOf(user)) ? flow_through_bitcast(value, element, user) : 1;
    else if (opcode == LLVMFMul)
        *reached = has_undefined_operand(user) ? 0 : (uint64_t)1 << element;
    else if (opcode == LLVMInsertElement)
        *reached = flow_through_insert(value, element, user);
    else if (opcode == LLVMCall)
        return flow_through_call(facts, value, element, user, reached);
    else
        return opcode != LLVMStore &&
               follow_element_through(opcode, facts, value, element, user, reached);
    return true;
}

/* A product with an undef factor, which may be NaN. No element is followed through it,
 * so it must become NaN before its other operand becomes poison. */
bool may_be_taken_for_nan(LLVMValueRef instruction);

/* An alloca that is only ever loaded and stored whole, so that its contents act as a value. */
bool is_private_slot(Facts *facts, LLVMValueRef alloca);

#endif

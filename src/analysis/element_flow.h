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
uint64_t flow_through_extract(LLVMValueRef value, unsigned element, LLVMValueRef user);
uint64_t flow_through_bitcast(LLVMValueRef value, unsigned element, LLVMValueRef user);
bool follow_element_through(LLVMOpcode opcode, Facts *facts, LLVMValueRef value, unsigned element,
                            LLVMValueRef user, uint64_t *reached);

/* Sets `reached` to the elements of `user` that could change, or turn to poison, with
 * `element` of `value`. Returns false if `user` observes the element by an effect. */
static inline bool follow_element(Facts *facts, LLVMValueRef value, unsigned element,
                                  LLVMValueRef user, uint64_t *reached)
{
    LLVMOpcode opcode = opcode_of(user);
    switch (opcode) {
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFDiv:
    case LLVMFRem:
    case LLVMFNeg:
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFPToUI:
    case LLVMFPToSI:
    case LLVMUIToFP:
    case LLVMSIToFP:
    case LLVMFPTrunc:
    case LLVMFPExt:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMAddrSpaceCast:
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMPHI:
    case LLVMFreeze:
        *reached = (uint64_t)1 << element;
        return true;
    case LLVMBitCast:
        *reached =
            is_vector_type(LLVMTypeOf(user)) ? flow_through_bitcast(value, element, user) : 1;
        return true;
    case LLVMExtractElement:
        *reached = flow_through_extract(value, element, user);
        return true;
    default:
        return follow_element_through(opcode, facts, value, element, user, reached);
    }
}

/* A product with an undef factor, which may be NaN. No element is followed through it,
 * so it must become NaN before its other operand becomes poison. */
bool may_be_taken_for_nan(LLVMValueRef instruction);

/* An alloca that is only ever loaded and stored whole, so that its contents act as a value. */
bool is_private_slot(Facts *facts, LLVMValueRef alloca);

#endif

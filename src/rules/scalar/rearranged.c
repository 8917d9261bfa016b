#include "rules/scalar/rearranged.h"

#include "analysis/base_offset.h"
#include "analysis/known_bits.h"
#include "engine/rule.h"
#include "support/bits.h"

enum {
    MAX_DEPTH = 5,
    MAX_POINTERS = 16
};

static unsigned width_of(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value));
}

/* Recurs at most MAX_DEPTH deep. */
static bool has_uniform_arm(Facts *facts, LLVMValueRef value, unsigned depth)
{
    const Opcodes choices = OPCODE(Select) | OPCODE(PHI);
    const Opcodes arithmetic = OPCODE(ZExt) | OPCODE(SExt) | OPCODE(Add) | OPCODE(Sub) |
                               OPCODE(Or) | OPCODE(Mul) | OPCODE(Shl);
    Opcodes opcode = opcode_bit(opcode_of(value));
    if (width_of(value) == 1) /* a choice of 0 or another constant */
        return LLVMIsAInstruction(value) && !is_uniform_at(facts, value, value);
    if (depth == MAX_DEPTH || !(opcode & (choices | arithmetic)) ||
        is_uniform_at(facts, value, value))
        return false;
    for (int i = opcode == OPCODE(Select); i < LLVMGetNumOperands(value); i++) {
        LLVMValueRef input = LLVMGetOperand(value, (unsigned)i);
        if (LLVMIsNull(input) || is_undefined(input))
            continue;
        if (((opcode & choices) && !depends_on_thread(facts, input)) ||
            has_uniform_arm(facts, input, depth + 1))
            return true;
    }
    return false;
}

bool may_choose_between_pointers(Facts *facts, LLVMValueRef index)
{
    return has_uniform_arm(facts, index, 0);
}

static bool is_never_negative_step(Facts *facts, LLVMValueRef step)
{
    ElementSteps steps;
    if (!split_element_pointer(facts, step, &steps) || steps.offset > INT64_MAX)
        return false;
    for (unsigned i = 0; i < steps.count; i++)
        if (width_of(steps.indices[i]) > 64 ||
            known_bits(facts, steps.indices[i]).max > low_bits(width_of(steps.indices[i]) - 1))
            return false;
    return true;
}

/* Recurs at most `*budget` times. */
static Shift shift_of(Facts *facts, LLVMValueRef pointer, unsigned *budget)
{
    if (LLVMIsAConstantExpr(pointer))
        return SHIFT_ANY;
    LLVMOpcode opcode = opcode_of(pointer);
    if (opcode != LLVMGetElementPtr && opcode != LLVMSelect && opcode != LLVMPHI)
        return SHIFT_NONE;
    if (*budget == 0)
        return SHIFT_ANY;
    --*budget;
    bool is_step = opcode == LLVMGetElementPtr;
    if (is_step && !is_never_negative_step(facts, pointer))
        return SHIFT_ANY;
    Shift shift = is_step ? SHIFT_UP : SHIFT_NONE;
    int end = is_step ? 1 : LLVMGetNumOperands(pointer);
    for (int i = opcode == LLVMSelect; i < end && shift != SHIFT_ANY; i++) {
        Shift inner = shift_of(facts, LLVMGetOperand(pointer, (unsigned)i), budget);
        if (inner > shift)
            shift = inner;
    }
    return shift;
}

Shift shift_of_base(Facts *facts, const AddressTerms *address)
{
    unsigned budget = MAX_POINTERS;
    if (LLVMIsInBounds(address->terms[0].step))
        return SHIFT_NONE;
    return shift_of(facts, address->base, &budget);
}

#include "rules/shuffle/bit_source.h"

#include "support/bits.h"

enum {
    MAX_STEPS = 12, /* also ends the cycles that unreachable code may hold */
    MAX_USERS = 8
};

static unsigned width_of(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value));
}

static bool constant_shift(LLVMValueRef shift, unsigned *amount)
{
    uint64_t number;
    if (!constant_integer(LLVMGetOperand(shift, 1), &number) || number >= width_of(shift))
        return false;
    *amount = (unsigned)number;
    return true;
}

uint64_t plainly_zero_bits(LLVMValueRef value)
{
    uint64_t mask;
    unsigned amount;
    switch (opcode_of(value)) {
    case LLVMZExt:
        return ~low_bits(width_of(LLVMGetOperand(value, 0)));
    case LLVMShl:
        return constant_shift(value, &amount) ? low_bits(amount) : 0;
    case LLVMLShr:
        return constant_shift(value, &amount) ? ~low_bits(width_of(value) - amount) : 0;
    case LLVMAnd:
        return constant_integer(LLVMGetOperand(value, 1), &mask) ? ~mask : 0;
    default:
        return 0;
    }
}

/* Into the operand of an or or an add that alone decides the bits. */
static bool step_through_join(Origin *origin)
{
    uint64_t below = low_bits(origin->offset);
    uint64_t wanted = low_bits(origin->offset + origin->width) & ~below;
    LLVMValueRef sides[] = {LLVMGetOperand(origin->value, 0), LLVMGetOperand(origin->value, 1)};
    uint64_t zero[] = {plainly_zero_bits(sides[0]), plainly_zero_bits(sides[1])};
    if (opcode_of(origin->value) == LLVMAdd && (below & ~(zero[0] | zero[1])))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        if (!(wanted & ~zero[1 - i])) {
            origin->value = sides[i];
            return true;
        }
    }
    return false;
}

static bool step_back(Origin *origin)
{
    LLVMValueRef value = origin->value;
    LLVMOpcode opcode = opcode_of(value);
    if (!opcode || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
        width_of(value) > 64)
        return false;
    unsigned end = origin->offset + origin->width;
    unsigned amount;
    uint64_t mask;
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        if (end > width_of(LLVMGetOperand(value, 0)))
            return false;
        break;
    case LLVMShl:
        if (!constant_shift(value, &amount) || origin->offset < amount)
            return false;
        origin->offset -= amount;
        break;
    case LLVMLShr:
    case LLVMAShr:
        if (!constant_shift(value, &amount) || end + amount > width_of(value))
            return false;
        origin->offset += amount;
        break;
    case LLVMAnd:
        if (!constant_integer(LLVMGetOperand(value, 1), &mask) ||
            (~mask >> origin->offset & low_bits(origin->width)))
            return false;
        break;
    case LLVMOr:
    case LLVMAdd:
        return step_through_join(origin);
    default:
        return false;
    }
    origin->value = LLVMGetOperand(value, 0);
    return true;
}

Origin source_of_bits(LLVMValueRef value, unsigned offset, unsigned width)
{
    Origin origin = origin_of_bits(value, offset, width);
    for (unsigned steps = 0; steps < MAX_STEPS && step_back(&origin); steps++)
        origin = origin_of_bits(origin.value, origin.offset, width);
    return origin;
}

bool is_used_as_half_word(LLVMValueRef value)
{
    unsigned count = 0;
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++count > MAX_USERS || opcode_of(user) != LLVMTrunc || width_of(user) > 16 ||
            LLVMGetNSW(user))
            return false;
    }
    return count > 0 && !is_vector_type(LLVMTypeOf(value));
}

#include "rules/operand_match.h"

#include "analysis/origin.h"
#include "support/bits.h"

/* One constant may be written in several ways, so it is known by its bits. */
static Origin identify(LLVMValueRef value, uint64_t *bits)
{
    *bits = 0;
    if (constant_integer(value, bits))
        return (Origin){0};
    Origin origin = origin_of(value);
    if (origin_constant(origin, bits))
        return (Origin){0};
    *bits = 0;
    return origin;
}

uint64_t hash_value(uint64_t hash, LLVMValueRef value)
{
    uint64_t bits;
    Origin origin = identify(value, &bits);
    return hash_step(hash, (uintptr_t)origin.value + origin.offset + bits);
}

bool same_value(LLVMValueRef a, LLVMValueRef b)
{
    if (a == b)
        return true;
    uint64_t a_bits;
    uint64_t b_bits;
    return LLVMTypeOf(a) == LLVMTypeOf(b) &&
           same_origin(identify(a, &a_bits), identify(b, &b_bits)) && a_bits == b_bits;
}

uint64_t hash_call(const Call *call, uint64_t ignored)
{
    uint64_t hash = hash_step(0, call->intrinsic->id);
    for (unsigned i = LLVMGetNumArgOperands(call->value); i-- > 0;)
        if (!has_bit(ignored, i))
            hash = hash_value(hash, argument(call, i));
    return hash;
}

bool same_call(const Call *a, const Call *b, uint64_t ignored)
{
    if (a->intrinsic != b->intrinsic)
        return false;
    for (unsigned i = LLVMGetNumArgOperands(a->value); i-- > 0;)
        if (!has_bit(ignored, i) && !same_value(argument(a, i), argument(b, i)))
            return false;
    return true;
}

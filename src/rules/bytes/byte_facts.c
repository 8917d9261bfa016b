#include "rules/bytes/byte_facts.h"

ByteFacts facts_from_bits(KnownBits bits)
{
    const uint64_t sign = bit(7);
    bool spans_zero = (bits.min ^ bits.max) & sign;
    return (ByteFacts){bits,
                       {sign_extend(spans_zero ? bits.one | sign : bits.min, 8),
                        sign_extend(spans_zero ? ~bits.zero & ~sign : bits.max, 8)}};
}

/* Ranges that share nothing are of poison, and either will do. */
static SignedRange overlap(SignedRange a, SignedRange b)
{
    SignedRange both = {a.min > b.min ? a.min : b.min, a.max < b.max ? a.max : b.max};
    return both.min <= both.max ? both : a;
}

ByteFacts both_facts(ByteFacts a, ByteFacts b)
{
    SignedRange range = overlap(a.range, b.range);
    KnownBits bits = known_both(a.bits, b.bits);
    if (range.min >= 0 || range.max < 0)
        bits = known_both(bits, known_between((uint8_t)range.min, (uint8_t)range.max));
    return (ByteFacts){bits, overlap(range, facts_from_bits(bits).range)};
}

static ByteFacts either_facts(ByteFacts a, ByteFacts b)
{
    return (ByteFacts){known_either(a.bits, b.bits), range_either(a.range, b.range)};
}

static ByteFacts inverse_facts(ByteFacts a)
{
    return (ByteFacts){{a.bits.one | ~(uint64_t)UINT8_MAX, a.bits.zero & UINT8_MAX,
                        UINT8_MAX - a.bits.max, UINT8_MAX - a.bits.min},
                       {~a.range.max, ~a.range.min}};
}

static SignedRange range_of_result(LLVMOpcode opcode, IntrinsicId id, SignedRange a, SignedRange b)
{
    SignedRange range = range_of_width(8, true);
    if (opcode == LLVMAdd)
        range = range_sum(a, b);
    else if (opcode == LLVMSub)
        range = range_difference(a, b);
    else if (opcode == LLVMAShr && b.min == b.max && b.min >= 0 && b.min < 8)
        range = (SignedRange){a.min >> b.min, a.max >> b.min};
    else if (opcode == LLVMCall)
        range = range_of_extreme(id, a, b, 8);
    return fits_width(range, 8, true) ? range : range_of_width(8, true);
}

ByteFacts facts_of_result(LLVMOpcode opcode, IntrinsicId id, ByteFacts a, ByteFacts b)
{
    if (opcode == LLVMSelect)
        return either_facts(a, b);
    ByteFacts result = {known_of_operation(opcode, id, 8, a.bits, b.bits),
                        range_of_result(opcode, id, a.range, b.range)};
    if ((opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor) && is_mask(a) && is_mask(b))
        return both_facts(result, facts_of_mask());
    /* A mask's bits are equal, which known bits cannot say. So both of its values are tried. */
    if (opcode == LLVMXor && (is_mask(a) || is_mask(b))) {
        ByteFacts other = is_mask(a) ? b : a;
        return both_facts(result, either_facts(other, inverse_facts(other)));
    }
    return result;
}

#include "rules/image/narrow_source.h"

#include "analysis/float_mode.h"
#include "support/soft_float.h"

/* The element that the cast at `origin` extends, if it has the type `narrow`. */
static Element extended_from(Origin origin, LLVMTypeRef narrow)
{
    LLVMValueRef source = LLVMGetOperand(origin.value, 0);
    unsigned index;
    if (element_type(LLVMTypeOf(source)) != narrow || !origin_element(origin, &index))
        return (Element){0};
    return (Element){source, index};
}

bool reads_half_denormals(Rewriter *rw)
{
    Facts *facts = facts_of(rw);
    return denormal_mode(facts, LLVMHalfTypeInContext(facts->context)).inputs == DENORMALS_KEPT;
}

Element half_source(Rewriter *rw, Origin origin)
{
    LLVMTypeRef half = LLVMHalfTypeInContext(facts_of(rw)->context);
    if (opcode_of(origin.value) == LLVMFPExt)
        return reads_half_denormals(rw) ? extended_from(origin, half) : (Element){0};
    uint64_t bits;
    uint16_t narrow;
    if (origin_constant(origin, &bits) && float_fits_half((uint32_t)bits, &narrow))
        return (Element){constant_from_bits(half, narrow), 0};
    return (Element){origin_is_undefined(origin) ? LLVMGetUndef(half) : NULL, 0};
}

Element short_source(Rewriter *rw, Origin origin, bool allow_sign_extension)
{
    LLVMTypeRef i16 = LLVMInt16TypeInContext(facts_of(rw)->context);
    LLVMOpcode opcode = opcode_of(origin.value);
    if (opcode == LLVMZExt || (opcode == LLVMSExt && allow_sign_extension))
        return extended_from(origin, i16);
    uint64_t bits;
    if (origin_constant(origin, &bits) && bits <= UINT16_MAX)
        return (Element){LLVMConstInt(i16, bits, false), 0};
    return (Element){origin_is_undefined(origin) ? LLVMGetUndef(i16) : NULL, 0};
}

bool are_packed(Element low, Element high)
{
    if (LLVMIsConstant(low.value) && LLVMIsConstant(high.value))
        return true;
    Origin first = origin_of_element(low.value, low.index);
    Origin second = origin_of_element(high.value, high.index);
    return first.value == second.value && first.offset % 32 == 0 &&
           second.offset == first.offset + 16;
}

#include "rules/math/operand.h"

#include "analysis/origin.h"

enum {
    MAX_CASTS = 8,
    MAX_SPLAT = 64
};

Literal literal_of(LLVMValueRef value)
{
    uint64_t bits;
    if (!LLVMIsConstant(value) && !may_hide_origin(value))
        return (Literal){NOT_LITERAL, 0};
    if (constant_bits(value, &bits))
        return (Literal){LITERAL_BITS, bits};
    Origin origin = origin_of(value);
    if (!LLVMIsConstant(origin.value))
        return (Literal){NOT_LITERAL, 0};
    if (origin_is_undefined(origin))
        return (Literal){LLVMIsPoison(origin.value) ? LITERAL_POISON : LITERAL_UNDEF, 0};
    if (is_vector_type(LLVMTypeOf(value)) || !origin_constant(origin, &bits))
        return (Literal){NOT_LITERAL, 0};
    return (Literal){LITERAL_BITS, bits};
}

bool read_arguments(const Call *call, Literal *literals, unsigned count)
{
    bool any_poison = false;
    for (unsigned i = 0; i < count; i++) {
        literals[i] = literal_of(argument(call, i));
        any_poison |= literals[i].kind == LITERAL_POISON;
    }
    return !any_poison;
}

LLVMValueRef sole_source(LLVMValueRef value)
{
    for (unsigned i = 0; i < MAX_CASTS && LLVMIsAInstruction(value) && has_one_use(value); i++) {
        if (opcode_of(value) != LLVMBitCast)
            return value;
        value = LLVMGetOperand(value, 0);
    }
    return NULL;
}

Outcome fold_to_poison(Rewriter *rw, const Call *call)
{
    return fold_to(rw, call, LLVMGetPoison(result_type(call)));
}

Outcome fold_to_bits(Rewriter *rw, const Call *call, uint64_t bits)
{
    return fold_to(rw, call, constant_from_bits(result_type(call), bits));
}

Outcome fold_undefined_source(Rewriter *rw, const Call *call, Literal source)
{
    LLVMTypeRef type = result_type(call);
    if (source.kind == LITERAL_POISON)
        return fold_to_poison(rw, call);
    if (source.kind != LITERAL_UNDEF || !is_float_type(type) || element_count(type) > MAX_SPLAT)
        return UNCHANGED;
    LLVMValueRef nan = constant_from_bits(element_type(type), float_quieted(float_format(type), 0));
    if (!is_vector_type(type))
        return fold_to(rw, call, nan);
    LLVMValueRef elements[MAX_SPLAT];
    for (unsigned i = 0; i < element_count(type); i++)
        elements[i] = nan;
    return fold_to(rw, call, LLVMConstVector(elements, element_count(type)));
}

Outcome decline_strictfp(Rewriter *rw)
{
    return decline(rw, "under strictfp the call may raise an exception or round");
}

Outcome decline_denormal(Rewriter *rw)
{
    return decline(rw, "the result depends on whether a denormal is flushed");
}

bool may_be_flushed(Rewriter *rw, LLVMTypeRef type, uint64_t bits)
{
    return float_is(float_format(type), bits, CLASS_DENORMAL) &&
           !keeps_denormals(facts_of(rw), type);
}

Outcome replace_with_intrinsic(Rewriter *rw, const Call *call, IntrinsicId id,
                               const unsigned *positions, unsigned count)
{
    CallPlan plan = plan_copy(call);
    plan.intrinsic = intrinsic_by_id(id);
    plan_pick(&plan, positions, count);
    return replace_with_plan(rw, &plan);
}

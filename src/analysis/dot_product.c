#include "analysis/dot_product.h"

static LLVMValueRef operand_for(LLVMValueRef call, const Intrinsic *intrinsic, Role role)
{
    return LLVMGetOperand(call, role_position(intrinsic, role));
}

static bool is_set(LLVMValueRef call, const Intrinsic *intrinsic, Role role)
{
    return !LLVMIsNull(operand_for(call, intrinsic, role));
}

static unsigned element_bits_of(IntrinsicId id)
{
    if (id == INTR_SDOT2 || id == INTR_UDOT2)
        return 16;
    return id == INTR_SDOT4 || id == INTR_UDOT4 || id == INTR_SUDOT4 ? 8 : 4;
}

DotProduct read_dot_product(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    IntrinsicId id = (IntrinsicId)intrinsic->id;
    bool is_signed = id != INTR_UDOT2 && id != INTR_UDOT4 && id != INTR_UDOT8;
    bool is_mixed = has_role(intrinsic, ROLE_LEFT_FORMAT);
    return (DotProduct){
        .factors = {operand_for(call, intrinsic, ROLE_LEFT),
                    operand_for(call, intrinsic, ROLE_RIGHT)},
        .is_signed = {is_mixed ? is_set(call, intrinsic, ROLE_LEFT_FORMAT) : is_signed,
                      is_mixed ? is_set(call, intrinsic, ROLE_RIGHT_FORMAT) : is_signed},
        .element_bits = element_bits_of(id),
        .addend = operand_for(call, intrinsic, ROLE_ADDEND),
        .has_signed_sum = is_signed,
        .clamps = is_set(call, intrinsic, ROLE_CLAMP)};
}

bool dot_product_range(const DotProduct *dot, SignedRange addend, SignedRange *range)
{
    SignedRange product = range_product(range_of_width(dot->element_bits, dot->is_signed[0]),
                                        range_of_width(dot->element_bits, dot->is_signed[1]));
    int64_t count = 32 / dot->element_bits;
    *range = range_sum(addend, (SignedRange){count * product.min, count * product.max});
    /* To an unsigned sum, a negative addend is one near the limit. */
    return fits_width(*range, 32, true) && (dot->has_signed_sum || addend.min >= 0);
}

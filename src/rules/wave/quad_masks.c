/* The scalar instructions that convert between masks of lanes and masks of quads. */
#include "rules/catalogue.h"
#include "rules/math/operand.h"
#include "support/bits.h"

enum {
    QUAD_LANES = 4
};

/* Bit i is set if any bit of quad i is. */
static uint64_t quads_in(uint64_t lanes)
{
    uint64_t quads = 0;
    for (; lanes; lanes &= lanes - 1)
        quads |= bit(trailing_zeros(lanes) / QUAD_LANES);
    return quads;
}

static uint64_t repeat_each_bit(uint64_t mask, unsigned times)
{
    uint64_t result = 0;
    for (; mask; mask &= mask - 1)
        result |= low_bits(times) << (trailing_zeros(mask) * times);
    return result;
}

/* s.wqm(0x102)  =>  0xF0F */
static Outcome fold_quad_mask(Rewriter *rw, const Call *call)
{
    Literal source = literal_of(operand(call, ROLE_SOURCE)); /* undef counts as 0 */
    if (source.kind == LITERAL_POISON)
        return fold_to_poison(rw, call);
    LLVMTypeRef type = result_type(call);
    if (source.kind == NOT_LITERAL || is_vector_type(type) ||
        (element_bits(type) != 32 && element_bits(type) != 64))
        return UNCHANGED;
    switch (call->intrinsic->id) {
    case INTR_S_QUADMASK:
        return fold_to_bits(rw, call, quads_in(source.bits));
    case INTR_S_WQM:
        return fold_to_bits(rw, call, repeat_each_bit(quads_in(source.bits), QUAD_LANES));
    default:
        return fold_to_bits(rw, call, repeat_each_bit(source.bits, 2));
    }
}

const Rule rule_wave_quad_mask = {
    .info = {"wave.quad-mask", "fold a conversion between masks of lanes and of quads",
             "s.wqm, s.quadmask and s.bitreplicate of a constant fold. Poison gives poison, and "
             "undef 0."},
    .families = FAMILY(QUAD_MASK),
    .apply = fold_quad_mask,
};

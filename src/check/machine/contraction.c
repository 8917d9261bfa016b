/* Fuses products into sums exactly. Moving a rounded product by a few ulps only bounds the fused
 * result. It does not give the low bits that a cancellation brings out, or what code makes of them.
 */
#include "check/machine/contraction.h"

#include "check/model/reals.h"

/* The multiplication that a term of the sum may be fused with, or NULL. Back ends look through
 * negations and extensions. */
static const Op *product_behind(const Wave *wave, const Op *sum, unsigned term)
{
    Cell cell = sum->in[term];
    for (const Op *op = sum; op > wave->function->ops && !(cell & CELL_CONSTANT);) {
        op--;
        if (op->out_count != 1 || op->out != cell)
            continue;
        LLVMOpcode opcode = LLVMGetInstructionOpcode(op->source);
        if (opcode == LLVMFMul && op->flags & OP_CONTRACT)
            return op;
        if (opcode != LLVMFNeg && opcode != LLVMFPExt)
            return NULL;
        cell = op->in[0];
    }
    return NULL;
}

static void fuse(Wave *wave, const Op *sum, unsigned term, const Op *product)
{
    static const Real fused = {"fma", .traits = REAL_FUSED};
    Op fma = sim_real_model(&fused, sum->flags & (OP_NO_NANS | OP_NO_INFS | OP_NO_SIGNED_ZEROS));
    Format format = sum->format;
    fma.format = fma.in_format = sum->format;
    fma.width = fma.in_width = sum->width;
    uint64_t sign = sign_mask(format);
    bool subtracts = LLVMGetInstructionOpcode(sum->source) == LLVMFSub;
    const Register *factors[] = {input(wave, product, 0), input(wave, product, 1)};
    const Register *terms[] = {input(wave, sum, 0), input(wave, sum, 1)};
    LaneMask open = factors[0]->hazy | factors[1]->hazy | terms[0]->hazy | terms[1]->hazy |
                    terms[0]->poison | terms[1]->poison;
    FOR_EACH_LANE(lane, wave->exec & ~open) {
        uint64_t addends[] = {terms[0]->bits[lane], terms[1]->bits[lane] ^ (subtracts ? sign : 0)};
        uint64_t x[] = {0, 0, addends[1 - term]};
        for (unsigned i = 0; i < SIM_COUNT(factors); i++)
            x[i] =
                ~sign & rounded_to(format, sim_to_double(product->format, factors[i]->bits[lane]));
        /* The rounded product has been through all negations, so it knows the sign. */
        x[0] |= addends[term] & sign;
        set_lane(output(wave, sum, 0), lane, fma.lane(wave, &fma, x));
    }
}

void machine_run_contractible_sum(Wave *wave, const Op *sum)
{
    sim_run_lanes(wave, sum);
    if (!is_contracting(wave->run))
        return;
    /* The first two runs fuse all they can, from either side. The others leave some sums alone. */
    uint64_t number = wave->run->perturbation - FIRST_CONTRACTING_RUN;
    unsigned first = (unsigned)(number < 2 ? number : mix(number, sum->out) % 3);
    for (unsigned i = 0; i < 2 && first < 2; i++) {
        const Op *product = product_behind(wave, sum, first ^ i);
        if (product) {
            fuse(wave, sum, first ^ i, product);
            return;
        }
    }
}

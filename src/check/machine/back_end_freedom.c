/* What the IR allows a back end, beyond what the interpreter's runs of it show. */
#include "check/machine/back_end_freedom.h"

#include "check/decode/decoder.h"
#include "check/machine/contraction.h"

enum {
    MAX_DENORMAL_ERROR = 3 /* in the last place */
};

static bool any_op(const Closure *closure, bool (*matches)(const Op *op))
{
    for (size_t i = 0; i < closure->count; i++)
        for (size_t k = 0; k < closure->at[i]->op_count; k++)
            if (matches(&closure->at[i]->ops[k]))
                return true;
    return false;
}

static bool is_approximate(const Op *op)
{
    return op->flags & OP_APPROXIMATE && op->flags & OP_INEXACT;
}

static bool is_contractible(const Op *op)
{
    return op->run == machine_run_contractible_sum;
}

static bool claims_no_alias(const Op *op)
{
    return LLVMIsAInstruction(op->source) &&
           (sim_metadata(op->source, "tbaa") || sim_metadata(op->source, "noalias") ||
            sim_metadata(op->source, "amdgpu.noclobber"));
}

static Format stored_format(const Mismatch *mismatch)
{
    const Word *before = &mismatch->before;
    return before->writer && before->set == mismatch->after.set ? before->writer->in_format
                                                                : FORMAT_NONE;
}

/* The interpreter's other roundings never lead to zero or from it. A back end reaches a denormal
 * by scaling a normal result, and so rounds twice, which may. */
static bool is_denormal_error(const Mismatch *mismatch)
{
    uint32_t before = mismatch->before.bits;
    uint32_t after = mismatch->after.bits;
    return stored_format(mismatch) == FORMAT_SINGLE &&
           bits_are_denormal(FORMAT_SINGLE, before | after) &&
           before - after + MAX_DENORMAL_ERROR <= 2 * MAX_DENORMAL_ERROR;
}

/* Under `afn` a quotient is refined by Newton's method, which gives a NaN for a divisor of zero or
 * infinity, and loses the sign of a zero. */
static bool is_special_quotient(const Run *run, const Mismatch *mismatch)
{
    Format format = stored_format(mismatch);
    const Word *word = &mismatch->after;
    if (format && !((word->bits | mismatch->before.bits) << 1))
        return true;
    if (format != FORMAT_DOUBLE)
        return format == FORMAT_SINGLE && bits_are_nan(format, word->bits);
    Place upper = {word->place.object, word->place.address | 4};
    word = sim_word_find(&run->outcome, upper, word->thread);
    return word && bits_are_nan(format, (uint64_t)word->bits << 32);
}

void machine_drop_approximations(const Closure *before, const Run *run, Mismatches *mismatches)
{
    bool has_afn = any_op(before, is_approximate);
    size_t kept = 0;
    for (size_t i = 0; i < mismatches->count; i++) {
        const Mismatch *mismatch = &mismatches->items[i];
        if (!is_denormal_error(mismatch) && !(has_afn && is_special_quotient(run, mismatch)))
            mismatches->items[kept++] = *mismatch;
    }
    mismatches->count = kept;
}

bool machine_may_contract(const Closure *before)
{
    return any_op(before, is_contractible);
}

bool machine_may_break_aliasing(const Closure *before, const Trial *trial)
{
    return trial->shares_pointers && any_op(before, claims_no_alias);
}

/* Blocks keep what the trials that reached them found. */
#include "check/verdicts/coverage.h"

#include "check/running/describe.h"
#include "check/verdicts/hashes.h"

#include <limits.h>

void sim_forget_coverage(const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++)
        for (unsigned k = 0; k < closure->at[i]->block_count; k++)
            closure->at[i]->blocks[k].agreements = closure->at[i]->blocks[k].evidence = 0;
}

void sim_add_evidence(const Closure *closure, unsigned evidence)
{
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++) {
            Block *block = &closure->at[i]->blocks[k];
            block->evidence |= (uint8_t)(block->is_reached ? evidence : 0);
            block->agreements += block->is_reached && evidence != EVIDENCE_EXCUSED;
        }
    }
}

/* Agreement under undefined behaviour counts only as long as there is nothing but agreement. */
static bool is_covered(const Block *block)
{
    return block->evidence & EVIDENCE_AGREED || block->evidence == EVIDENCE_AGREED_ANYWAY;
}

/* A function that has no counterpart is changed throughout. */
static bool needs_judging(const Block *block, bool is_new)
{
    if (!block->source)
        return block->is_changed;
    return (is_new || block->is_changed) &&
           !LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block->source));
}

const Block *sim_unjudged_change(const Closure *closure, Program *other, bool with_callees)
{
    for (size_t i = 0; i < closure->count; i++) {
        const Function *function = closure->at[i];
        bool is_new = i && !sim_comparable(function->program, function->source, other);
        if (i && !is_new && !with_callees)
            continue;
        for (unsigned k = 0; k < function->block_count; k++) {
            const Block *block = &function->blocks[k];
            if (!is_covered(block) && needs_judging(block, is_new || (!i && !k)))
                return block;
        }
    }
    return NULL;
}

void sim_print_unreached(FILE *out, const Block *block, const char *side)
{
    (void)fprintf(out, "no trial reached the changed block of %s that starts with ", side);
    sim_print_instruction(out, LLVMGetFirstInstruction(block->source));
}

unsigned sim_fewest_agreements(const Function *function)
{
    unsigned fewest = UINT_MAX;
    for (unsigned i = 0; i < function->block_count; i++) {
        const Block *block = &function->blocks[i];
        if (block->is_changed && block->agreements && block->agreements < fewest)
            fewest = block->agreements;
    }
    return fewest;
}

void sim_count_shuffles(const Closure *closure, CheckResult *result)
{
    result->shuffles = result->shuffles_reached = 0;
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++) {
            const Block *block = &closure->at[i]->blocks[k];
            result->shuffles += block->shuffles;
            result->shuffles_reached += is_covered(block) ? block->shuffles : 0;
        }
    }
}
